package report

import (
	"slices"
	"time"

	"battleship/internal/class/grade"
	"battleship/internal/class/standings"
)

// A feedbackPage is one student's page. Other entries appear in it only by
// their public names, as opponents.
type feedbackPage struct {
	entryPage
	Title    string
	Started  time.Time
	Finished bool
	// Caveats is in the wording that the class may see.
	Caveats    []string
	Student    standings.StudentGrade
	Sum        []grade.Part
	PublicName string
	Data       pageData
}

// Opponent returns the name of the side that made no fault.
func (g faultyGame) Opponent() string { return g.Names[g.Side.Other()] }

// Seed returns the BATTLESHIP_SEED of the faulty side, or 0 if the log has none.
func (g faultyGame) Seed() int { return g.Runs[g.Side].Seed }

func (r *Report) newFeedbackPage(table standings.Table, row standings.Row, student standings.StudentGrade) feedbackPage {
	p := feedbackPage{
		entryPage: r.newEntryPage(table, row), Title: table.Title, Started: table.Started, Finished: table.Finished(),
		Student: student, Sum: row.PartsFor(student), PublicName: r.header.Entries[row.Index].PublicName(),
		Data: pageData{Started: table.Started.Truncate(time.Second), Games: []replay{}},
	}
	for _, caveat := range table.Caveats() {
		if caveat.Public != "" && !slices.Contains(p.Caveats, caveat.Public) {
			p.Caveats = append(p.Caveats, caveat.Public)
		}
	}
	for i := range p.Faults {
		games := slices.SortedFunc(slices.Values(p.Faults[i].Games), func(a, b faultyGame) int { return byNumber(a.Game, b.Game) })
		for j, game := range games {
			games[j].Game = r.shownGame(game.Game, game.Side.Other())
			p.Data.Games = append(p.Data.Games, newReplay(games[j].Game))
		}
		p.Faults[i].Games = games
	}
	return p
}
