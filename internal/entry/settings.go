package entry

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"battleship/internal/entry/answer"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

const (
	settingsFile    = player.SettingsFile
	settingsVersion = 1
)

// settings is an entry.toml.
type settings struct {
	Version     int    `toml:"version"`
	Name        string `toml:"name"`
	Build       string `toml:"build"`
	Run         string `toml:"run"`
	Answer      string `toml:"answer"`
	SpacedInput bool   `toml:"spaced_input"`

	pattern *answer.Pattern // Answer, compiled
}

// withSettingsAtTop returns the folder that holds entry.toml and all the sources,
// if there is one, as when a README lies outside it. Otherwise it returns all the files.
func withSettingsAtTop(files source.Bundle) source.Bundle {
	if _, atTop := files.Find(settingsFile); atTop {
		return files
	}
	for _, file := range files {
		dir, name := path.Split(file.Name)
		if strings.EqualFold(name, settingsFile) && !slices.ContainsFunc(files, func(other source.File) bool {
			_, isSource := source.LanguageOf(other.Name)
			return isSource && !strings.HasPrefix(other.Name, dir)
		}) {
			return files.Within(dir)
		}
	}
	return files
}

// hasOwnCommands reports whether the files' settings say how to run them. Those commands may want an archive as it is.
func hasOwnCommands(files source.Bundle) bool {
	s, err := readSettings(files)
	return err == nil && s.Run != ""
}

// recipe returns the commands that the settings give, or else the usual ones for the files.
func (s settings) recipe(files source.Bundle) (source.Recipe, error) {
	if s.Run == "" {
		return source.Plan(files)
	}
	recipe := source.Recipe{Files: source.Tidy(files), Run: sandbox.CommandWords(s.Run)}
	if s.Build != "" {
		recipe.Builds = [][]string{sandbox.CommandWords(s.Build)}
	}
	return recipe, nil
}

func readSettings(files source.Bundle) (settings, error) {
	file, ok := files.Find(settingsFile)
	if !ok {
		if file, misnamed := files.Find(settingsFile + ".txt"); misnamed {
			return settings{}, fmt.Errorf("%s has one extension too many: rename it %s", file.Name, settingsFile)
		}
		return settings{}, nil
	}
	s, err := parseSettings(file.Data)
	if err != nil {
		return settings{}, fmt.Errorf("%s: %w", settingsFile, err)
	}
	return s, nil
}

func parseSettings(data []byte) (s settings, err error) {
	const largest = 64 << 10
	if len(data) > largest {
		return s, errors.New("it is larger than 64 KiB")
	}
	format := textfile.TOMLFormat{
		Version:  settingsVersion,
		Keys:     "name, build, run, answer, spaced_input and version",
		Examples: `name = "text", answer = 'pattern' in single quotes, or spaced_input = true`,
	}
	if err := textfile.DecodeTOML(format, textfile.Decode(data), &s); err != nil {
		return s, err
	}
	if s.Build != "" && s.Run == "" {
		return s, errors.New(`build is set and run is not: add the command that starts what is built, such as run = "./bot"`)
	}
	for _, setting := range [][2]string{{"build", s.Build}, {"run", s.Run}} {
		if _, err := sandbox.SplitWords(setting[1]); setting[1] != "" && err != nil {
			return s, fmt.Errorf("%s: %w", setting[0], err)
		}
	}
	if s.Answer != "" {
		if s.pattern, err = answer.NewPattern(s.Answer); err != nil {
			return s, fmt.Errorf("answer is not a usable regular expression: %w", err)
		}
	}
	return s, nil
}
