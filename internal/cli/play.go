package cli

import (
	"github.com/spf13/cobra"

	"battleship/internal/ui/console"
)

func newPlayCommand() *cobra.Command {
	var (
		bot   botFlags
		fleet fleetFlag
	)
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play the bot in the terminal, typing only your shots",
		Long: `Play the bot in the terminal. It keeps your board too and answers for you, so
you type only your shots: 45 fires at row 4, column 5. Type ? for the rest.`,
		Example: `  battleship play
  battleship play --target hunt --my-fleet ` + sampleFleet,
		Args: takes(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			contender, err := bot.contender(cmd)
			if err != nil {
				return err
			}
			console.Play(contender, fleet.Fleet, bot.seed.value(), cmd.InOrStdin(), cmd.OutOrStdout())
			return nil
		},
	}
	bot.addTo(cmd)
	cmd.Flags().Var(&fleet, "my-fleet", "your own fleet, written like --fleet (default: drawn at random)")
	return cmd
}
