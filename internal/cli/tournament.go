package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/results"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/entry/audit"
	"battleship/internal/ui/report"
)

const resultsStem = class.ResultsStem

type tournamentFlags struct {
	contestFlags
	options class.Options
	serve   string
	dryRun  bool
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
  battleship tournament --resume week1
  battleship tournament class --shard 2/4 --out part2`,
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
	set.Func("audit", fmt.Sprintf("test each entry for ships that move in at most `N` games; 0 turns that off (default %d)", audit.DefaultGames), flags.setAudit)
	set.Var(timeFlag{&o.Within}, "within", "end in this time, such as 20m, with as many games as fit")
	set.TextVar(&o.Shard, "shard", gamelog.Shard{}, "play only share `I/N` of the games; battleship report merges the shares")
	set.StringVar(&flags.serve, "serve", "", "show the tournament live at `ADDR`, such as 127.0.0.1:8080, or :8080 for the whole class")
	set.BoolVar(&o.Resume, "resume", false, "finish the tournament in --out, or in the latest results folder")
	set.BoolVar(&o.ReplayChanged, "replay-changed", false, "resume, and play again the games of entries that have changed, come or gone")
	return cmd
}

func (f *tournamentFlags) setAudit(text string) error {
	games, err := strconv.Atoi(text)
	if err != nil || games < 0 || games > class.MaxAudit {
		return fmt.Errorf("give a number of games from 0 to %d", class.MaxAudit)
	}
	f.options.Audit = &games
	return nil
}

func (f *tournamentFlags) run(cmd *cobra.Command, args []string) error {
	f.fill(cmd, &f.options)
	if len(args) > 0 {
		f.options.Source.Dir = args[0]
	}
	if !f.dryRun {
		return playTournament(cmd, f.options, f.serve, f.asJSON)
	}
	if f.asJSON {
		return errors.New("--dry-run prints for people and --json for programs: give only one")
	}
	text, refusal := class.DryRun(f.options)
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return errors.Join(withTournamentAdvice(refusal), err)
}

// playTournament runs a tournament, prints its standings, and says how to go on
// from there. With an address in serve, it shows the games live.
func playTournament(cmd *cobra.Command, options class.Options, serve string, asJSON bool) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	observer := &tournamentObserver{phaseDisplay: phaseDisplay{cmd: cmd}, serve: serve, asJSON: asJSON, server: &liveServer{}}
	outcome, err := class.Run(ctx, options, observer)
	observer.end()
	err = explainOutcome(cmd, outcome, err)
	return errors.Join(err, observer.server.close(ctx, cmd))
}

// A tournamentObserver shows a tournament in the terminal and on the live page.
type tournamentObserver struct {
	phaseDisplay
	serve  string
	asJSON bool

	server *liveServer
	// live adds up the games for the live page. It is nil if there is no such page.
	live *report.Report
}

func (o *tournamentObserver) Entered(dir string, header gamelog.Header) error {
	if header.Within == 0 && header.Shard == (gamelog.Shard{}) {
		o.advice = []string{"To end sooner with fewer games, press Ctrl-C and run the same command with --resume --within 20m --out " + draw.ShellWord(dir)}
	}
	server, err := startLiveServer(o.cmd, o.serve)
	if err == nil {
		o.server = server
	}
	return err
}

func (o *tournamentObserver) Started(header gamelog.Header) {
	if o.serve != "" {
		o.live = report.New(header)
		o.server.live.Follow(o.live)
	}
}

func (o *tournamentObserver) Played(game gamelog.Game) error {
	if o.live != nil {
		o.live.Add(game)
	}
	return nil
}

func (o *tournamentObserver) Publish(folder *results.Folder) error {
	summary, err := report.Read(folder.Dir)
	if err != nil {
		return err
	}
	o.server.live.Follow(summary)
	// The run opened with the held work, on standard error.
	view := standings.View{HoldsShown: draw.IsTerminal(o.cmd.OutOrStdout()) && draw.IsTerminal(o.cmd.ErrOrStderr())}
	return publish(o.cmd, folder, summary, view, o.asJSON)
}

func withTournamentAdvice(err error) error {
	if errors.Is(err, results.ErrTaken) {
		return fmt.Errorf("%w, or finish that tournament with --resume", withFlagAdvice(err))
	}
	return withFlagAdvice(err)
}

// explainOutcome says what to do next, and returns the command's error.
func explainOutcome(cmd *cobra.Command, outcome class.Outcome, err error) error {
	if !outcome.Logged {
		return withTournamentAdvice(err)
	}
	header := outcome.Header
	resume := "battleship tournament --resume --out " + draw.ShellWord(outcome.Dir)
	if *header.Unconfined {
		resume += " --unconfined"
	}
	switch {
	case errors.Is(err, context.Canceled):
		remark(cmd, "Interrupted. Unfinished games were not counted. Finish with: "+resume)
		return err
	case errors.Is(err, class.ErrNoLevelRound):
		err = fmt.Errorf("%w\nThe finished games are kept. Go on with: %s", err, resume)
	case err != nil:
		err = fmt.Errorf("%w\nThe finished games are kept. Fix this, then finish with: %s", err, resume)
	case slices.Contains(slices.Collect(maps.Values(header.Slow)), 0):
		remark(cmd, "To judge every entry, give it more time: "+resume)
	case slices.ContainsFunc(header.Entries, func(e gamelog.Entry) bool { return e.Audit.Unfinished }):
		remark(cmd, "To finish the test for ships that move, and any games that are left: "+resume)
	case header.Wanted != 0:
		remark(cmd, "To add more games: "+resume)
	case header.Shard != gamelog.Shard{}:
		remark(cmd, "This is one shard: give all the shards' folders to battleship report.")
	}
	if outcome.Trouble != nil {
		return errors.Join(err, fmt.Errorf("%w\nThen finish with: %s", outcome.Trouble, resume))
	}
	return err
}
