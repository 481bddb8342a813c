package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/ui/site"
	"battleship/internal/ui/web"
	"battleship/internal/ui/web/lobby"
)

func newServeCommand() *cobra.Command {
	var addr string
	limits := lobby.Defaults()
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Host games in the browser, between people or against the bots",
		Long: fmt.Sprintf(`Host games in the browser. People join a lobby by name, and play each other or
any built-in bot while others watch. It listens only on this machine unless
--addr says otherwise, and runs until Ctrl-C.

It holds %d people and %d games, in memory. A game expires after %.0f minutes
with no move.`, limits.People, limits.Games, limits.Idle.Minutes()),
		Example: `  battleship serve
  battleship serve --addr :8080    for the whole classroom's network`,
		Args: takes(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			site, err := site.Listen(addr)
			if err != nil {
				return err
			}
			for _, url := range site.URLs() {
				fmt.Fprintln(cmd.OutOrStdout(), "Play at", url)
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Ctrl-C stops the server and ends its games.")
			return site.Serve(ctx, web.Handler(lobby.New(ctx, limits)))
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "`HOST:PORT` to listen on; :PORT is every network")
	return cmd
}
