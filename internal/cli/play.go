package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/ui/console"
)

func newPlayCommand() *cobra.Command {
	var (
		bot     botFlags
		runner  runnerFlags
		fleet   fleetFlag
		against string
	)
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play the bot or any entry in the terminal",
		Long: `Play the bot in the terminal. It keeps your board for you. Type 45 to fire at
row 4, column 5, or type the whole three-digit code, such as 145, whose first
digit answers the bot's last shot. Type ? for the other commands.

With --against you play an entry instead: a source file, a folder, an archive or
a command. It is built, confined and judged as in a tournament, and a fault ends
the game with its reason.`,
		Example: `  battleship play
  battleship play --against mybot.f90
  battleship play --target hunt --my-fleet ` + sampleFleet,
		Args: takes(0, 0, "no arguments (an entry goes after --against)"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("against") {
				return playEntry(cmd, &runner, against, fleet.Fleet, bot.seed.value())
			}
			contender, err := bot.contender(cmd)
			if err != nil {
				return err
			}
			return console.Play(cmd.Context(), console.Bot(contender), fleet.Fleet, bot.seed.value(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	bot.addTo(cmd)
	runner.addTo(cmd)
	cmd.Flags().Var(&fleet, "my-fleet", "your own fleet, written like --fleet (default: drawn at random)")
	cmd.Flags().StringVar(&against, "against", "", "`PLAYER` to play in place of the built-in bot")
	return cmd
}

func playEntry(cmd *cobra.Command, flags *runnerFlags, argument string, fleet board.Fleet, seed uint64) error {
	for _, name := range []string{"target", "place", "fleet", "dossier", "learn", "opponent"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is for the built-in bot, and --against chooses another opponent: give only one", name)
		}
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	runner, err := flags.open(cmd)
	if err != nil {
		return err
	}
	defer runner.Close()
	name, program, err := prepareArgument(ctx, runner, argument)
	if err != nil {
		return err
	}
	return console.Play(ctx, console.Program(draw.PlayerName(name), program, seed), fleet, seed, cmd.InOrStdin(), cmd.OutOrStdout())
}
