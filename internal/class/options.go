package class

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/intake"
	"battleship/internal/entry/audit"
	"battleship/internal/entry/player"
)

// The games for each pairing, unless the options or the settings file say otherwise.
const (
	DefaultGames = 100
	// builtinFieldGames keeps the tournament with no download well under a minute.
	builtinFieldGames = 50
)

// Options are what the user asked of one run. A zero value leaves the choice to
// the tournament being resumed, then to the settings file, then to the default.
type Options struct {
	Source gamelog.Source
	// Out is the results folder: by default a new one, or the latest when resuming.
	Out    string
	Resume bool
	// ReplayChanged resumes even if entries have changed, and plays their games again.
	ReplayChanged bool
	// Accept resumes with one student's work settled, and plays only its games.
	Accept *intake.Acceptance

	Seed     *uint64
	Games    int
	Scouting *bool
	// Audit is the most games in which an entry is tested for ships that move.
	Audit *int
	player.Options
	Shard      gamelog.Shard
	Deadline   time.Time
	Assignment string

	// Within and Jobs hold for this run only.
	Within time.Duration
	Jobs   int
}

// ErrShardBudget refuses a time limit for a shard.
var ErrShardBudget = errors.New("shards cannot agree on how many games there was time for")

// A plan is the options, the earlier log and the settings file, made into one.
type plan struct {
	options Options
	file    SettingsFile
	header  gamelog.Header
	within  time.Duration
}

// plan settles a tournament's settings. Once a tournament has begun, the file
// can change its title and weights, but nothing that shapes its games.
func (o Options) plan(earlier *gamelog.Header) (plan, error) {
	p := plan{options: o}
	h := gamelog.Header{Started: time.Now().Truncate(time.Second), Rules: grade.CurrentRules, Grading: grade.DefaultWeights()}
	if earlier != nil {
		h = *earlier
	}
	h.Source = mergeSources(o.Source, h.Source)
	if path := settingsPath(h.Source); path != "" {
		var err error
		if p.file, err = ReadSettingsFile(path); err != nil {
			return p, err
		}
		h.Source.Roster = cmp.Or(h.Source.Roster, p.file.Roster)
		// Accepting one student's work must not undo a regrade of the whole class.
		if o.Accept == nil {
			h.Title = p.file.Title
			h.Grading = p.file.Grading
			h.UnlimitedGrades = p.file.UnlimitedGrades
		}
	}
	if earlier == nil {
		h.Settings = p.file.settingsOrDefaults(h.Source)
		h.Audit = *cmp.Or(p.file.Audit, new(audit.DefaultGames))
	}
	if h.Source.Match {
		h.Audit = 0
	}
	if o.Accept == nil {
		// The games that an earlier time limit cut off are wanted again.
		h.Rounds = cmp.Or(h.Wanted, h.Rounds)
		p.within = cmp.Or(o.Within, time.Duration(p.file.Within))
		h.Budget = gamelog.Budget{Within: cmp.Or(gamelog.Duration(p.within), h.Within)}
	}
	h.Settings = o.override(h.Settings)
	h.Audit = *cmp.Or(o.Audit, &h.Audit)
	h.Shard = cmp.Or(o.Shard, h.Shard)
	h.Unconfined = &o.Unconfined
	h.Deadline = cmp.Or(o.Deadline, h.Deadline, p.file.Deadline)
	h.Assignment = cmp.Or(o.Assignment, h.Assignment, p.file.Assignment)
	p.header = withinRules(h)

	if h.Shard != (gamelog.Shard{}) && p.within != 0 {
		return p, ErrShardBudget
	}
	if earlier != nil {
		return p, mismatch(h, *earlier)
	}
	return p, nil
}

// limits returns the options with which the entries are run.
func (p plan) limits() player.Options {
	return player.Options{
		MoveTime:   time.Duration(p.header.MoveTime),
		StartTime:  time.Duration(p.header.StartTime),
		Unconfined: p.options.Unconfined,
	}
}

func mergeSources(given, earlier gamelog.Source) gamelog.Source {
	if len(given.With) == 0 {
		given.With = earlier.With
	}
	given.Dir = cmp.Or(given.Dir, earlier.Dir)
	given.Roster = cmp.Or(given.Roster, earlier.Roster)
	given.Config = cmp.Or(given.Config, earlier.Config)
	given.Match = given.Match || earlier.Match
	return given
}

// settingsPath looks in a download that is a folder, and beside one that is a file.
func settingsPath(source gamelog.Source) string {
	if source.Config != "" || source.Dir == "" {
		return source.Config
	}
	dir := source.Dir
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	path := filepath.Join(dir, gamelog.SettingsFileName)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

func (f SettingsFile) settingsOrDefaults(source gamelog.Source) gamelog.Settings {
	games := DefaultGames
	if source.Dir == "" && !source.Match {
		games = builtinFieldGames
	}
	return gamelog.Settings{
		// The top-level generator is ChaCha8, keyed by the operating system.
		Seed:      rand.Uint64(),
		Rounds:    cmp.Or(f.Games, games),
		Scouting:  f.Scouting,
		MoveTime:  cmp.Or(f.MoveTime, gamelog.Duration(player.DefaultMoveTime)),
		StartTime: cmp.Or(f.StartTime, gamelog.Duration(player.DefaultStartTime)),
	}
}

func (o Options) override(s gamelog.Settings) gamelog.Settings {
	return gamelog.Settings{
		Seed:      *cmp.Or(o.Seed, &s.Seed),
		Rounds:    cmp.Or(o.Games, s.Rounds),
		Scouting:  *cmp.Or(o.Scouting, &s.Scouting),
		MoveTime:  cmp.Or(gamelog.Duration(o.MoveTime), s.MoveTime),
		StartTime: cmp.Or(gamelog.Duration(o.StartTime), s.StartTime),
	}
}
