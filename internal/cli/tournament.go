package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/results"
	"battleship/internal/ui/report"
)

const resultsStem = class.ResultsStem

type tournamentFlags struct {
	contestFlags
	options class.Options
	serve   string
	dryRun  bool
	began   time.Time
}

func newTournamentCommand() *cobra.Command {
	var flags tournamentFlags
	cmd := &cobra.Command{
		Use:   "tournament [DOWNLOAD]",
		Short: "Play a round robin, and give standings and grades",
		Long: `Build every entry in DOWNLOAD and play each against each. DOWNLOAD is a course
system's folder or zip, saved emails, or a folder with a file, folder or zip for
each entry. With none, a field of built-in players plays 50 games a pairing.

It writes games.jsonl (every code of every game), standings.csv, gradebook.csv,
the pages and the sources, and never overwrites earlier results. A
tournament.toml in the folder, or beside the zip, can hold the settings and the
weights of the grades; flags come first. Entries' faults leave the exit status 0.

` + playerHelp,
		Example: `  battleship tournament
  battleship tournament submissions.zip --roster roster.csv --dry-run
  battleship tournament class --roster roster.csv --within 20m --out week1
  battleship tournament --resume --out week1
  battleship tournament class --seed 7 --shard 2/4 --out part2`,
		Args: takes(0, 1, "one download or folder of entries (add single players with --with)"),
		RunE: flags.run,
	}
	o, set := &flags.options, cmd.Flags()
	flags.addTo(cmd)
	addOutFlag(cmd, &o.Out, resultsStem+", then "+resultsStem+"-2, ...")
	addConfigFlag(cmd, &o.Source.Config)
	set.StringArrayVar(&o.Source.With, "with", nil, "add a `PLAYER`; may be repeated")
	set.StringVar(&o.Source.Roster, "roster", "", "a CSV `FILE` of the class, to match work to students and mark no-shows")
	set.Func("deadline", "play each student's last attempt before `TIME`, such as \"2026-03-02 08:30\"", func(text string) (err error) {
		o.Deadline, err = intake.ParseDeadline(text)
		return err
	})
	addAssignmentFlag(cmd, &o.Assignment)
	set.BoolVar(&flags.dryRun, "dry-run", false, "play nothing, and show who was matched to which files")
	set.Var(timeFlag{&o.Within}, "within", "end in this time, such as 20m, with as many games as fit")
	set.TextVar(&o.Shard, "shard", gamelog.Shard{}, "play only share `I/N` of the games; battleship report merges the shares")
	set.StringVar(&flags.serve, "serve", "", "show the tournament live at `ADDR`, such as 127.0.0.1:8080, or :8080 for the whole class")
	set.BoolVar(&o.Resume, "resume", false, "finish the tournament in --out, or in the latest results folder")
	set.BoolVar(&o.ReplayChanged, "replay-changed", false, "resume, and play again the games of entries that have changed, come or gone")
	return cmd
}

func (f *tournamentFlags) run(cmd *cobra.Command, args []string) error {
	f.began = time.Now()
	if f.fill(cmd, &f.options); len(args) > 0 {
		f.options.Source.Dir = args[0]
	}
	if f.dryRun {
		return f.showMatches(cmd)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	t, err := class.Open(f.options)
	if errors.Is(err, results.ErrTaken) {
		return fmt.Errorf("%w, or finish that tournament with --resume", withFlagAdvice(err))
	}
	if err != nil {
		return withFlagAdvice(err)
	}
	defer t.Close()
	remark(cmd, t.Remarks...)
	server, err := startLiveServer(cmd, f.serve)
	if err != nil {
		return err
	}
	err = withField(ctx, cmd, t, t.Build, func(field *class.Field) error {
		err := f.play(ctx, cmd, t, &server.live)
		if trouble := field.Trouble(); trouble != nil && ctx.Err() == nil {
			err = errors.Join(err, fmt.Errorf("%w\nThen finish with: %s", trouble, resumeCommand(t)))
		}
		return err
	})
	return errors.Join(err, server.close(ctx, cmd))
}

func (f *tournamentFlags) showMatches(cmd *cobra.Command) error {
	if f.asJSON {
		return errors.New("--dry-run prints for people and --json for programs: give only one")
	}
	text, err := class.DryRun(f.options)
	if err != nil {
		return withFlagAdvice(err)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// play plays the games that are left. Even when it is interrupted, it leaves
// the standings and the pages in step with the log.
func (f *tournamentFlags) play(ctx context.Context, cmd *cobra.Command, t *class.Tournament, live *report.Live) error {
	summary := report.New(t.Header)
	if err := t.Begin(ctx, summary.Add); err != nil {
		return explainStop(cmd, t, err)
	}
	live.Follow(summary)
	var advice []string
	if t.Header.Within == 0 && t.Header.Shard == (gamelog.Shard{}) {
		advice = []string{"To end sooner with fewer games, press Ctrl-C and run: " + resumeCommand(t) + " --within 20m"}
	}
	step, end := showGames(cmd, t, f.began, advice...)
	rewritten, err := t.Play(ctx, func(game gamelog.Game) {
		summary.Add(game)
		step()
	})
	end()
	if rewritten {
		if summary, err = report.Read(t.Folder.Dir); err == nil {
			live.Follow(summary)
		}
	}
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, class.ErrNoLevelRound) {
		err = errors.Join(err, publish(cmd, t.Folder, summary, f.asJSON))
	}
	switch {
	case err != nil:
		return explainStop(cmd, t, err)
	case rewritten && slices.Contains(slices.Collect(maps.Values(t.Header.Slow)), 0):
		remark(cmd, "To judge every entry, give it more time: "+resumeCommand(t))
	case rewritten:
		remark(cmd, "To add more games: "+resumeCommand(t))
	case t.Header.Shard != gamelog.Shard{}:
		remark(cmd, "This is one shard: give all the shards' folders to battleship report.")
	}
	return nil
}

// explainStop says how to go on after an error, if there is a log to go on from.
func explainStop(cmd *cobra.Command, t *class.Tournament, err error) error {
	switch {
	case !t.Folder.Has(gamelog.FileName):
		return err
	case errors.Is(err, context.Canceled):
		remark(cmd, "Interrupted. Unfinished games were not counted. Finish with: "+resumeCommand(t))
		return err
	case errors.Is(err, class.ErrNoLevelRound):
		return fmt.Errorf("%w\nThe finished games are kept. Go on with: %s", err, resumeCommand(t))
	}
	return fmt.Errorf("%w\nThe finished games are kept. Fix this, then finish with: %s", err, resumeCommand(t))
}

func resumeCommand(t *class.Tournament) string {
	command := "battleship tournament --resume --out " + shellWord(t.Folder.Dir)
	if t.Limits().Unconfined {
		command += " --unconfined"
	}
	return command
}
