package class

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/entry/audit"
	"battleship/internal/entry/player"
	"battleship/internal/entry/source"
)

// The defaults, unless the options or the settings file say otherwise.
const (
	DefaultGames = 100
	// builtinFieldGames keeps the tournament with no download well under a minute.
	builtinFieldGames = 50
	// DefaultWithin ends a run before class, since the rule sheet has work handed in 30 minutes before.
	DefaultWithin = 25 * time.Minute
)

// Options are what the user asked of one run. A zero value leaves the choice to the
// tournament that is resumed or, for a new one, to the settings file and then the default.
type Options struct {
	Source gamelog.Source
	// Out is the results folder: by default a new one, or the latest when resuming.
	Out    string
	Resume bool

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
	Within *gamelog.Limit
	Jobs   int
}

// newTerms returns the terms of a new tournament, and its settings file.
func (o Options) newTerms() (gamelog.Terms, SettingsFile, error) {
	file := SettingsFile{Grading: grade.DefaultWeights()}
	if path := settingsPath(o.Source); path != "" {
		var err error
		if file, err = ReadSettingsFile(path); err != nil {
			return gamelog.Terms{}, file, err
		}
	}
	games := DefaultGames
	if o.Source.Dir == "" && !o.Source.Match {
		games = builtinFieldGames
	}
	terms := o.applyTo(gamelog.Terms{
		Title: file.Title, Started: time.Now(), Rules: grade.CurrentRules, Grading: file.Grading, UnlimitedGrades: file.UnlimitedGrades,
		Deadline: file.Deadline, Assignment: file.Assignment, Audit: *cmp.Or(file.Audit, new(audit.DefaultGames)), Within: file.Within,
		Source: o.Source,
		Settings: gamelog.Settings{
			// The top-level generator is ChaCha8, keyed by the operating system.
			Seed:      rand.Uint64(),
			Rounds:    cmp.Or(file.Games, games),
			Scouting:  file.Scouting,
			MoveTime:  cmp.Or(file.MoveTime, gamelog.Duration(player.DefaultMoveTime)),
			StartTime: cmp.Or(file.StartTime, gamelog.Duration(player.DefaultStartTime)),
		},
	})
	terms.Source.Roster = cmp.Or(o.Source.Roster, file.Roster)
	if file.Aliases != "" {
		terms.Source.Aliases, _ = filepath.Abs(file.Aliases) // without a working folder, no path could be read
	}
	if o.Source.Match {
		terms.Rules = grade.ThirdRules
		terms.Audit = 0
	}
	return terms, file, o.refuseShardBudget(terms)
}

// ReadTerms returns the terms that a settings file gives a class, and the languages that it takes.
// With no path, it reads the file in the working folder, if there is one.
func ReadTerms(config string) (gamelog.Terms, []source.Language, error) {
	origin := gamelog.Source{Dir: ".", Config: config}
	origin.Config = settingsPath(origin)
	terms, file, err := Options{Source: origin}.newTerms()
	return terms, file.Languages, err
}

// applyTo returns the terms with the options that were given.
func (o Options) applyTo(t gamelog.Terms) gamelog.Terms {
	t.Seed = *cmp.Or(o.Seed, &t.Seed)
	t.Rounds = cmp.Or(o.Games, t.Rounds)
	t.Scouting = *cmp.Or(o.Scouting, &t.Scouting)
	t.MoveTime = cmp.Or(gamelog.Duration(o.MoveTime), t.MoveTime)
	t.StartTime = cmp.Or(gamelog.Duration(o.StartTime), t.StartTime)
	t.Unconfined = o.Unconfined
	t.Shard = cmp.Or(o.Shard, t.Shard)
	t.Deadline = cmp.Or(o.Deadline, t.Deadline)
	t.Assignment = cmp.Or(o.Assignment, t.Assignment)
	if t.Rules.Policy().Audits {
		t.Audit = *cmp.Or(o.Audit, &t.Audit)
	}
	return t
}

// resumedTerms returns a week's terms with the options, unless those would change what has begun.
// A download, a roster or a settings file may be named as it first was, and is not read.
func (o Options) resumedTerms(stored gamelog.Terms) (gamelog.Terms, error) {
	terms := o.applyTo(stored)
	// A week can go on where it cannot be confined, as when it is taken to another machine.
	stored.Unconfined = stored.Unconfined || o.Unconfined
	if difference := stored.Difference(terms); difference != nil {
		return terms, difference
	}
	isOther := func(given, first string) bool { return given != "" && filepath.Clean(given) != filepath.Clean(first) }
	switch {
	case terms.Shard != stored.Shard:
		return terms, &gamelog.Difference{Setting: "shard", Has: stored.Shard.String(), Not: terms.Shard.String()}
	case isOther(o.Source.Dir, stored.Source.Dir), o.Source.With != nil && !slices.Equal(o.Source.With, stored.Source.With):
		return terms, errors.New("a tournament reads its entries once: to give a student another program, use battleship accept")
	case isOther(o.Source.Roster, stored.Source.Roster):
		return terms, errors.New("a tournament reads its roster once: to correct that, use battleship report --roster")
	case isOther(o.Source.Config, stored.Source.Config):
		return terms, errors.New("a tournament reads its settings once: to change the weights, use battleship report --config")
	}
	return terms, o.refuseShardBudget(terms)
}

func (o Options) refuseShardBudget(terms gamelog.Terms) error {
	if limit := cmp.Or(o.Within, terms.Within); terms.Shard != (gamelog.Shard{}) && limit != nil && *limit != 0 {
		return fmt.Errorf("shards cannot agree on how many games there was time for: with --shard, leave out --within, and within in %s", gamelog.SettingsFileName)
	}
	return nil
}

// timeLimit returns how long a run may take, or 0 for no limit.
func (o Options) timeLimit(terms gamelog.Terms) time.Duration {
	if terms.Shard != (gamelog.Shard{}) || terms.Source.Match {
		return 0
	}
	return time.Duration(*cmp.Or(o.Within, terms.Within, new(gamelog.Limit(DefaultWithin))))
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
