package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/internal/entry/check"
)

const (
	// evidenceBytes is the room that the instructor's page has for what faulty entries printed.
	evidenceBytes = 400 << 10
	// faultExamples is how many games it replays for each kind of fault of each entry.
	faultExamples = 3
)

// A page is what report.html or public.html shows. The public page is made
// from the public table and from games with no fault, so that no slip in a
// template can give away more.
type page struct {
	standings.Table
	// Private is set on the instructor's page.
	Private bool
	Season  *standings.Season
	Entries []entryPage
	Data    pageData
}

// An entryPage is the part of a page that is about one entry.
type entryPage struct {
	standings.Row
	// Standing is "★ Winner", "Leading so far", "Place 3 of 30" or "No games".
	Standing string
	Faults   []faultSection
}

// PartnersDiffer reports whether the entry's students need a sum each.
func (e entryPage) PartnersDiffer() bool {
	return len(e.Students) > 1 && slices.ContainsFunc(e.Students, func(s standings.StudentGrade) bool { return s.Override != nil })
}

// A faultSection is one kind of fault that an entry made.
type faultSection struct {
	standings.FaultCount
	Hints []string
	// Games holds those that the page can replay.
	Games []faultyGame
}

// pageData is what a page's script reads. That of public.html is a stored format, which ReadPublic opens.
type pageData struct {
	Format  string    `json:"format,omitempty"`
	Version int       `json:"version,omitempty"`
	Started time.Time `json:"started"`
	// Entries is in the order of the standings.
	Entries []entryData `json:"entries,omitempty"`
	Games   []replay    `json:"games"`
}

type entryData struct {
	Name    string            `json:"name"`
	Against []standings.Score `json:"against"`
}

func (r *Report) newPage(table standings.Table) page {
	table = r.shownTable(table)
	p := page{Table: table, Data: pageData{Started: table.Started.Truncate(time.Second), Games: []replay{}}}
	for _, row := range table.Rows {
		p.Entries = append(p.Entries, r.newEntryPage(table, row))
		p.Data.Entries = append(p.Data.Entries, entryData{row.Entry, row.Against})
	}
	return p
}

func (r *Report) newEntryPage(table standings.Table, row standings.Row) entryPage {
	e := entryPage{Row: row, Standing: standing(table, row)}
	for _, fault := range row.Faults {
		games := r.faulty[entryFault{row.Index, fault.Kind}]
		e.Faults = append(e.Faults, faultSection{fault, check.Hints(fault.Kind, fault.Reason, fault.Evidence), games})
	}
	return e
}

func standing(table standings.Table, row standings.Row) string {
	switch {
	case row.Leads && table.Finished():
		return "★ Winner"
	case row.Leads:
		return "Leading so far"
	case row.Games == 0:
		return "No games"
	case table.Finished():
		return fmt.Sprintf("Place %d of %d", row.Rank, len(table.Rows))
	default:
		return fmt.Sprintf("Place %d of %d so far", row.Rank, len(table.Rows))
	}
}

func (r *Report) instructorPage(table standings.Table) page {
	p := r.newPage(table)
	p.Private = true
	var examples []gamelog.Game
	for _, entry := range p.Entries {
		for i := range entry.Faults {
			fault := &entry.Faults[i]
			room := evidenceBytes / len(p.Entries) / len(entry.Faults)
			fault.Evidence = strings.ToValidUTF8(fault.Evidence[:min(len(fault.Evidence), room)], "")
			for _, example := range fault.Games[:min(len(fault.Games), faultExamples)] {
				examples = append(examples, example.Game)
			}
		}
	}
	for _, game := range r.sample.games(examples...) {
		p.Data.Games = append(p.Data.Games, newReplay(r.shownGame(game)))
	}
	return p
}

func (r *Report) publicPage() page {
	p := r.newPage(r.tally.PublicTable())
	p.Data.Format, p.Data.Version = publicFormat, publicVersion
	for _, game := range r.sample.games() {
		if game.Clean() {
			p.Data.Games = append(p.Data.Games, r.publicReplay(game))
		}
	}
	return p
}

// HasFaults reports whether any entry made a fault.
func (p page) HasFaults() bool {
	return slices.ContainsFunc(p.Rows, func(row standings.Row) bool { return len(row.Faults) > 0 })
}

// HasRemarks reports whether anything was noticed or decided about any entry.
func (p page) HasRemarks() bool {
	return slices.ContainsFunc(p.Rows, func(row standings.Row) bool { return len(row.Remarks()) > 0 })
}
