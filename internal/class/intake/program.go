package intake

import (
	"os"
	"slices"
	"strings"

	"battleship/internal/class/copies"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/entry"
	"battleship/internal/entry/builtin"
)

// A Program is one that a week has yet to store, with its files.
type Program struct {
	record.Program
	Entry entry.Entry
}

// NewProgram returns what the record keeps of an entry, apart from whose it is.
func NewProgram(e entry.Entry, kind record.Kind) Program {
	work := copies.Read(e.Files())
	p := record.Program{Name: e.Name, Fingerprint: e.Fingerprint(), Kind: kind, Command: e.Command(), Shape: work.Shape, Starter: work.Starter}
	if p.Command != "" && !strings.HasPrefix(p.Command, builtin.Prefix) {
		p.Dir, _ = os.Getwd() // without a working folder, the command fails by itself
	}
	if e.Foul != nil {
		p.Fault = gamelog.NewFault(e.Foul, 0, "")
	}
	// The stored copy no longer shows what was left out of it.
	if note := e.LeftOutNote(); note != "" {
		p.Notes = []string{note}
	}
	if work.Packed {
		p.Notes = append(p.Notes, copies.PackedNote)
	}
	return Program{p, e}
}

// programsOf returns the programs of the rulings: first those that came in time, and then the late ones.
func programsOf(rulings []ruling) []Program {
	var inTime, late []Program
	taken := record.NameSet{}
	for place, r := range rulings {
		if r.plays() {
			p := programOf(r.opened, record.HandedIn, place)
			p.Name = taken.Take(r.entry.Name)
			p.Late = r.late
			if r.guest {
				p.Notes = only(p.Notes, func(note string) bool { return note != copies.PackedNote })
			}
			inTime = append(inTime, p)
		}
	}
	for place, r := range rulings {
		if r.lateWork != nil {
			p := programOf(*r.lateWork, record.LateWork, place)
			p.Late = true
			p.Notes = slices.Concat(p.Notes, r.lateWork.attempt.notes)
			p.Name = taken.Take(r.entry.Name)
			late = append(late, p)
		}
	}
	// Where fewer than two students can meet, the others must be their opponents.
	isStudents := func(p Program) bool { return len(rulings[p.Submission].students) > 0 }
	allAreCandidates := len(only(inTime, isStudents)) < 2
	for i, p := range inTime {
		inTime[i].Candidate = allAreCandidates || isStudents(p)
	}
	return append(inTime, late...)
}

func programOf(v opened, kind record.Kind, place int) Program {
	p := NewProgram(v.entry, kind)
	p.Submission = place
	p.Submitted = v.attempt.arrival.at
	return p
}
