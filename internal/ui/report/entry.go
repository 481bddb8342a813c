package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/entry/check"
)

// An entryPage is the part of a page that is about one entry.
type entryPage struct {
	standings.Row
	Faults []faultSection
	// Remedies are only on the instructor's page.
	Remedies []standings.Remedy

	table *standings.Table
}

// A faultSection is one kind of fault that an entry made.
type faultSection struct {
	standings.FaultCount
	Hints []string
	// Games holds those that the page can replay, the best example first.
	Games []faultyGame
}

func (r *Report) newEntryPage(table *standings.Table, row standings.Row) entryPage {
	e := entryPage{Row: row, table: table}
	for _, fault := range row.Faults {
		section := faultSection{FaultCount: fault}
		if !fault.Audit {
			section.Hints = check.Hints(fault.Kind, fault.Reason, fault.Evidence)
			section.Games = r.faulty.games[entryFault{row.Index, fault.Kind}]
		}
		e.Faults = append(e.Faults, section)
	}
	return e
}

// Finished reports whether the entry's results are final.
func (e entryPage) Finished() bool { return e.table.Finished() }

// Standing says where the entry stands, as in "Place 3 of 30".
func (e entryPage) Standing() string {
	place := fmt.Sprintf("Place %s of %s", draw.Grouped(int(e.Rank)), draw.Grouped(len(e.table.Rows)))
	switch {
	case e.Rank == 0:
		return "No place"
	case e.Winner:
		return "★ Winner"
	case e.Leads:
		return "Leading so far"
	case e.Games == 0:
		return "No games"
	case e.Finished():
		return place
	default:
		return place + " so far"
	}
}

// PartnersDiffer reports whether the entry's students need a sum each.
func (e entryPage) PartnersDiffer() bool {
	return len(e.Students) > 1 && slices.ContainsFunc(e.Students, func(s standings.StudentGrade) bool { return s.Override != nil })
}

// opponentResults is an entry's results by opponent.
type opponentResults struct {
	Pairings []standings.Pairing
	// Idle counts the opponents that played no game, and IdleScore is the result
	// against them all. Only a large class has these, since it may have thousands.
	Idle      int
	IdleScore standings.Score
}

// resultsOf returns no results for an entry of a large class that played no game.
func resultsOf(table *standings.Table, row standings.Row) opponentResults {
	isIdle := func(r *standings.Row) bool { return isLarge(table) && r.Habits.Played == 0 }
	var all opponentResults
	if isIdle(&row) {
		return all
	}
	for _, pairing := range table.Pairings(row) {
		if !pairing.Counts || !isIdle(&table.Rows[pairing.Opponent]) {
			all.Pairings = append(all.Pairings, pairing)
			continue
		}
		all.Idle++
		all.IdleScore.Wins += pairing.Wins
		all.IdleScore.Losses += pairing.Losses
		all.IdleScore.Draws += pairing.Draws
	}
	return all
}

// Results returns the entry's results by opponent.
func (e entryPage) Results() opponentResults { return resultsOf(e.table, e.Row) }

// Line returns the results for the page's script: wins, losses and draws as in
// "4,6,0", with a space before the next row of the table. A row that the entry did not meet is empty.
func (r opponentResults) Line() string {
	var line strings.Builder
	place := 0
	for _, pairing := range r.Pairings {
		line.WriteString(strings.Repeat(" ", pairing.Opponent-place))
		line.WriteString(strconv.Itoa(pairing.Wins) + "," + strconv.Itoa(pairing.Losses) + "," + strconv.Itoa(pairing.Draws))
		place = pairing.Opponent
	}
	return line.String()
}
