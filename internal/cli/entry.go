package cli

import (
	"fmt"
	"io"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/ui/console"
)

func newEntryCommand() *cobra.Command {
	var (
		bot     botFlags
		quiet   bool
		display string
	)
	cmd := &cobra.Command{
		Use:   "battleship",
		Short: "A Battleship entry, referee and opponent",
		Long: `A Battleship entry, referee and opponent for the class's 9x9 game.

With no command, battleship is the entry. It plays one game, reading codes on
standard input and answering on standard output. A code is three digits: the
result of the other side's last shot, then the row and the column to fire at.
The side that starts reads 000. At a terminal, battleship prompts for each code,
explains it, and lets you correct a typo.`,
		Example: `  battleship                              play by hand, with a paper board
  echo 000 | battleship --quiet --seed 1  one turn, as a referee would play it
  battleship play                         play with both boards on the screen
  battleship tournament                   a tournament of the built-in players`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			streams := console.Streams{In: cmd.InOrStdin(), Codes: cmd.OutOrStdout(), Talk: cmd.ErrOrStderr()}
			boards, ok := map[string]io.Writer{"stderr": streams.Talk, "stdout": streams.Codes}[display]
			if !ok {
				return fmt.Errorf("--display takes stderr or stdout, not %.20q", display)
			}
			if !quiet {
				streams.Boards = boards
			}
			// Otherwise a write to a closed standard output or error ends the process.
			signal.Ignore(syscall.SIGPIPE)
			contender, err := bot.contender(cmd)
			if err != nil {
				return err
			}
			if draw.IsTerminal(streams.In) {
				console.ByHand(contender, streams)
				return nil
			}
			return console.Piped(contender, streams)
		},
	}
	bot.addTo(cmd)
	cmd.Flags().BoolVar(&quiet, "quiet", false, "show no boards")
	cmd.Flags().StringVar(&display, "display", "stderr", "`STREAM` that shows the boards: stderr or stdout")
	return cmd
}
