package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/internal/ui/console"
)

// maxListed is how many games a terminal is shown; a pipe gets them all.
const maxListed = 40

type replayFlags struct {
	entries        []string
	faults, asJSON bool
}

func newReplayCommand() *cobra.Command {
	var flags replayFlags
	cmd := &cobra.Command{
		Use:   "replay OUT [GAME]",
		Short: "List a tournament's games, or step through one",
		Long: `List the games in a results folder, or show the game of a number round by round.
At a terminal the arrow keys step and Space plays; a pipe gets every round.
--json prints the games as the log holds them, one a line.`,
		Example: `  battleship replay week1 --entry sweeper --faults
  battleship replay week1 17`,
		Args: takes(1, 2, "a results folder, and perhaps a game's number"),
		RunE: flags.run,
	}
	cmd.Flags().StringArrayVar(&flags.entries, "entry", nil, "list only the games of this `NAME`; give two for a pairing")
	cmd.Flags().BoolVar(&flags.faults, "faults", false, "list only the games that a fault decided")
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	header, games, err := gamelog.Merge(args[0])
	if err != nil {
		return err
	}
	if len(args) == 2 {
		return f.show(cmd, games, args[0], args[1])
	}
	for _, name := range f.entries {
		if header.Index(name) < 0 {
			return fmt.Errorf("%s has no entry %.40q: choose from %s", args[0], name, draw.Safe(strings.Join(header.Schedule().Players, ", ")))
		}
	}
	games = gamelog.Only(games, func(game *gamelog.Game) bool {
		absent := func(name string) bool { return !slices.Contains(game.Names[:], name) }
		return !slices.ContainsFunc(f.entries, absent) && (!f.faults || !game.Clean())
	})
	if !f.asJSON {
		return listGames(cmd, header, games, args[0])
	}
	for game, err := range games {
		if err == nil {
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(game.Line())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *replayFlags) show(cmd *cobra.Command, games iter.Seq2[gamelog.Game, error], folder, number string) error {
	for game, err := range games {
		switch {
		case err != nil:
			return err
		case strconv.Itoa(game.Number) != number:
			continue
		case f.asJSON:
			return json.NewEncoder(cmd.OutOrStdout()).Encode(game.Line())
		}
		ctx, stop := interruptible(cmd)
		err := console.NewViewer(cmd.InOrStdin(), cmd.OutOrStdout()).Show(ctx, game)
		stop()
		if errors.Is(err, console.ErrQuit) {
			return nil
		}
		return err
	}
	return fmt.Errorf("%s has no game %.20q: list its games with battleship replay %s", folder, number, shellWord(folder))
}

func listGames(cmd *cobra.Command, header gamelog.Header, games iter.Seq2[gamelog.Game, error], folder string) error {
	type listing struct {
		number  int
		names   [2]string
		outcome string
	}
	var listings []listing
	for game, err := range games {
		if err != nil {
			return err
		}
		listings = append(listings, listing{game.Number, game.Names, game.Outcome()})
	}
	slices.SortFunc(listings, func(a, b listing) int { return cmp.Compare(a.number, b.number) })
	shown := listings
	if draw.IsTerminal(cmd.OutOrStdout()) {
		shown = listings[:min(len(listings), maxListed)]
	}
	// draw.Table would take seconds over a class's games.
	width := len("second")
	for _, entry := range header.Entries {
		width = max(width, len([]rune(entry.Name)))
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	fmt.Fprintf(out, "%6s  %-*s  %-*s  %s\n", "game", width, "first", width, "second", "outcome")
	for _, l := range shown {
		fmt.Fprintln(out, draw.Safe(fmt.Sprintf("%6d  %-*s  %-*s  %s", l.number, width, l.names[0], width, l.names[1], l.outcome)))
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if len(shown) < len(listings) {
		remark(cmd, fmt.Sprintf("... and %d more: narrow the list with --entry or --faults, or pipe it to see all.", len(listings)-len(shown)))
	}
	if len(shown) > 0 {
		remark(cmd, fmt.Sprintf("Step through one with: battleship replay %s %d", shellWord(folder), shown[0].number))
	}
	return nil
}
