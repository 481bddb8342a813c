package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/record"
	"battleship/internal/entry/audit"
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

It reads the download, the roster and the settings once, into a results folder
that needs nothing outside it. There it writes games.jsonl (every code of every
game), standings.csv, gradebook.csv and the pages. It never overwrites earlier
results. A tournament.toml in the download's folder, or beside the zip, can hold
the settings and the weights of the grades; flags come first. Entries' faults
leave the exit status 0.

` + playerHelp,
		Example: `  battleship tournament
  battleship tournament submissions.zip --roster roster.csv --dry-run
  battleship tournament class --roster roster.csv --out week1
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
	addWithinFlag(cmd, o)
	set.TextVar(&o.Shard, "shard", gamelog.Shard{}, "play only share `I/N` of the games; battleship report merges the shares")
	set.StringVar(&flags.serve, "serve", "", "show the tournament live at `ADDR`, such as 127.0.0.1:8080, or :8080 for the whole class")
	set.BoolVar(&o.Resume, "resume", false, "play what is missing of the tournament in --out, or in the latest results folder")
	return cmd
}

func addWithinFlag(cmd *cobra.Command, o *class.Options) {
	usage := fmt.Sprintf("end in this `TIME`, with as many games as fit; 0 is no limit (default %.0fm)", class.DefaultWithin.Minutes())
	cmd.Flags().Var(withinFlag{o}, "within", usage)
}

// withinFlag leaves the limit nil unless it is given, since 0 means no limit.
type withinFlag struct{ options *class.Options }

func (f withinFlag) Set(text string) error {
	f.options.Within = new(gamelog.Limit)
	return f.options.Within.UnmarshalText([]byte(text))
}

func (withinFlag) String() string { return "" }

func (withinFlag) Type() string { return "TIME" }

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
		observer := newWeekObserver(cmd, func(r results) error { return r.showAll(cmd, f.asJSON) })
		observer.serve = f.serve
		return withTournamentAdvice(observer.follow(func(ctx context.Context) (class.Outcome, error) {
			return class.Tournament(ctx, f.options, observer)
		}))
	}
	if f.asJSON {
		return errors.New("--dry-run prints for people and --json for programs: give only one")
	}
	text, refusal := class.DryRun(f.options)
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return errors.Join(withTournamentAdvice(refusal), err)
}

func withTournamentAdvice(err error) error {
	if errors.Is(err, record.ErrTaken) {
		return fmt.Errorf("%w, or finish that tournament with --resume", withFolderAdvice(err))
	}
	return withResumeAdvice(withFolderAdvice(err))
}
