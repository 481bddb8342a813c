package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"html/template"
	"maps"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/referee"
)

const (
	// maxPageBytes keeps a page below the 8 MB that a mail server or a course system will take.
	maxPageBytes = 7_500_000
	// maxReplayBytes is the most that replays take of a page.
	maxReplayBytes = 4 << 20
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
	Private   bool
	Season    *standings.Season
	Unsettled []standings.Matter
	Entries   []entryPage
	Lists     lists
	Data      pageData

	// examples are games that show faults, and sample are the others that the page
	// may replay. In both, the games that matter most come first.
	examples, sample []*gamelog.Game
}

// lists holds the parts of a page that have an item for each student, as renderList makes them.
type lists struct{ Standings, Entries, Season template.HTML }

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
	Name string `json:"name"`
	// Against is the entry's line of the cross table, if the page has one.
	Against []standings.Score `json:"against,omitempty"`
	// Outside is set if games against the entry do not count for the others.
	Outside bool `json:"outside,omitempty"`
}

func (r *Report) newPage(table standings.Table, season *standings.Season) page {
	table = table.WithShortNames()
	p := page{Table: table, Season: season, Data: newPageData(table)}
	for _, row := range table.Rows {
		p.Entries = append(p.Entries, r.newEntryPage(&table, row))
		data := entryData{Name: row.Entry, Outside: row.Outside}
		if !isLarge(&table) {
			for _, opponent := range table.Rows {
				data.Against = append(data.Against, table.Between(row, opponent))
			}
		}
		p.Data.Entries = append(p.Data.Entries, data)
	}
	return p
}

func newPageData(table standings.Table) pageData {
	return pageData{Started: table.Started.Truncate(time.Second), Games: []replay{}}
}

func (r *Report) publicPage(table standings.Table, season *standings.Season) page {
	p := r.newPage(table, season)
	p.Data.Format = publicFormat
	p.Data.Version = publicVersion
	p.sample = slices.DeleteFunc(slices.Clone(r.replays.games), func(g *gamelog.Game) bool { return !g.Clean() })
	return p
}

// instructorPage takes the results folder as the page's commands should name it.
func (r *Report) instructorPage(folder string, table standings.Table, season *standings.Season) page {
	p := r.newPage(table, season)
	p.Private = true
	p.Unsettled = p.Matters(folder)
	p.sample = r.replays.games
	var faults []*faultSection
	for i := range p.Entries {
		entry := &p.Entries[i]
		entry.Remedies = p.Remedies(entry.Row, folder)
		for j, fault := range entry.Faults {
			if fault.Evidence != "" || len(fault.Games) > 0 {
				faults = append(faults, &entry.Faults[j])
			}
		}
	}
	for _, fault := range faults {
		fault.Evidence = firstBytes(fault.Evidence, evidenceBytes/len(faults))
	}
	p.examples = examplesOf(faults)
	return p
}

// examplesOf lists every fault's first example before any fault's second.
func examplesOf(faults []*faultSection) []*gamelog.Game {
	var examples []*gamelog.Game
	for i := range faultExamples {
		for _, fault := range faults {
			if i < len(fault.Games) {
				examples = append(examples, &fault.Games[i].Game)
			}
		}
	}
	return examples
}

// isLarge reports whether a class is too large for a cross table.
func isLarge(table *standings.Table) bool { return len(table.Rows) > readableRows }

// Large reports whether the page has a search box in place of a cross table.
func (p page) Large() bool { return isLarge(&p.Table) }

// LatestWeek names the week of a season whose tournament the page shows.
func (p page) LatestWeek() string { return p.Season.Weeks[len(p.Season.Weeks)-1].Name }

// HasOutsiders reports whether the games against any entry do not count.
func (p page) HasOutsiders() bool {
	return slices.ContainsFunc(p.Rows, func(row standings.Row) bool { return row.Outside })
}

// A listedEntry is an entry in one of a page's lists.
type listedEntry struct {
	entryPage
	Private bool
	// Scale places the entry's rating among the others.
	Scale ratingScale
}

// A listedSeasonRow is a row of a page's season.
type listedSeasonRow struct {
	standings.SeasonRow
	Private bool
}

func (p *page) renderLists() error {
	scale := newRatingScale(p.Rows)
	var entries []listedEntry
	for _, entry := range p.Entries {
		entries = append(entries, listedEntry{entry, p.Private, scale})
	}
	var seasonRows []listedSeasonRow
	if p.Season != nil {
		for _, row := range p.Season.Rows {
			seasonRows = append(seasonRows, listedSeasonRow{row, p.Private})
		}
	}
	var errs [3]error
	p.Lists.Standings, errs[0] = renderList("standings-row", entries)
	p.Lists.Entries, errs[1] = renderList("entry-view", entries)
	p.Lists.Season, errs[2] = renderList("season-row", seasonRows)
	return errors.Join(errs[:]...)
}

// chooseReplays returns as many replays as fit in a number of bytes, by number.
// The examples of faults may take half of the room.
func (p page) chooseReplays(room int) []replay {
	names := namesByIndex(p.Table)
	chosen := map[int]replay{}
	used := 0
	fill := func(games []*gamelog.Game, limit int) {
		for _, game := range games {
			if _, has := chosen[game.Number]; has || !p.HasRow(game.Players[0]) || !p.HasRow(game.Players[1]) {
				continue
			}
			r := newReplay(names.put(*game))
			if caveat, ruled := p.GameCaveat(*game); ruled {
				r.Ruling = caveat.Text
			}
			text, _ := json.Marshal(r) // a replay holds only strings and numbers
			if used+len(text) > limit {
				return
			}
			chosen[game.Number] = r
			used += len(text) + len(",")
		}
	}
	fill(p.examples, room/2)
	fill(p.sample, room)
	replays := slices.AppendSeq([]replay{}, maps.Values(chosen))
	slices.SortFunc(replays, func(a, b replay) int { return cmp.Compare(a.Number, b.Number) })
	return replays
}

// A faultGroup is the entries that made one kind of fault.
type faultGroup struct {
	Kind    referee.Fault
	Entries []string
}

// FaultGroups returns a group for each kind of fault that was made.
func (p page) FaultGroups() []faultGroup {
	var groups []faultGroup
	for _, kind := range gamelog.FaultKinds() {
		group := faultGroup{Kind: kind}
		for _, row := range p.Rows {
			if row.Made(kind) {
				group.Entries = append(group.Entries, row.Entry)
			}
		}
		if len(group.Entries) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}
