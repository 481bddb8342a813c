package class

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/entry"
	"battleship/internal/entry/builtin"
)

// ErrTooFew marks a tournament with nobody to play against.
var ErrTooFew = errors.New("a tournament needs two entries or more")

// A tournament is the settings and the entries of one run, before anything is built.
type tournament struct {
	plan
	class *intake.Class
	// entries has the files or the command of each of the header's Entries.
	entries []entry.Entry
	// earlier is the tournament that is resumed, or nil.
	earlier *earlierRun
}

// takeIn settles the settings and finds the entries, for a run that will be stored in dir.
func takeIn(o Options, dir string, earlier *gamelog.Header, observer Observer) (tournament, error) {
	p, err := o.plan(earlier)
	if err != nil {
		return tournament{}, err
	}
	class, err := p.read(dir, earlier, false)
	if err != nil {
		return tournament{}, err
	}
	t, err := p.enter(class, earlier)
	if err != nil {
		return t, err
	}
	observer.Remark(class.Warnings...)
	if o.Accept == nil { // the tournament itself has given the notes on the download
		observer.Remark(class.Notes...)
	}
	if earlier != nil && earlier.Grading != t.header.Grading {
		observer.Remark(fmt.Sprintf("The weights in %s replace those that these results had.", settingsPath(t.header.Source)))
	}
	return t, observer.Entered(dir, t.header)
}

// builtinField plays when there is no download.
func builtinField() []string {
	field := []string{builtin.Default().String(), "greedy/uniform", "hunt/edge", "hunt/uniform", "random/uniform"}
	for i, player := range field {
		field[i] = builtin.Prefix + player
	}
	return field
}

// read finds the entries. The results folder out is no part of the download.
func (p plan) read(out string, earlier *gamelog.Header, dryRun bool) (*intake.Class, error) {
	source := p.header.Source
	players := source.With
	if source.Dir == "" && !source.Match {
		players = append(builtinField(), players...)
	}
	options := intake.Options{
		Download:      source.Dir,
		Roster:        source.Roster,
		Except:        []string{source.Config, p.file.Aliases},
		Deadline:      p.header.Deadline,
		LateWorkPlays: p.header.Grading.LatePenalty > 0,
		RealNames:     p.file.RealNames,
		AliasFile:     p.file.Aliases,
		Out:           out,
		Accept:        p.options.Accept,
		DryRun:        dryRun,
	}
	for _, player := range players {
		guest, err := entry.Parse(player)
		if err != nil {
			return nil, explainMissing(err, earlier)
		}
		options.Guests = append(options.Guests, guest)
	}
	class, err := readAsRules(p.header.Rules, options)
	return class, explainMissing(err, earlier)
}

func explainMissing(err error, earlier *gamelog.Header) error {
	if earlier == nil || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return fmt.Errorf("%w\nThe log has paths as they were first given: run this from the same working folder as the tournament", err)
}

// enter puts a class's entries in the header, and refuses those that cannot make this tournament.
func (p plan) enter(class *intake.Class, earlier *gamelog.Header) (tournament, error) {
	t := tournament{plan: p, class: class}
	if found := len(class.Entries); found < 2 {
		remarks := slices.Concat([]string{""}, class.Warnings, class.Notes)
		return t, fmt.Errorf("%w, and %s gave %d%s", ErrTooFew, p.header.Source.Dir, found, strings.Join(remarks, "\n"))
	}
	records := class.Records
	if p.header.Shard != (gamelog.Shard{}) && p.options.Seed == nil && earlier == nil {
		t.header.Seed = seedOf(records)
	}
	t.header.Entries = nil
	for _, i := range scheduleOrder(records, t.header.Seed, earlier) {
		t.entries = append(t.entries, class.Entries[i])
		t.header.Entries = append(t.header.Entries, records[i])
	}
	if err := t.header.Validate(); err != nil || earlier == nil {
		return t, err
	}
	return t.resuming(*earlier)
}

func isBuiltIn(e entry.Entry) bool { return strings.HasPrefix(e.Source, builtin.Prefix) }

// seedOf returns a seed on which all shards agree. No student can work it out without the whole class's files.
func seedOf(records []gamelog.Entry) uint64 {
	var fingerprints []string
	for _, record := range records {
		fingerprints = append(fingerprints, record.Fingerprint)
	}
	slices.Sort(fingerprints)
	sum := sha256.Sum256(fmt.Appendf(nil, "seed %q", fingerprints))
	return binary.BigEndian.Uint64(sum[:])
}

// scheduleOrder returns the places of the records in the order in which they go into the header.
func scheduleOrder(records []gamelog.Entry, seed uint64, earlier *gamelog.Header) []int {
	var playing, others []int
	var players gamelog.Header
	for i, record := range records {
		if record.Plays() {
			playing = append(playing, i)
			players.Entries = append(players.Entries, record)
		} else {
			others = append(others, i)
		}
	}
	if earlier != nil && len(players.Changes(*earlier)) == 0 {
		// The games keep their numbers.
		var order []int
		for _, place := range players.Places(*earlier)[:len(playing)] {
			order = append(order, playing[place])
		}
		return append(order, others...)
	}
	if slices.ContainsFunc(records, func(e gamelog.Entry) bool { return e.Alias != "" }) {
		// Game numbers are public and follow from the order, which must not tell
		// whose an alias is. The seed is not public, and all shards share it.
		key := func(i int) []byte {
			sum := sha256.Sum256(fmt.Appendf(nil, "order %d %q", seed, records[i].Name))
			return sum[:]
		}
		byKey := func(a, b int) int { return bytes.Compare(key(a), key(b)) }
		slices.SortFunc(playing, byKey)
		slices.SortFunc(others, byKey)
	}
	return append(playing, others...)
}
