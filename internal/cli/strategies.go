package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/entry/builtin"
	"battleship/strategy"
)

func newStrategiesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "strategies",
		Short: "List the built-in ways to choose shots and to hide a fleet",
		Long: `A built-in player has a targeter, which chooses its shots, and a placer, which
hides its fleet. This command lists both kinds. Choose them with --target and
--place. Where a command takes a player, write builtin:TARGET/PLACE.`,
		Example: "  battleship strategies",
		Args:    takes(0, 0, "no arguments"),
		Run: func(cmd *cobra.Command, _ []string) {
			out := cmd.OutOrStdout()
			standard := builtin.Default()
			style := draw.For(out)
			fmt.Fprintln(out, style.Table([]string{"--target", "how it chooses shots"}, listingRows(strategy.Targeters(), standard.Target)))
			fmt.Fprint(out, style.Table([]string{"--place", "how it hides its fleet"}, listingRows(strategy.Placers(), standard.Place)))
		},
	}
}

func listingRows[Strategy any](listings []strategy.Listing[Strategy], standard string) [][]string {
	rows := make([][]string, len(listings))
	for i, listing := range listings {
		if listing.Name == standard {
			listing.Summary += " (default)"
		}
		rows[i] = []string{listing.Name, listing.Summary}
	}
	return rows
}
