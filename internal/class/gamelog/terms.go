package gamelog

import (
	"fmt"
	"time"

	"battleship/internal/class/grade"
)

// SettingsFileName is the name of the file that gives a new tournament its terms.
const SettingsFileName = "tournament.toml"

// Terms are all the settings of a tournament.
type Terms struct {
	Title   string    `json:"title,omitempty"`
	Started time.Time `json:"started"`
	Settings
	Rules grade.Rules `json:"rules,omitempty"`
	// Unconfined says whether entries run without confinement.
	Unconfined bool `json:"unconfined,omitempty"`
	// Deadline is when work had to be handed in.
	Deadline time.Time `json:"deadline,omitzero"`
	// Assignment is the title of the gradebook's column.
	Assignment string `json:"assignment,omitempty"`
	// UnlimitedGrades lets the gradebook hold a grade above the assignment's maximum.
	UnlimitedGrades bool `json:"unlimited_grades,omitempty"`
	// Audit is the most games in which an entry is tested for ships that move. At 0 there is no such test.
	Audit int `json:"audit,omitempty"`
	// Within is the settings file's limit on the time of each run, if it gave one.
	Within *Limit `json:"within,omitempty"`
	// Shard is the share of the schedule that is played here.
	Shard   Shard         `json:"shard,omitzero"`
	Grading grade.Weights `json:"grading"`
	Source  Source        `json:"source"`
}

// Settings holds the choices that shape the games.
type Settings struct {
	Seed      uint64   `json:"seed,string"` // JavaScript would round a number
	Rounds    int      `json:"games_per_pairing"`
	MoveTime  Duration `json:"move_time"`
	StartTime Duration `json:"start_time"`
	Scouting  bool     `json:"scouting"`
}

// Source says what a tournament was started from, as that was given. None of it is read again but Aliases.
type Source struct {
	Dir    string   `json:"dir,omitempty"`
	With   []string `json:"with,omitempty"`
	Roster string   `json:"roster,omitempty"`
	Config string   `json:"config,omitempty"`
	// Aliases is the whole path of the term's aliases, if the settings file gave one.
	Aliases string `json:"aliases,omitempty"`
	// Match marks a match, whose only players are those in With.
	Match bool `json:"match,omitempty"`
}

// A Difference is a setting that is not the same in two tournaments.
type Difference struct {
	// Setting is named as its flag is.
	Setting, Has, Not string
}

func (d *Difference) Error() string { return fmt.Sprintf("--%s %s, not %s", d.Setting, d.Has, d.Not) }

// Difference returns a setting that cannot change once a tournament has begun, and in which other differs. It may return nil.
func (t Terms) Difference(other Terms) *Difference {
	for _, d := range []Difference{
		{"seed", fmt.Sprint(t.Seed), fmt.Sprint(other.Seed)},
		{"move-time", t.MoveTime.String(), other.MoveTime.String()},
		{"start-time", t.StartTime.String(), other.StartTime.String()},
		{"scouting", fmt.Sprint(t.Scouting), fmt.Sprint(other.Scouting)},
		{"unconfined", fmt.Sprint(t.Unconfined), fmt.Sprint(other.Unconfined)},
		{"deadline", deadlineText(t.Deadline), deadlineText(other.Deadline)},
	} {
		if d.Has != d.Not {
			return &d
		}
	}
	return nil
}

func deadlineText(deadline time.Time) string {
	if deadline.IsZero() {
		return "none"
	}
	return deadline.UTC().Format(time.RFC3339)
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

// A Limit is a Duration, or 0 for no limit.
type Limit Duration

// MarshalText implements encoding.TextMarshaler.
func (l Limit) MarshalText() ([]byte, error) { return Duration(l).MarshalText() }

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *Limit) UnmarshalText(text []byte) error {
	if parsed, err := time.ParseDuration(string(text)); err == nil && parsed == 0 {
		*l = 0
		return nil
	}
	return (*Duration)(l).UnmarshalText(text)
}
