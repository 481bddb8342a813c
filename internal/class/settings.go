package class

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/intake"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

// MaxAudit is the most games in which an entry may be tested for ships that move.
const MaxAudit = 100_000

const (
	settingsVersion = 1
	maxSettingsSize = 64 << 10
)

// SettingsFile holds a tournament.toml, which an instructor keeps from week to
// week. A setting that it leaves out is zero, and a weight keeps its default.
type SettingsFile struct {
	Title      string
	Games      int
	MoveTime   gamelog.Duration
	StartTime  gamelog.Duration
	Scouting   bool
	Audit      *int
	Within     *gamelog.Limit
	Deadline   time.Time
	Assignment string
	RealNames  bool
	Languages  []source.Language
	// UnlimitedGrades lets the gradebook hold a grade above the maximum.
	UnlimitedGrades bool
	// Roster and Aliases are paths, which the file gives from its own folder.
	Roster, Aliases string
	Grading         grade.Weights
}

// document is the file as it is written. Times are strings so that a bare 5
// is refused rather than read as nanoseconds.
type document struct {
	Version         int           `toml:"version"`
	Title           string        `toml:"title"`
	Games           *int          `toml:"games"`
	MoveTime        string        `toml:"move_time"`
	StartTime       string        `toml:"start_time"`
	Scouting        bool          `toml:"scouting"`
	Audit           *int          `toml:"audit"`
	Within          any           `toml:"within"`   // text, or 0
	Deadline        any           `toml:"deadline"` // text, or one of TOML's own kinds of time
	Assignment      string        `toml:"assignment"`
	RealNames       bool          `toml:"real_names"`
	Languages       []string      `toml:"languages"`
	UnlimitedGrades bool          `toml:"unlimited_grades"`
	Roster          string        `toml:"roster"`
	Aliases         string        `toml:"aliases"`
	Grading         grade.Weights `toml:"grading"`
}

// ReadSettingsFile reads a settings file.
func ReadSettingsFile(path string) (SettingsFile, error) {
	text, err := textfile.Read(path, maxSettingsSize)
	if err != nil {
		return SettingsFile{}, err
	}
	doc := document{Grading: grade.DefaultWeights()}
	format := textfile.TOMLFormat{
		Version: settingsVersion,
		Keys: "title, games, move_time, start_time, scouting, audit, within, deadline, assignment, unlimited_grades, real_names, languages, roster and aliases, " +
			"and under [grading] " + grade.Keys,
		Examples: `games = 100, wins = 32.5, move_time = "5s", languages = ["fortran"] or scouting = true`,
	}
	if err := textfile.DecodeTOML(format, text, &doc); err != nil {
		return SettingsFile{}, fmt.Errorf("%s: %w", path, err)
	}
	settings, err := doc.settings()
	if err != nil {
		return SettingsFile{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, named := range []*string{&settings.Roster, &settings.Aliases} {
		if *named != "" && !filepath.IsAbs(*named) {
			*named = filepath.Join(filepath.Dir(path), *named)
		}
	}
	return settings, nil
}

func (d document) settings() (SettingsFile, error) {
	s := SettingsFile{
		Title: d.Title, Scouting: d.Scouting, Audit: d.Audit, Assignment: d.Assignment, RealNames: d.RealNames,
		Roster: d.Roster, Aliases: d.Aliases, UnlimitedGrades: d.UnlimitedGrades, Grading: d.Grading,
	}
	for _, name := range d.Languages {
		language, known := source.LanguageNamed(name)
		if !known {
			return s, fmt.Errorf("languages has %.40q: choose from %s", name, source.NamesOf(source.Languages()))
		}
		if !slices.ContainsFunc(s.Languages, func(l source.Language) bool { return l.Name == language.Name }) {
			s.Languages = append(s.Languages, language)
		}
	}
	if d.Games != nil {
		s.Games = *d.Games
		if s.Games < 1 {
			return s, fmt.Errorf("games is %d: give 1 or more", s.Games)
		}
	}
	if d.Audit != nil && (*d.Audit < 0 || *d.Audit > MaxAudit) {
		return s, fmt.Errorf("audit is %d: give a number of games from 0 to %d", *d.Audit, MaxAudit)
	}
	for limit, text := range map[*gamelog.Duration]string{&s.MoveTime: d.MoveTime, &s.StartTime: d.StartTime} {
		if text == "" {
			continue
		}
		if err := limit.UnmarshalText([]byte(text)); err != nil {
			return s, err
		}
	}
	if d.Within != nil && d.Within != "" {
		s.Within = new(gamelog.Limit)
		if err := s.Within.UnmarshalText(fmt.Append(nil, d.Within)); err != nil {
			return s, err
		}
	}
	if zoned, ok := d.Deadline.(time.Time); ok {
		s.Deadline = zoned
	} else if d.Deadline != nil && d.Deadline != "" {
		var err error
		if s.Deadline, err = intake.ParseDeadline(fmt.Sprint(d.Deadline)); err != nil {
			return s, err
		}
	}
	return s, d.Grading.Validate()
}
