package standings

import (
	"fmt"
	"slices"

	"battleship/referee"
)

// A Remark tells the instructor what was noticed or decided about some entries.
type Remark struct {
	// Text is a lower-case clause.
	Text    string
	Entries []string
}

// Remarks gives each remark once. The copies come first, with one remark for each set of them.
func (t Table) Remarks() []Remark {
	var copies, others remarkList
	for _, row := range t.Rows {
		if row.isCopy() {
			// The copies of one program have the same names among them, so the least name stands for the set.
			copies.add(min(row.Entry, slices.Min(row.SameAs)), "these are the same program", row.Entry)
		}
		for _, text := range row.ownRemarks() {
			others.add(text, text, row.Entry)
		}
	}
	return append(copies.remarks, others.remarks...)
}

// A remarkList gathers entries under their remarks, in the order in which the remarks are first made.
type remarkList struct {
	remarks []Remark
	places  map[string]int
}

func (l *remarkList) add(key, text, entry string) {
	if l.places == nil {
		l.places = map[string]int{}
	}
	if _, known := l.places[key]; !known {
		l.places[key] = len(l.remarks)
		l.remarks = append(l.remarks, Remark{Text: text})
	}
	remark := &l.remarks[l.places[key]]
	remark.Entries = append(remark.Entries, entry)
}

func (r Row) isCopy() bool { return len(r.SameAs) > 0 && !r.Starter }

// Remarks tells the instructor what was noticed or decided about an entry, each in a lower-case clause.
func (r Row) Remarks() []string {
	if !r.isCopy() {
		return r.ownRemarks()
	}
	// The lineup names only the first copies of a large set, so their number is not known here.
	others := r.SameAs
	if len(others) > maxNamed {
		others = append(slices.Clone(others[:maxNamed]), "others")
	}
	return slices.Insert(r.ownRemarks(), 0, "it is the same program as "+listed(others))
}

// ownRemarks returns the remarks that name no other entry.
func (r Row) ownRemarks() []string {
	var remarks []string
	if r.Starter {
		remarks = append(remarks, "handed in as the unchanged starter")
	}
	if r.Late && !r.Made(referee.NoShow) { // that fault's reason says so
		remarks = append(remarks, "it was handed in late")
	}
	return append(remarks, r.notes()...)
}

// notes returns the remarks that have no column of their own.
func (r Row) notes() []string {
	var notes []string
	for _, student := range r.Students {
		switch {
		case student.note() == "":
		case len(r.Students) == 1:
			notes = append(notes, student.note())
		default:
			notes = append(notes, fmt.Sprintf("%s is %s", student.Name, student.note()))
		}
	}
	if r.Accepted != "" {
		notes = append(notes, fmt.Sprintf("the instructor accepted this work (%s)", r.Accepted))
	}
	return append(notes, r.Notes...)
}
