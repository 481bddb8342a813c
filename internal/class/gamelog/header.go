// Package gamelog reads and writes games.jsonl, from which a tournament's
// results are computed: a Header on the first line, then a Game a line in the
// order in which they ended.
package gamelog

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"battleship/internal/class/grade"
	"battleship/internal/draw"
)

// The logs in a results folder.
const (
	FileName = "games.jsonl"
	// ExtraFileName keeps the games of rounds that a time budget left
	// unfinished. They do not count until a resumed run finishes those rounds.
	ExtraFileName = "extra.jsonl"
)

// SettingsFileName is the name of the file that holds a tournament's settings.
const SettingsFileName = "tournament.toml"

const (
	format  = "battleship-games"
	version = 1
)

// The largest tournament. MaxEntries counts only the entries that play.
const (
	MaxEntries = 1000
	MaxGames   = 100_000_000
)

// A Header says which tournament a log holds.
type Header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Title   string    `json:"title,omitempty"`
	Started time.Time `json:"started"`
	Settings
	Rules grade.Rules `json:"rules,omitempty"`
	// Unconfined says whether entries ran without confinement. Old logs do not say.
	Unconfined *bool `json:"unconfined,omitempty"`
	// Deadline is when work had to be handed in.
	Deadline time.Time `json:"deadline,omitzero"`
	// Assignment is the title of the gradebook's column.
	Assignment string `json:"assignment,omitempty"`
	// UnlimitedGrades lets the gradebook hold a grade above the assignment's maximum.
	UnlimitedGrades bool `json:"unlimited_grades,omitempty"`
	// Audit is the most games in which an entry is tested for ships that move. At 0 there is no such test.
	Audit int `json:"audit,omitempty"`
	Budget
	// Shard is the share of the schedule that this log is for.
	Shard   Shard         `json:"shard,omitzero"`
	Grading grade.Weights `json:"grading"`
	Source  Source        `json:"source"`
	Entries []Entry       `json:"entries"`
}

// A Budget records a limit on a tournament's time, and the games that it cost.
type Budget struct {
	Within Duration `json:"within,omitzero"`
	// Wanted is the games a pairing that were asked for, if time ran out.
	// Settings.Rounds is then the games a pairing that were played.
	Wanted int `json:"games_wanted,omitempty"`
	// Slow holds the entries that were too slow for Settings.Rounds games, each
	// with the games that it played against every opponent. At 0, there was no time to judge it.
	Slow map[string]int `json:"slow_entries,omitempty"`
}

// Settings holds the choices that shape the games.
type Settings struct {
	Seed      uint64   `json:"seed,string"` // JavaScript would round a number
	Rounds    int      `json:"games_per_pairing"`
	MoveTime  Duration `json:"move_time"`
	StartTime Duration `json:"start_time"`
	Scouting  bool     `json:"scouting"`
}

// Source says where the entries and settings came from, so that a run can be resumed by its folder alone.
type Source struct {
	Dir    string   `json:"dir,omitempty"`
	With   []string `json:"with,omitempty"`
	Roster string   `json:"roster,omitempty"`
	Config string   `json:"config,omitempty"`
	// Match marks a match, whose only players are those in With.
	Match bool `json:"match,omitempty"`
}

// A Duration is written as in "5s".
type Duration time.Duration

func (d Duration) String() string { return time.Duration(d).String() }

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < time.Millisecond || parsed > 24*time.Hour {
		return fmt.Errorf(`%.20q is not a time limit: give one from 1ms to 24h with its unit, such as 5s or 500ms`, text)
	}
	*d = Duration(parsed)
	return nil
}

// GameID identifies one of the log's games. It is the same in a shard, a merged
// log and a regraded copy, and differs once an entry has changed.
func (h Header) GameID(game Game) uint64 {
	first, second := h.Entries[game.Players[0]], h.Entries[game.Players[1]]
	// The seeds cover the tournament's seed, the names and the round. The codes
	// tell apart two tournaments that were given one seed.
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %d", game.Seeds, first.Fingerprint, second.Fingerprint, game.Codes))
	return binary.BigEndian.Uint64(sum[:])
}

// Identity is the same for copies of a log, regraded or resumed, and for no other log.
func (h Header) Identity() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d {%d %d} %q", h.Started.UnixNano(), h.Seed, h.Shard.Index, h.Shard.Count, h.Schedule().Players))
	return hex.EncodeToString(sum[:8])
}

// Validate returns an error unless the header describes a tournament that can be played.
func (h Header) Validate() error {
	schedule := h.Schedule()
	entries := len(schedule.Players)
	names := map[string]bool{}
	for _, entry := range h.Entries {
		names[entry.Name] = true
	}
	switch {
	case len(h.Entries) < 2:
		return fmt.Errorf("a tournament takes 2 entries or more, and this one has %d", len(h.Entries))
	case entries > MaxEntries:
		return fmt.Errorf("a tournament takes at most %s entries that play, and this one has %s: split the class into sections",
			draw.Grouped(MaxEntries), draw.Grouped(entries))
	case slices.ContainsFunc(h.Entries[entries:], Entry.Plays):
		return errors.New("an entry that plays comes after one that does not")
	case h.Rounds < 1 || h.Rounds > MaxGames || schedule.Len() > MaxGames:
		return fmt.Errorf("a tournament takes 1 to %d games in all, and this one has %d entries and %d games a pairing",
			MaxGames, entries, h.Rounds)
	case len(names) < len(h.Entries):
		return errors.New("two entries have the same name")
	}
	for name, rounds := range h.Slow {
		if rounds < 0 {
			return fmt.Errorf("%.40q cannot have played %d games a pairing", name, rounds)
		}
	}
	return nil
}

// A Difference is a setting that is not the same in two tournaments.
type Difference struct {
	// Setting is named as in tournament.toml.
	Setting, Has, Not string
}

func (d *Difference) Error() string { return fmt.Sprintf("%s %s, not %s", d.Setting, d.Has, d.Not) }

// Difference returns a setting in which s is not the same as other, or nil.
func (s Settings) Difference(other Settings) *Difference {
	for _, d := range []Difference{
		{"seed", fmt.Sprint(s.Seed), fmt.Sprint(other.Seed)},
		{"games", fmt.Sprint(s.Rounds), fmt.Sprint(other.Rounds)},
		{"move_time", s.MoveTime.String(), other.MoveTime.String()},
		{"start_time", s.StartTime.String(), other.StartTime.String()},
		{"scouting", fmt.Sprint(s.Scouting), fmt.Sprint(other.Scouting)},
	} {
		if d.Has != d.Not {
			return &d
		}
	}
	return nil
}

// Index returns the place of a name among the entries, or -1.
func (h Header) Index(name string) int {
	return slices.IndexFunc(h.Entries, func(e Entry) bool { return e.Name == name })
}
