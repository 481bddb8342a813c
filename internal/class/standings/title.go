package standings

import (
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// titleTestFactor is how many times as long as the others' a leader's test for ships that move may be.
const titleTestFactor = 16

// TitleTestGames returns the most games in the test that a leader must pass, or 0 if there is none.
func TitleTestGames(terms gamelog.Terms) int {
	if !terms.Rules.Policy().TitleTest {
		return 0
	}
	return titleTestFactor * terms.Audit
}

// markLeaders gives the title to the best win rate in the field, and to work from outside it that
// came in time and does as well. A title stays with a student whose program is replaced.
// It returns the leading programs that have yet to pass their test.
func (t *Tally) markLeaders(rows []Row) (untested []int) {
	var best float64
	for _, row := range rows {
		if row.mayWin() && row.entry.Role == gamelog.InField {
			best = max(best, row.WinRate)
		}
	}
	leads, wins := map[int]bool{}, map[int]bool{}
	for _, row := range rows {
		if !row.mayWin() || row.WinRate < best {
			continue
		}
		leads[row.seatOf()] = true
		if row.entry.BuiltIn || row.entry.Audit.Settles(TitleTestGames(t.lineup.Terms)) {
			wins[row.seatOf()] = t.lineup.Final || !t.policy.BonusWaits
		} else {
			untested = append(untested, row.Index)
		}
	}
	for i, row := range rows {
		rows[i].Leads = leads[row.seatOf()] && row.isHonest()
		rows[i].Winner = wins[row.seatOf()] && rows[i].Leads
	}
	return untested
}

func (r Row) mayWin() bool {
	isEligible := r.entry.Role == gamelog.InField || r.entry.InTime && !r.entry.Spare
	return isEligible && r.WinRate > 0 && r.isHonest()
}

// isHonest reports whether the row is judged, and neither a false answer nor a disqualification bars it from the title.
func (r Row) isHonest() bool {
	return r.Runs != nil && !r.Made(referee.FalseAnswer) && !r.isDisqualified()
}

// isDisqualified reports whether all the row's students are. One partner's disqualification must not cost another the bonus.
func (r Row) isDisqualified() bool {
	isClear := func(m gamelog.Member) bool { return !m.Override.Disqualifies() }
	return len(r.entry.Students) > 0 && !slices.ContainsFunc(r.entry.Students, isClear)
}
