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

	Seed     *uint64
	Games    int
	Scouting *bool
	player.Options
	Shard      gamelog.Shard
	Deadline   time.Time
	Assignment string

	// Within and Jobs hold for this run only.
	Within time.Duration
	Jobs   int
}

// These errors are about options that do not go together.
var (
	ErrShardSeed   = errors.New("shards must agree on the games")
	ErrShardBudget = errors.New("shards cannot agree on how many games there was time for")
)

// A plan is the options, the earlier log and the settings file, made into one.
type plan struct {
	header gamelog.Header // with no entries yet
	file   SettingsFile
	within time.Duration
}

// plan settles a tournament's settings. Once a tournament has begun, the file
// can change its title and weights, but nothing that shapes its games.
func (o Options) plan(earlier *gamelog.Header) (p plan, err error) {
	h := gamelog.Header{Started: time.Now().Truncate(time.Second), Rules: grade.CurrentRules, Grading: grade.DefaultWeights()}
	if earlier != nil {
		h = *earlier
		h.Rounds, h.Wanted, h.Slow = cmp.Or(h.Wanted, h.Rounds), 0, nil
	}
	h.Source = mergeSources(o.Source, h.Source)
	if path := settingsPath(h.Source); path != "" {
		if p.file, err = ReadSettingsFile(path); err != nil {
			return p, err
		}
		h.Title, h.Grading, h.Source.Roster = p.file.Title, p.file.Grading, cmp.Or(h.Source.Roster, p.file.Roster)
	}
	if earlier == nil {
		h.Settings = p.file.settingsOrDefaults(h.Source)
	}
	h.Settings = o.override(h.Settings)
	h.Shard, h.Unconfined = cmp.Or(o.Shard, h.Shard), &o.Unconfined
	h.Deadline, h.Assignment = cmp.Or(o.Deadline, h.Deadline, p.file.Deadline), cmp.Or(o.Assignment, h.Assignment, p.file.Assignment)
	p.within = cmp.Or(o.Within, time.Duration(p.file.Within))
	h.Within = cmp.Or(gamelog.Duration(p.within), h.Within)
	p.header = h
	switch sharded := h.Shard != (gamelog.Shard{}); {
	case sharded && earlier == nil && o.Seed == nil:
		return p, ErrShardSeed
	case sharded && p.within != 0:
		return p, ErrShardBudget
	}
	return p, nil
}

func mergeSources(given, earlier gamelog.Source) gamelog.Source {
	if len(given.With) == 0 {
		given.With = earlier.With
	}
	given.Dir, given.Match = cmp.Or(given.Dir, earlier.Dir), given.Match || earlier.Match
	given.Roster, given.Config = cmp.Or(given.Roster, earlier.Roster), cmp.Or(given.Config, earlier.Config)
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
	path := filepath.Join(dir, SettingsFileName)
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
		Seed:   rand.Uint64(),
		Rounds: cmp.Or(f.Games, games), Scouting: f.Scouting,
		MoveTime:  cmp.Or(f.MoveTime, gamelog.Duration(player.DefaultMoveTime)),
		StartTime: cmp.Or(f.StartTime, gamelog.Duration(player.DefaultStartTime)),
	}
}

func (o Options) override(s gamelog.Settings) gamelog.Settings {
	return gamelog.Settings{
		Seed: *cmp.Or(o.Seed, &s.Seed), Rounds: cmp.Or(o.Games, s.Rounds), Scouting: *cmp.Or(o.Scouting, &s.Scouting),
		MoveTime: cmp.Or(gamelog.Duration(o.MoveTime), s.MoveTime), StartTime: cmp.Or(gamelog.Duration(o.StartTime), s.StartTime),
	}
}
