package standings

import (
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/rating"
	"battleship/referee"
)

// A Score counts games by how they ended. A double forfeit is a loss for both.
type Score struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Games returns the number of games.
func (s Score) Games() int { return s.Wins + s.Losses + s.Draws }

func (s Score) plus(other Score) Score {
	return Score{s.Wins + other.Wins, s.Losses + other.Losses, s.Draws + other.Draws}
}

// A record counts one entry's games against one opponent, as they ended. It is all
// that is kept for a pairing, and is small because 1,000 entries have a million.
type record struct {
	// These games had no fault.
	won, drawn, lost int32
	// The entry lost these by its own fault, in play or without being run.
	faulted, forfeited int32
	// The entry won these by the opponent's fault, after or before the opponent's first code.
	wonByFault, walkovers int32
}

func (r *record) add(game gamelog.Game, side referee.Side) {
	fault := game.Faults[side]
	switch {
	case fault != nil && fault.Turn > 0:
		r.faulted++
	case fault != nil:
		r.forfeited++
	case !game.Clean() && !tookPart(game, side.Other()):
		r.walkovers++
	case !game.Clean():
		r.wonByFault++
	case game.Winner == side:
		r.won++
	case game.Winner == referee.Nobody:
		r.drawn++
	default:
		r.lost++
	}
}

func (r record) score() Score {
	return Score{Wins: int(r.won + r.wonByFault + r.walkovers), Losses: int(r.lost + r.faulted + r.forfeited), Draws: int(r.drawn)}
}

// records holds a record for each two of the entries that have games, which come first in a header.
type records struct {
	players int
	all     []record
}

func newRecords(players int) records { return records{players, make([]record, players*players)} }

func (r records) at(entry, opponent int) *record { return &r.all[entry*r.players+opponent] }

// of returns the zero record if either entry has no games.
func (r records) of(entry, opponent int) record {
	if max(entry, opponent) >= r.players {
		return record{}
	}
	return *r.at(entry, opponent)
}

func (r records) clone() records { return records{r.players, slices.Clone(r.all)} }

// A status holds the facts about an entry that change how its games count.
type status struct {
	// absent is set for a no-show whose forfeits are not in the log.
	absent bool
	// stray is set for a guest or unmatched work whose games count for no student.
	stray bool
	// disqualified is set if the entry keeps no wins, and moved if that is because its ships move.
	disqualified, moved bool
	// silent is set if the entry wins nothing because it never answered.
	silent bool
	// rounds is how many games an absent student forfeits to the entry.
	rounds int
}

// A crossTable gives the results of every pairing under the referee's rulings.
type crossTable struct {
	records
	// statuses is in the order of the header.
	statuses []status
}

// crossTable returns the results so far. They share their records with the tally.
func (t *Tally) crossTable() crossTable {
	statuses := make([]status, len(t.entries))
	for i, entry := range t.header.Entries {
		e := &t.entries[i]
		moved := t.policy.Audits && entry.Audit.Moved != ""
		lies := e.faults[referee.FalseAnswer]
		oftenFalse := t.policy.FalseAnswersCostWins && lies != nil && 10*lies.Count > e.tested
		statuses[i] = status{
			absent:       entry.Absent != "" && entry.Held == "",
			stray:        t.isStray(i),
			disqualified: moved || oftenFalse,
			moved:        moved,
			silent:       t.policy.SilenceLoses && e.neverAnswered(),
			rounds:       e.rounds,
		}
	}
	return crossTable{t.records, statuses}
}

// score returns an entry's results against an opponent.
func (c crossTable) score(entry, opponent int) Score {
	own, other := c.statuses[entry], c.statuses[opponent]
	score := c.of(entry, opponent).score()
	switch {
	case own.absent:
		score.Losses = other.rounds
	case other.absent:
		// Without these wins, a weak student's absence would lower everybody's win rate.
		score.Wins = own.rounds
	case other.disqualified:
		// A walkover stays a loss, since the entry took no part in that game.
		taken := c.of(opponent, entry)
		score.Wins += int(taken.won + taken.wonByFault)
		score.Losses -= int(taken.won + taken.wonByFault)
	}
	if other.moved {
		score = Score{Wins: score.Wins + score.Draws, Losses: score.Losses}
	}
	switch {
	case own.silent || own.moved:
		return Score{Losses: score.Games()}
	case own.disqualified:
		return Score{Losses: score.Losses + score.Wins, Draws: score.Draws}
	}
	return score
}

// counts reports whether an entry's games against an opponent are part of its win rate.
func (c crossTable) counts(entry, opponent int) bool {
	return c.statuses[entry].stray || !c.statuses[opponent].stray
}

// opponents returns how many of the header's first entries an entry can have results against.
func (c crossTable) opponents(entry int) int {
	if entry >= c.players {
		return c.players
	}
	return len(c.statuses)
}

// total returns the results that count for an entry, and the number of its games that do not.
// The forfeits are the wins in which it did not sink a fleet.
func (c crossTable) total(entry int) (counted Score, forfeits, uncounted int) {
	for opponent := range c.opponents(entry) {
		score := c.score(entry, opponent)
		if !c.counts(entry, opponent) {
			uncounted += score.Games()
			continue
		}
		counted = counted.plus(score)
		forfeits += max(score.Wins-int(c.of(entry, opponent).won), 0)
	}
	return counted, forfeits, uncounted
}

// rated returns an entry's results against an opponent as the ratings take them.
func (c crossTable) rated(entry, opponent int) rating.Score {
	r := c.of(entry, opponent)
	rated := rating.Score{Faults: float64(r.faulted)}
	// Games against false answers measure nothing.
	if !c.statuses[opponent].disqualified {
		rated.Won = float64(r.won) + float64(r.drawn)/2
		rated.Lost = float64(r.lost) + float64(r.drawn)/2
	}
	if c.statuses[entry].disqualified {
		return rating.Score{Faults: rated.Won + rated.Lost + rated.Faults}
	}
	return rated
}

// fit returns the ratings of the entries that have games.
func (c crossTable) fit() []*rating.Rating {
	scores := make([][]rating.Score, c.players)
	for entry := range scores {
		scores[entry] = make([]rating.Score, c.players)
		for opponent := range scores {
			scores[entry][opponent] = c.rated(entry, opponent)
		}
	}
	return rating.Fit(scores)
}

// A Pairing is an entry's results against one opponent.
type Pairing struct {
	// Opponent is a place in the table's Rows.
	Opponent int
	Score
	// Counts is false for a student's games against a guest.
	Counts bool
}

// Between returns one row's results against another, whether or not they count for it.
func (t Table) Between(row, opponent Row) Score { return t.cross.score(row.Index, opponent.Index) }

// Pairings returns a row's results against each opponent that it has met, in the order of the rows.
func (t Table) Pairings(row Row) []Pairing {
	pairings := make([]Pairing, 0, t.cross.opponents(row.Index))
	for place := range t.Rows {
		opponent := t.Rows[place].Index
		if score := t.cross.score(row.Index, opponent); score.Games() > 0 {
			pairings = append(pairings, Pairing{place, score, t.cross.counts(row.Index, opponent)})
		}
	}
	return pairings
}

// against returns a row's line of the cross table, without the games that do not count for it.
func (t Table) against(row Row) []Score {
	line := make([]Score, len(t.Rows))
	for _, pairing := range t.Pairings(row) {
		if pairing.Counts {
			line[pairing.Opponent] = pairing.Score
		}
	}
	return line
}
