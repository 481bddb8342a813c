package class

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/intake"
	"battleship/internal/entry"
	"battleship/internal/entry/builtin"
)

// builtinField plays when there is no download.
func builtinField() []string {
	field := []string{builtin.Default().String(), "greedy/uniform", "hunt/edge", "hunt/uniform", "random/uniform"}
	for i, player := range field {
		field[i] = builtin.Prefix + player
	}
	return field
}

// read finds the entries. The results folder out is no part of the download.
func (p plan) read(out string, dryRun bool) (*intake.Class, error) {
	source := p.header.Source
	players := source.With
	if source.Dir == "" && !source.Match {
		players = append(builtinField(), players...)
	}
	guests := make([]entry.Entry, len(players))
	for i, player := range players {
		var err error
		if guests[i], err = entry.Parse(player); err != nil {
			return nil, err
		}
	}
	return intake.Read(intake.Options{
		Download: source.Dir, Roster: source.Roster, Guests: guests, Except: []string{source.Config, p.file.Aliases},
		Deadline: p.header.Deadline, LateWorkPlays: p.header.Grading.LatePenalty > 0,
		RealNames: p.file.RealNames, AliasFile: p.file.Aliases, Out: out, DryRun: dryRun,
		Version1: p.header.Rules == grade.FirstRules,
	})
}

// DryRun says who would be matched to which files. It builds, plays and stores nothing.
func DryRun(o Options) (string, error) {
	var earlier *gamelog.Header
	if o.Resume || o.ReplayChanged {
		o.findEarlier()
		log, err := gamelog.Open(o.Out)
		if err != nil {
			return "", fmt.Errorf("cannot resume: %w", err)
		}
		log.Close()
		earlier = &log.Header
	}
	p, err := o.plan(earlier)
	if err != nil {
		return "", err
	}
	class, err := p.read(o.Out, true)
	if err != nil {
		return "", err
	}
	return class.DryRun(), nil
}

// newBuild puts a class's entries in the order of the schedule.
func newBuild(class *intake.Class, seed uint64, earlier *gamelog.Header) (b Build) {
	for _, i := range scheduleOrder(class.Records, seed, earlier) {
		record := class.Records[i]
		if earlier != nil && earlier.Rules == grade.FirstRules {
			// Such a log names no students, and naming them could change its grades.
			record = gamelog.Entry{Name: record.Name, Fingerprint: record.Fingerprint}
		} else if earlier != nil && record.Alias != "" {
			// The run may be resumed on a machine that has other aliases.
			if place := earlier.Index(record.Name); place >= 0 {
				record.Alias = cmp.Or(earlier.Entries[place].Alias, record.Alias)
			}
		}
		b.entries, b.records = append(b.entries, class.Entries[i]), append(b.records, record)
	}
	return b
}

// scheduleOrder returns the places of the records in the order in which they go into the schedule.
func scheduleOrder(records []gamelog.Entry, seed uint64, earlier *gamelog.Header) []int {
	order := make([]int, len(records))
	for i := range order {
		order[i] = i
	}
	switch {
	case earlier != nil && len(earlier.Entries) == len(records) &&
		!slices.ContainsFunc(records, func(e gamelog.Entry) bool { return earlier.Index(e.Name) < 0 }):
		// The games keep their numbers.
		slices.SortFunc(order, func(a, b int) int { return earlier.Index(records[a].Name) - earlier.Index(records[b].Name) })
	case slices.ContainsFunc(records, func(e gamelog.Entry) bool { return e.Alias != "" }):
		// Game numbers are public and follow from the order, which must not tell
		// whose an alias is. The seed is not public, and all shards share it.
		key := func(i int) []byte {
			sum := sha256.Sum256(fmt.Appendf(nil, "order %d %q", seed, records[i].Name))
			return sum[:]
		}
		slices.SortFunc(order, func(a, b int) int { return bytes.Compare(key(a), key(b)) })
	}
	return order
}
