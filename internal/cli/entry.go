package cli

import (
	"bufio"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"battleship/board"
	"battleship/internal/builtin"
	"battleship/protocol"
)

func newEntryCommand() *cobra.Command {
	player := builtin.Default()
	var seed seedFlag
	cmd := &cobra.Command{
		Use:   "battleship",
		Short: "A Battleship entry, referee and opponent",
		RunE: func(cmd *cobra.Command, _ []string) error {
			bot, err := player.NewBot(seed.value())
			if err != nil {
				return err
			}
			for lines := bufio.NewScanner(cmd.InOrStdin()); lines.Scan(); {
				number, err := strconv.ParseUint(lines.Text(), 10, 16)
				if err != nil {
					continue
				}
				code := protocol.Code(number)
				if code.Result() == board.GameOver {
					break
				}
				answer := bot.Respond(code)
				fmt.Fprintln(cmd.OutOrStdout(), answer)
				if answer == protocol.GameOver {
					break
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&player.Target, "target", player.Target, "how to choose shots")
	cmd.Flags().StringVar(&player.Place, "place", player.Place, "how to hide the fleet")
	cmd.Flags().Bool("quiet", false, "show no boards")
	seed.addTo(cmd)
	return cmd
}
