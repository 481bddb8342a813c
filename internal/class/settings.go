package class

import (
	"fmt"
	"path/filepath"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/textfile"
)

// This file reads tournament.toml, in which an instructor keeps a
// class's terms and the weights of its grades.

// SettingsFileName is the name that is looked for in a class folder.
const SettingsFileName = "tournament.toml"

const (
	version     = 1
	largestFile = 64 << 10
	maxPoints   = 1e6
)

// SettingsFile holds a tournament.toml. A term that it leaves out is zero, and a
// weight that it leaves out keeps its default.
type SettingsFile struct {
	Title     string
	Games     int
	MoveTime  gamelog.Duration
	StartTime gamelog.Duration
	Scouting  bool
	// Roster is a path, which the file gives from its own folder.
	Roster  string
	Grading grade.Weights
}

// document is the file as it is written. Times are strings so that a bare 5
// is refused rather than read as nanoseconds.
type document struct {
	Version   int           `toml:"version"`
	Title     string        `toml:"title"`
	Games     *int          `toml:"games"`
	MoveTime  string        `toml:"move_time"`
	StartTime string        `toml:"start_time"`
	Scouting  bool          `toml:"scouting"`
	Roster    string        `toml:"roster"`
	Grading   grade.Weights `toml:"grading"`
}

// ReadSettingsFile reads a settings file.
func ReadSettingsFile(path string) (SettingsFile, error) {
	text, err := textfile.Read(path, largestFile)
	if err != nil {
		return SettingsFile{}, err
	}
	doc := document{Grading: grade.DefaultWeights()}
	format := textfile.TOMLFormat{
		Version: version,
		Keys: "title, games, move_time, start_time, scouting and roster, " +
			"and under [grading] base, runs, correct, wins, winner_bonus and no_show_penalty",
		Examples: `games = 100, wins = 32.5, move_time = "5s" or scouting = true`,
	}
	if err := textfile.DecodeTOML(format, text, &doc); err != nil {
		return SettingsFile{}, fmt.Errorf("%s: %w", path, err)
	}
	settings, err := doc.settings()
	if err != nil {
		return SettingsFile{}, fmt.Errorf("%s: %w", path, err)
	}
	if settings.Roster != "" && !filepath.IsAbs(settings.Roster) {
		settings.Roster = filepath.Join(filepath.Dir(path), settings.Roster)
	}
	return settings, nil
}

func (d document) settings() (SettingsFile, error) {
	s := SettingsFile{Title: d.Title, Scouting: d.Scouting, Roster: d.Roster, Grading: d.Grading}
	if d.Games != nil {
		if s.Games = *d.Games; s.Games < 1 {
			return s, fmt.Errorf("games is %d: give 1 or more", s.Games)
		}
	}
	for limit, text := range map[*gamelog.Duration]string{&s.MoveTime: d.MoveTime, &s.StartTime: d.StartTime} {
		if text == "" {
			continue
		}
		if err := limit.UnmarshalText([]byte(text)); err != nil {
			return s, err
		}
	}
	w := d.Grading
	for _, points := range []float64{w.Base, w.Runs, w.Correct, w.Wins, w.WinnerBonus, w.NoShowPenalty} {
		if valid := points >= 0 && points <= maxPoints; !valid {
			return s, fmt.Errorf("[grading] has a weight of %g: give points from 0 to %.0f, for the penalty too", points, maxPoints)
		}
	}
	return s, nil
}
