package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
	"battleship/internal/entry"
	"battleship/internal/ui/report"
)

// resultsStem names the folders that are written when --out is left out.
const resultsStem = "results"

type tournamentFlags struct {
	contestFlags
	source                gamelog.Source
	shard                 gamelog.Shard
	out, serve            string
	resume, replayChanged bool
}

func newTournamentCommand() *cobra.Command {
	var flags tournamentFlags
	cmd := &cobra.Command{
		Use:   "tournament [DIR]",
		Short: "Play a round robin, and give standings and grades",
		Long: `Build every entry in DIR and play each against each. Every file, folder or zip
there is an entry, named as the file less its extension. With no DIR a field of
built-in players plays, 50 games a pairing.

It writes games.jsonl (every code of every game), standings.csv and report.html,
and never overwrites earlier results. DIR/tournament.toml can hold the terms and
the weights of the grades; flags come first. Entries' faults leave the exit
status 0.

` + playerHelp,
		Example: `  battleship tournament
  battleship tournament class --roster roster.csv --out week1 --serve :8080
  battleship tournament --resume --out week1
  battleship tournament class --seed 7 --shard 2/4 --out part2`,
		Args: takes(0, 1, "one folder of entries (add single players with --with)"),
		RunE: flags.run,
	}
	flags.addTo(cmd)
	addOutFlag(cmd, &flags.out, resultsStem+", then "+resultsStem+"-2, ...")
	addConfigFlag(cmd, &flags.source.Config)
	set := cmd.Flags()
	set.StringArrayVar(&flags.source.With, "with", nil, "add a `PLAYER`; may be repeated")
	set.StringVar(&flags.source.Roster, "roster", "", "a CSV `FILE` of the class, to mark no-shows")
	set.TextVar(&flags.shard, "shard", gamelog.Shard{}, "play only share `I/N` of the games; battleship report merges the shares")
	set.StringVar(&flags.serve, "serve", "", "show the tournament live at `ADDR`, such as 127.0.0.1:8080, or :8080 for the whole class")
	set.BoolVar(&flags.resume, "resume", false, "finish the tournament in --out, or in the latest results folder")
	set.BoolVar(&flags.replayChanged, "replay-changed", false, "resume, and play again the games of entries that have changed, come or gone")
	return cmd
}

func (f *tournamentFlags) run(cmd *cobra.Command, args []string) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	if len(args) > 0 {
		f.source.Dir = args[0]
	}
	folder, earlier, err := f.openFolder()
	if err != nil {
		return err
	}
	defer folder.Close()
	var entries []entry.Entry
	header, err := f.header(cmd, earlier)
	if err == nil {
		entries, err = gather(cmd, header.Source, folder.Dir)
	}
	if earlier != nil && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w\nThe log has paths as they were first given: resume from the same working folder, or give them again", err)
	}
	if err != nil {
		return err
	}
	t, err := class.NewTournament(folder, header, entries, earlier)
	if err != nil {
		return err
	}
	if err := t.Unchanged(); err != nil && !f.replayChanged {
		return fmt.Errorf("%w; add --replay-changed to play only their games again, or put them back", err)
	}
	stage, err := openStage(cmd, f.serve)
	if err != nil {
		return err
	}
	err = f.withField(ctx, cmd, entries, func(field *class.Field) error {
		if err := t.Seat(field); err != nil {
			return err
		}
		if err := f.play(ctx, cmd, t, folder, stage); err != nil {
			return err
		}
		if err := field.Missing(); err != nil {
			return fmt.Errorf("%w\nThen finish with: %s", err, resumeCommand(folder))
		}
		return nil
	})
	return errors.Join(err, stage.close(ctx, cmd))
}

// openFolder also returns the header of the tournament to resume, if there is one.
func (f *tournamentFlags) openFolder() (*results.Folder, *gamelog.Header, error) {
	if !f.resume && !f.replayChanged {
		folder, err := results.Create(f.out, resultsStem)
		if errors.Is(err, results.ErrTaken) {
			err = fmt.Errorf("%w, or finish that tournament with --resume", err)
		}
		return folder, nil, err
	}
	// Other commands take a results folder as their argument.
	if _, err := os.Stat(filepath.Join(f.source.Dir, gamelog.FileName)); err == nil && f.out == "" && f.source.Dir != "" {
		f.out, f.source.Dir = f.source.Dir, ""
	}
	if f.out == "" {
		f.out = results.Latest(resultsStem)
	}
	folder, err := results.Open(f.out)
	if err != nil {
		return nil, nil, err
	}
	log, err := gamelog.Open(folder.Dir)
	if err == nil {
		log.Close()
		return folder, &log.Header, nil
	}
	folder.Close()
	// A run that was killed while building has no log yet, and starts again.
	if errors.Is(err, gamelog.ErrNoLog) && (f.source.Dir != "" || len(f.source.With) > 0) {
		folder, err = results.Open(f.out, results.StandingsFile, results.ReportFile)
		return folder, nil, err
	}
	return nil, nil, fmt.Errorf("cannot resume: %w", err)
}

// play plays the games that are left. Even when it is interrupted, it leaves
// the standings and the report in step with the log.
func (f *tournamentFlags) play(ctx context.Context, cmd *cobra.Command, t *class.Tournament, folder *results.Folder, stage *stage) error {
	summary := report.New(t.Header)
	if err := t.Begin(ctx, summary.Add); err != nil {
		return err
	}
	stage.live.Follow(summary)
	bar := newProgress(cmd, "playing", t.Pending())
	err := t.Play(ctx, f.jobs, func(game gamelog.Game) {
		summary.Add(game)
		bar.step()
	})
	bar.end()
	if err == nil || errors.Is(err, context.Canceled) {
		err = errors.Join(err, publish(cmd, folder, summary, f.asJSON))
	}
	switch {
	case errors.Is(err, context.Canceled):
		remark(cmd, "Stopped, and nobody is blamed. Finish with: "+resumeCommand(folder))
	case err != nil:
		return fmt.Errorf("%w\nThe finished games are kept. Mend that, then finish with: %s", err, resumeCommand(folder))
	case t.Header.Shard != gamelog.Shard{}:
		remark(cmd, "This is one shard: give all the shards' folders to battleship report.")
	}
	return err
}

func resumeCommand(folder *results.Folder) string {
	return "battleship tournament --resume --out " + shellWord(folder.Dir)
}
