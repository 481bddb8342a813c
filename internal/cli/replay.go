package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/draw"
	"battleship/internal/entry/convention"
	"battleship/internal/ui/console"
	"battleship/referee"
)

// maxListed is how many games a terminal is shown; a pipe gets them all.
const maxListed = 40

type replayFlags struct {
	entries        []string
	input, serve   string
	faults, asJSON bool
}

func newReplayCommand() *cobra.Command {
	var flags replayFlags
	cmd := &cobra.Command{
		Use:   "replay OUT [GAME]",
		Short: "List stored games, or step through one",
		Long: `List the games in a results folder, or show the game of a number round by round.
At a terminal the arrow keys step and Space plays; a pipe gets every round.
--json prints the games as the log holds them, one a line.

--input prints what an entry read in a game, from which battleship check plays that
game again. --serve shows the whole week on the live page, in about a minute.`,
		Example: `  battleship replay week1 --entry sweeper --faults
  battleship replay week1 17
  battleship replay week1 17 --input sweeper > input.txt
  battleship replay week1 --serve 127.0.0.1:8080`,
		Args: takes(1, 2, "a results folder, and perhaps a game's number"),
		RunE: flags.run,
	}
	cmd.Flags().StringArrayVar(&flags.entries, "entry", nil, "list only the games of this `NAME`; give two for a pairing")
	cmd.Flags().BoolVar(&flags.faults, "faults", false, "list only the games that a fault decided")
	cmd.Flags().StringVar(&flags.input, "input", "", "print exactly the lines that this `ENTRY` read in the game")
	cmd.Flags().StringVar(&flags.serve, "serve", "", "replay the week for a projector at `ADDR`, such as 127.0.0.1:8080")
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	switch reading := cmd.Flags().Changed("input"); {
	case f.serve != "" && (len(args) > 1 || cmd.Flags().NFlag() > 1):
		return errors.New("--serve shows the whole week: give only the results folder with it")
	case f.serve != "":
		return rerun(cmd, args[0], f.serve)
	case reading && len(args) < 2:
		return fmt.Errorf("--input needs a game's number: list the games with battleship replay %s", draw.ShellWord(args[0]))
	case reading && f.asJSON:
		return errors.New("--input prints plain lines and --json prints the whole game: give only one")
	}
	lineup, games, err := readGames(args[0])
	if err != nil {
		return err
	}
	if len(args) == 2 {
		return f.show(cmd, games, args[0], args[1])
	}
	for _, name := range f.entries {
		if lineup.Index(name) < 0 {
			return fmt.Errorf("%s has no entry %.40q: choose from %s", args[0], name, draw.Safe(draw.List(programNames(lineup))))
		}
	}
	games = gamelog.Only(games, func(game gamelog.Game) bool {
		absent := func(name string) bool { return !slices.Contains(game.Names[:], name) }
		return !slices.ContainsFunc(f.entries, absent) && (!f.faults || !game.Clean())
	})
	if !f.asJSON {
		return listGames(cmd, lineup, games, args[0])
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
		case cmd.Flags().Changed("input"):
			return printInput(cmd, game, f.input)
		case f.asJSON:
			return json.NewEncoder(cmd.OutOrStdout()).Encode(game.Line())
		}
		for side, run := range game.Runs {
			if run.Seed != 0 {
				fmt.Fprintln(cmd.OutOrStdout(), draw.Safe(seedLine(game.Names[side], run)))
			}
		}
		ctx, stop := interruptible(cmd)
		err := console.NewViewer(cmd.InOrStdin(), cmd.OutOrStdout()).Show(ctx, game)
		stop()
		if errors.Is(err, console.ErrQuit) {
			return nil
		}
		return err
	}
	return fmt.Errorf("%s has no game %.20q: list its games with battleship replay %s", folder, number, draw.ShellWord(folder))
}

func programNames(lineup gamelog.Lineup) (all []string) {
	for _, e := range lineup.Programs() {
		all = append(all, e.Name)
	}
	return all
}

func seedLine(name string, run gamelog.Run) string {
	return fmt.Sprintf("%s ran with %s=%d", name, convention.SeedVariable, run.Seed)
}

// printInput keeps standard output to the input alone, so that it can be redirected.
func printInput(cmd *cobra.Command, game gamelog.Game, name string) error {
	side, ok := game.SideOf(name)
	switch {
	case !ok:
		return fmt.Errorf("%.40q did not play game %d: choose %q or %q", name, game.Number, game.Names[referee.First], game.Names[referee.Second])
	case game.Forfeit():
		return fmt.Errorf("nothing was read in game %d, since it was not played: %s", game.Number, draw.Safe(game.Outcome()))
	case game.Runs[side].Seed == 0:
		remark(cmd, "This game was stored without seeds. If the entry has spaced_input set, it read these digits with spaces between them.")
	default:
		remark(cmd, seedLine(game.Names[side], game.Runs[side]))
	}
	_, err := io.WriteString(cmd.OutOrStdout(), game.Input(side))
	return err
}

func listGames(cmd *cobra.Command, lineup gamelog.Lineup, games iter.Seq2[gamelog.Game, error], folder string) error {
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
	for _, entry := range lineup.Entries {
		width = max(width, draw.Width(entry.Name))
	}
	pad := func(name string) string { return name + strings.Repeat(" ", max(width-draw.Width(name), 0)) }
	out := bufio.NewWriter(cmd.OutOrStdout())
	fmt.Fprintf(out, "%6s  %s  %s  %s\n", "game", pad("first"), pad("second"), "outcome")
	for _, l := range shown {
		fmt.Fprintln(out, draw.Safe(fmt.Sprintf("%6d  %s  %s  %s", l.number, pad(l.names[0]), pad(l.names[1]), l.outcome)))
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if len(shown) < len(listings) {
		remark(cmd, fmt.Sprintf("... and %d more: narrow the list with --entry or --faults, or pipe it to see all.", len(listings)-len(shown)))
	}
	if len(shown) > 0 {
		remark(cmd, fmt.Sprintf("Step through one with: battleship replay %s %d", draw.ShellWord(folder), shown[0].number))
	}
	return nil
}

// readGames opens the games of a results folder.
func readGames(path string) (gamelog.Lineup, iter.Seq2[gamelog.Game, error], error) {
	week, err := record.Load(path)
	if err != nil {
		return gamelog.Lineup{}, nil, err
	}
	return week.Lineup(), week.Games(), nil
}
