package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/ui/site"
	"battleship/internal/ui/web"
	"battleship/internal/ui/web/lobby"
)

func newServeCommand() *cobra.Command {
	var (
		addr  string
		with  []string
		flags runnerFlags
	)
	limits := lobby.Defaults()
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Host games in the browser, between people or against bots and entries",
		Long: fmt.Sprintf(`Host games in the browser. People join a lobby by name, and play each other or
any built-in bot while others watch. It listens only on this machine unless
--addr says otherwise, and runs until Ctrl-C.

Each --with offers an entry too: a source file, a folder, an archive or a
command. It is built once, and is confined and judged as in a tournament. At
most %d run at once, and %d against one person.

It holds %d people and %d games, in memory. A game expires after %.0f minutes
with no move.`, limits.Running, limits.RunningEach, limits.People, limits.Games, limits.Idle.Minutes()),
		Example: `  battleship serve
  battleship serve --with mybot.f90    play your own entry
  battleship serve --addr :8080        for the whole classroom's network`,
		Args: takes(0, 0, "no arguments (each entry goes after its own --with)"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			site, err := site.Listen(addr)
			if err != nil {
				return err
			}
			entries := make([]lobby.Entry, len(with))
			if len(with) > 0 {
				runner, err := flags.open(cmd)
				if err != nil {
					return err
				}
				defer runner.Close()
				for i, argument := range with {
					name, program, err := prepareArgument(ctx, runner, argument)
					if err != nil {
						return err
					}
					entries[i] = lobby.Entry{Name: draw.PlayerName(name), Program: program}
				}
			}
			announceGames(cmd, site)
			return site.Serve(ctx, web.Handler(lobby.New(ctx, limits, entries...)))
		},
	}
	addAddrFlag(cmd, &addr)
	cmd.Flags().StringArrayVar(&with, "with", nil, "`PLAYER` that people may play, besides the built-in bots; may be repeated")
	flags.addTo(cmd)
	return cmd
}

func addAddrFlag(cmd *cobra.Command, addr *string) {
	cmd.Flags().StringVar(addr, "addr", "127.0.0.1:8080", "`HOST:PORT` to listen on; :PORT is every network")
}

func announceGames(cmd *cobra.Command, s *site.Site) {
	for _, url := range s.URLs() {
		fmt.Fprintln(cmd.OutOrStdout(), "Play at", url)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Ctrl-C stops the server and ends its games.")
}
