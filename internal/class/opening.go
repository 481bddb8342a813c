package class

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/record"
	"battleship/internal/entry"
	"battleship/internal/entry/builtin"
)

// An opening is a download that has been read, and the week that it would begin.
type opening struct {
	terms gamelog.Terms
	class *intake.Class
	// programs is in the order of the schedule.
	programs []intake.Program
	digest   string
}

// builtinField plays when there is no download.
func builtinField() []string {
	field := []string{builtin.Default().String(), "greedy/uniform", "hunt/edge", "hunt/uniform", "random/uniform"}
	for i, player := range field {
		field[i] = builtin.Prefix + player
	}
	return field
}

// takeIn reads the settings, the roster and the download, for a week that will be kept in dir.
// If it refuses entries that it could read, the opening has their class.
func (o Options) takeIn(dir string, dryRun bool) (opening, error) {
	terms, file, err := o.newTerms()
	if err != nil {
		return opening{}, err
	}
	options := intake.Options{
		Download: terms.Source.Dir, Roster: terms.Source.Roster, Deadline: terms.Deadline,
		Except: []string{terms.Source.Config}, Languages: file.Languages, RealNames: file.RealNames, AliasFile: file.Aliases, Out: dir, DryRun: dryRun,
	}
	if options.Guests, err = guestsOf(terms.Source); err != nil {
		return opening{}, err
	}
	class, err := intake.Read(options)
	if err != nil {
		return opening{}, err
	}
	open := opening{terms: terms, class: class, digest: o.digestOf(terms, class)}
	if terms.Shard != (gamelog.Shard{}) && o.Seed == nil {
		open.terms.Seed = seedOf(class.Programs)
	}
	open.programs = scheduleOrder(class, open.terms.Seed)
	if found := len(class.Records); found < 2 && class.Refusal == nil {
		remarks := slices.Concat([]string{""}, class.Warnings, class.Notes)
		return open, fmt.Errorf("a tournament needs two entries or more, and %s gave %d%s\nPut the entries there, or add one as in --with builtin:hunt",
			terms.Source.Dir, found, strings.Join(remarks, "\n"))
	}
	_, err = record.NewWeek(open.events()...)
	return open, errors.Join(class.Refusal, err)
}

func guestsOf(source gamelog.Source) (guests []entry.Entry, err error) {
	players := source.With
	if source.Dir == "" && !source.Match {
		players = append(builtinField(), players...)
	}
	for _, player := range players {
		guest, err := entry.Parse(player)
		if err != nil {
			return nil, err
		}
		guests = append(guests, guest)
	}
	return guests, nil
}

// digestOf is the same whenever the same command is given the same files.
func (o Options) digestOf(terms gamelog.Terms, class *intake.Class) string {
	terms.Started = time.Time{}
	if o.Seed == nil {
		terms.Seed = 0
	}
	text, _ := json.Marshal(opening{terms: terms, class: class, programs: class.Programs}.events()) // it holds only text, times and numbers
	return record.Hash(text)
}

// events returns the start of the record. Late work comes in an event of its own, so
// that the numbers of its games, which may never be played, come after all the others.
func (o opening) events() []record.Event {
	first := record.Event{Digest: o.digest, Terms: &o.terms, Submissions: o.class.Records}
	if o.class.Roster != nil {
		first.Roster = o.class.Roster.Text
	}
	var late record.Event
	for _, p := range o.programs {
		if p.Kind == record.LateWork {
			late.Programs = append(late.Programs, p.Program)
		} else {
			first.Programs = append(first.Programs, p.Program)
		}
	}
	if late.Programs == nil {
		return []record.Event{first}
	}
	return []record.Event{first, late}
}

// keepIn stores the work and then the record, from which on the download is not needed.
func (o opening) keepIn(folder *record.Folder) (store *record.Store, err error) {
	o.programs = slices.Clone(o.programs)
	for i, p := range o.programs {
		if o.programs[i].Program, err = folder.KeepProgram(p.Program, p.Entry); err != nil {
			return nil, err
		}
	}
	if err := o.class.KeepAttempts(folder); err != nil {
		return nil, err
	}
	return folder.Begin(o.events()...)
}

// seedOf returns a seed on which all shards agree. No student can work it out without the whole class's files.
func seedOf(programs []intake.Program) uint64 {
	var fingerprints []string
	for _, p := range programs {
		fingerprints = append(fingerprints, p.Fingerprint)
	}
	slices.Sort(fingerprints)
	sum := sha256.Sum256(fmt.Appendf(nil, "seed %q", fingerprints))
	return binary.BigEndian.Uint64(sum[:])
}

// scheduleOrder shuffles the programs of a class that has aliases. Game numbers are public and follow from
// the order, which must not tell whose an alias is. The seed is not public, and all shards share it.
func scheduleOrder(class *intake.Class, seed uint64) []intake.Program {
	if !slices.ContainsFunc(class.Records, func(s record.Submission) bool { return s.Alias != "" }) {
		return class.Programs
	}
	key := func(p intake.Program) []byte {
		sum := sha256.Sum256(fmt.Appendf(nil, "order %d %q", seed, p.Name))
		return sum[:]
	}
	return slices.SortedFunc(slices.Values(class.Programs), func(a, b intake.Program) int { return bytes.Compare(key(a), key(b)) })
}
