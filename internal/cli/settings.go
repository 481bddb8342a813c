package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/builtin"
)

// builtinFieldGames keeps the tournament with no DIR well under a minute.
const builtinFieldGames = 50

func builtinField() []string {
	field := []string{builtin.Default().String(), "greedy/uniform", "hunt/edge", "hunt/uniform", "random/uniform"}
	for i, player := range field {
		field[i] = builtin.Prefix + player
	}
	return slices.Compact(field)
}

func addOutFlag(cmd *cobra.Command, out *string, otherwise string) {
	cmd.Flags().StringVar(out, "out", "", "write the results to folder `OUT` (default: "+otherwise+")")
}

func addConfigFlag(cmd *cobra.Command, config *string) {
	cmd.Flags().StringVar(config, "config", "", "take settings from this `FILE`, a "+class.SettingsFileName)
}

// header settles a tournament's terms. Flags come first, then the tournament
// being resumed, then tournament.toml. Only the file's title and weights can
// change a tournament that has begun.
func (f *tournamentFlags) header(cmd *cobra.Command, earlier *gamelog.Header) (gamelog.Header, error) {
	h := gamelog.Header{Source: f.source, Grading: grade.DefaultWeights(), Rules: grade.CurrentRules}
	if earlier != nil {
		h = *earlier
		h.Source.Dir, h.Source.Roster = cmp.Or(f.source.Dir, h.Source.Dir), cmp.Or(f.source.Roster, h.Source.Roster)
		h.Source.Config = cmp.Or(f.source.Config, h.Source.Config)
		if len(f.source.With) > 0 {
			h.Source.With = f.source.With
		}
	}
	var file class.SettingsFile
	if path := settingsPath(h.Source); path != "" {
		var err error
		if file, err = class.ReadSettingsFile(path); err != nil {
			return h, err
		}
		h.Title, h.Grading, h.Source.Roster = file.Title, file.Grading, cmp.Or(h.Source.Roster, file.Roster)
	}
	flagged := gamelog.Settings{
		Seed: f.seed.value(), Rounds: f.games, Scouting: f.scouting,
		MoveTime: gamelog.Duration(f.runner.MoveTime), StartTime: gamelog.Duration(f.runner.StartTime),
	}
	if earlier == nil {
		if f.shard != (gamelog.Shard{}) && !f.seed.given {
			return h, errors.New("shards must agree on the games: give them all the same --seed N")
		}
		h.Settings = gamelog.Settings{
			Seed: flagged.Seed, Rounds: cmp.Or(file.Games, defaultGames), Scouting: file.Scouting,
			MoveTime: cmp.Or(file.MoveTime, flagged.MoveTime), StartTime: cmp.Or(file.StartTime, flagged.StartTime),
		}
		if h.Source.Dir == "" {
			h.Rounds = cmp.Or(file.Games, builtinFieldGames)
		}
	}
	override(cmd, "seed", &h.Seed, flagged.Seed)
	override(cmd, "games", &h.Rounds, flagged.Rounds)
	override(cmd, "scouting", &h.Scouting, flagged.Scouting)
	override(cmd, "move-time", &h.MoveTime, flagged.MoveTime)
	override(cmd, "start-time", &h.StartTime, flagged.StartTime)
	override(cmd, "shard", &h.Shard, f.shard)
	f.runner.MoveTime, f.runner.StartTime = time.Duration(h.MoveTime), time.Duration(h.StartTime)
	return h, nil
}

func override[T any](cmd *cobra.Command, flag string, term *T, value T) {
	if cmd.Flags().Changed(flag) {
		*term = value
	}
}

func settingsPath(source gamelog.Source) string {
	if source.Config != "" || source.Dir == "" {
		return source.Config
	}
	path := filepath.Join(source.Dir, class.SettingsFileName)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// gather finds the entries, passing over the results folder, and says what it noticed.
func gather(cmd *cobra.Command, source gamelog.Source, out string) ([]entry.Entry, error) {
	var (
		entries []entry.Entry
		notes   []string
		err     error
	)
	if source.Dir == "" {
		entries, err = parsePlayers(builtinField())
	} else {
		entries, notes, err = entry.Find(source.Dir, out, source.Roster, source.Config)
	}
	if err != nil {
		return nil, err
	}
	remark(cmd, notes...)
	if source.Roster != "" {
		students, err := roster.Read(source.Roster)
		if err != nil {
			return nil, err
		}
		entries, notes = entry.WithNoShows(entries, students)
		remark(cmd, notes...)
	}
	guests, err := parsePlayers(source.With)
	if err != nil {
		return nil, err
	}
	entries = append(entries, guests...)
	remark(cmd, entry.Distinct(entries)...)
	if len(entries) < 2 {
		return nil, errors.New("a tournament needs two entries or more: put them in " + source.Dir + ", or add one as in --with builtin:hunt")
	}
	return entries, nil
}

// shellWord quotes text, if it needs it, for a command that the user may paste.
func shellWord(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != filepath.Separator && !strings.ContainsRune("-_./:", r)
	}
	if !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
