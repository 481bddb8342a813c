package standings

import (
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// This file has how games count under the rules that have forfeits, by which stored weeks keep their grades.

// withForfeits returns an entry's score against an opponent, with the games that an absence or a conviction hands over.
func (c crossTable) withForfeits(entry, opponent int, score Score) Score {
	own, other := c.findings[entry], c.findings[opponent]
	switch {
	case c.isAbsentee(entry):
		score.Losses = other.rounds
	case c.isAbsentee(opponent):
		score.Wins = own.rounds
	case other.keepsNoWins:
		// A walkover stays a loss, since the entry took no part in that game.
		taken := c.of(opponent, entry)
		score.Wins += int(taken[won] + taken[wonByFault])
		score.Losses -= int(taken[won] + taken[wonByFault])
	}
	if other.moved {
		return Score{Wins: score.Wins + score.Draws, Losses: score.Losses}
	}
	return score
}

// isAbsentee reports whether an entry is an absent student who loses games that are not in the log.
func (c crossTable) isAbsentee(entry int) bool {
	e := &c.lineup.Entries[entry]
	return c.policy.Forfeits && e.State == gamelog.Absent && e.Role == gamelog.InField
}

// isAlone reports whether an entry began as the only program. It was judged in a trial game, and wins by forfeit.
func (t *Tally) isAlone(entry int) bool {
	began := gamelog.GrownTo(t.lineup.Sizes, gamelog.Size{Programs: t.records.programs})[0]
	return t.policy.Forfeits && entry == 0 && began.Programs == 1 && t.lineup.Entries[entry].State == gamelog.Plays
}

// answeredInTrial reports whether the only program wrote a code before it made a fault in its trial game.
func answeredInTrial(fault *gamelog.Fault) bool {
	if fault == nil {
		return false
	}
	wroteNothing := slices.Contains([]referee.Fault{referee.Crash, referee.Timeout, referee.Flood}, fault.Kind)
	return fault.Turn > 1 || fault.Turn == 1 && !wroteNothing
}

// roundsOf returns how many games an absent student forfeits to an entry.
func (t *Tally) roundsOf(entry int) int {
	if t.isAlone(entry) {
		return t.lineup.Rounds
	}
	rounds := []int{0}
	for opponent := range t.records.programs {
		if t.lineup.Faces(entry, opponent) || t.lineup.Entries[opponent].Guest {
			rounds = append(rounds, t.records.of(entry, opponent).score().Games())
		}
	}
	return slices.Max(rounds)
}
