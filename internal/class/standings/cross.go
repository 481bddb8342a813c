package standings

import (
	"maps"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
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

// A finding holds the facts about an entry that change how its games count.
type finding struct {
	// keepsNoWins is set for an entry whose answers cannot be trusted, and moved if that is because its ships move.
	keepsNoWins, moved bool
	// neverAnswered is set if it made faults and wrote no code in any game.
	neverAnswered bool
	// rounds is how many games an absent student forfeits to it, under rules that have forfeits.
	rounds int
}

// A crossTable gives the results of every pairing under the referee's rulings.
type crossTable struct {
	records
	lineup *gamelog.Lineup
	policy grade.Policy
	// findings is in the order of the lineup.
	findings []finding
}

// crossTable returns the results so far. They share their records with the tally.
func (t *Tally) crossTable() crossTable {
	findings := make([]finding, len(t.entries))
	for i, entry := range t.lineup.Entries {
		e := &t.entries[i]
		moved := t.policy.Audits && entry.Audit.Moved != ""
		lies := e.faults[referee.FalseAnswer]
		oftenFalse := t.policy.FalseAnswersCostWins && lies != nil && 10*lies.Count > e.tested
		answered := e.answered || answeredInTrial(entry.Fault)
		findings[i] = finding{keepsNoWins: moved || oftenFalse, moved: moved, neverAnswered: !answered && (len(e.faults) > 0 || entry.Fault != nil)}
		if t.policy.Forfeits && entry.IsProgram() {
			findings[i].rounds = t.roundsOf(i)
		}
	}
	return crossTable{t.records, t.lineup, t.policy, findings}
}

// isSilent reports whether an entry neither runs nor wins, because it never answered.
func (c crossTable) isSilent(entry int) bool {
	return c.policy.SilenceLoses && c.findings[entry].neverAnswered
}

// score returns an entry's results against an opponent.
func (c crossTable) score(entry, opponent int) Score {
	score := c.of(entry, opponent).score()
	if c.policy.Forfeits {
		score = c.withForfeits(entry, opponent, score)
	}
	switch own := c.findings[entry]; {
	case c.isSilent(entry) || own.moved:
		return Score{Losses: score.Games()}
	case own.keepsNoWins:
		return Score{Losses: score.Losses + score.Wins, Draws: score.Draws}
	}
	return score
}

// counts reports whether an entry's games against an opponent are part of its win rate.
func (c crossTable) counts(entry, opponent int) bool {
	if c.policy.Forfeits {
		return c.lineup.Faces(entry, opponent) || c.lineup.Entries[entry].Guest && c.lineup.Entries[opponent].Guest
	}
	return opponent < c.programs && c.lineup.Faces(entry, opponent) && !c.isSilent(opponent)
}

// isUnopposed reports whether a program that is to be judged has nobody to be judged against.
func (c crossTable) isUnopposed(entry int) bool {
	e := &c.lineup.Entries[entry]
	if c.policy.Forfeits || e.State != gamelog.Plays || e.Fault != nil || e.Spare || e.Role == gamelog.Sparring {
		return false
	}
	for opponent := range c.programs {
		if c.counts(entry, opponent) {
			return false
		}
	}
	return true
}

// reach returns how many of the lineup's first entries an entry can have results against.
func (c crossTable) reach(entry int) int {
	if entry >= c.programs {
		return c.programs
	}
	return len(c.findings)
}

// A total is an entry's results against the opponents that count for it.
type total struct {
	Score
	rate float64
	// byFault counts the wins in which it did not sink a fleet.
	byFault int
	// opponents counts those that it must meet, and met those that it has.
	opponents, met int
}

func (c crossTable) total(entry int) (t total) {
	// Opponents who were met equally often are added up first, so that equal results give exactly equal rates.
	winsByGames := map[int]int{}
	for opponent := range c.reach(entry) {
		if !c.counts(entry, opponent) {
			continue
		}
		t.opponents++
		if score := c.score(entry, opponent); score.Games() > 0 {
			t.met++
			t.Score = t.plus(score)
			t.byFault += max(score.Wins-int(c.of(entry, opponent)[won]), 0)
			winsByGames[score.Games()] += score.Wins
		}
	}
	if c.policy.Forfeits {
		t.rate = float64(t.Wins) / float64(max(t.Games(), 1))
		return t
	}
	for _, games := range slices.Sorted(maps.Keys(winsByGames)) {
		t.rate += float64(winsByGames[games]) / float64(games*t.met)
	}
	return t
}

// progress returns the games that are yet to count, and the fewest that any two judged programs have had.
func (c crossTable) progress() (missing, fewest int) {
	fewest = c.lineup.Rounds
	for later := range c.programs {
		for earlier := range later {
			if !c.lineup.Meet(earlier, later) {
				continue
			}
			games := c.of(earlier, later).score().Games()
			missing += max(c.lineup.Rounds-games, 0)
			if games > 0 {
				fewest = min(fewest, games)
			}
		}
	}
	return missing, fewest
}

// rated returns an entry's results against an opponent as the ratings take them.
func (c crossTable) rated(entry, opponent int) rating.Score {
	r := c.of(entry, opponent)
	rated := rating.Score{Faults: float64(r[faulted])}
	// Games against false answers measure nothing.
	if !c.findings[opponent].keepsNoWins {
		rated.Won = float64(r[won]) + float64(r[drawn])/2
		rated.Lost = float64(r[lost]) + float64(r[drawn])/2
	}
	if c.findings[entry].keepsNoWins {
		return rating.Score{Faults: rated.Won + rated.Lost + rated.Faults}
	}
	return rated
}

// fit returns the ratings of the entries that have games.
func (c crossTable) fit() []*rating.Rating {
	scores := make([][]rating.Score, c.programs)
	for entry := range scores {
		scores[entry] = make([]rating.Score, c.programs)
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
	// Counts is false if the opponent is outside the field.
	Counts bool
}

// Between returns one row's results against another, whether or not they count for it.
func (t Table) Between(row, opponent Row) Score {
	if t.public && row.onlyForfeited() {
		return Score{}
	}
	return t.cross.score(row.Index, opponent.Index)
}

// Pairings returns a row's results against each opponent that it has met, in the order of the rows.
func (t Table) Pairings(row Row) []Pairing {
	if t.public && row.onlyForfeited() {
		return nil
	}
	pairings := make([]Pairing, 0, t.cross.reach(row.Index))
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
