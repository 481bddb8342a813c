package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/land/hall"
	"battleship/internal/land/web"
	"battleship/internal/ui/site"
)

func newSkirmishCommand() *cobra.Command {
	var addr string
	limits := hall.Defaults()
	cmd := &cobra.Command{
		Use:   "skirmish",
		Short: "Host a game of tiles and units in the browser",
		Long: fmt.Sprintf(`Host the skirmish in the browser. One person opens a game, and up to three more
join by its link. The computer can take any seat. It listens only on this machine
unless --addr says otherwise, and runs until Ctrl-C.

It holds %d games, in memory. A game expires after %.0f minutes with no action.`, limits.Games, limits.Idle.Minutes()),
		Example: `  battleship skirmish
  battleship skirmish --addr :8080     for the whole classroom's network`,
		Args: takes(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			site, err := site.Listen(addr)
			if err != nil {
				return err
			}
			announceGames(cmd, site)
			return site.Serve(ctx, web.Handler(hall.New(ctx, limits)))
		},
	}
	addAddrFlag(cmd, &addr)
	return cmd
}
