package standings

import (
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// An outcome is how a game ended for one side.
type outcome uint8

const (
	// These games had no fault.
	won outcome = iota
	drawn
	lost
	// The entry lost these by its own fault, in play or without being run.
	faulted
	forfeited
	// The entry won these by the opponent's fault, after or before the opponent's first code.
	wonByFault
	walkover
	outcomes // their number
)

func outcomeOf(game gamelog.Game, side referee.Side) outcome {
	fault := game.Faults[side]
	switch {
	case fault != nil && fault.Turn > 0:
		return faulted
	case fault != nil:
		return forfeited
	case !game.Clean() && !tookPart(game, side.Other()):
		return walkover
	case !game.Clean():
		return wonByFault
	case game.Winner == side:
		return won
	case game.Winner == referee.Nobody:
		return drawn
	}
	return lost
}

// A record counts one entry's games against one opponent, by outcome. It is all that
// is kept for a pairing, and is small because 1,000 entries have a million.
type record [outcomes]int32

func (r record) score() Score {
	return Score{Wins: int(r[won] + r[wonByFault] + r[walkover]), Losses: int(r[lost] + r[faulted] + r[forfeited]), Draws: int(r[drawn])}
}

// records holds a record for each two of the programs, which come first in a lineup.
type records struct {
	programs int
	all      []record
}

func newRecords(programs int) records { return records{programs, make([]record, programs*programs)} }

// of returns the zero record if either entry is no program.
func (r records) of(entry, opponent int) record {
	if max(entry, opponent) >= r.programs {
		return record{}
	}
	return r.all[entry*r.programs+opponent]
}

func (r records) add(players [2]int, ended [2]outcome) {
	r.all[players[0]*r.programs+players[1]][ended[0]]++
	r.all[players[1]*r.programs+players[0]][ended[1]]++
}

func (r records) clone() records { return records{r.programs, slices.Clone(r.all)} }

// A pair is the two games of a pairing in which each side starts once.
type pair struct{ earlier, later, rematch int32 }

// addOutcome counts how a game ended. It waits for the other game of its pair, so that
// a run which stops between the two gives neither side more starts.
func (t *Tally) addOutcome(game gamelog.Game) {
	players := game.Players
	ended := [2]outcome{outcomeOf(game, referee.First), outcomeOf(game, referee.Second)}
	hasNoPair := game.Round%2 == 0 && game.Round == t.lineup.Rounds-1
	if t.policy.Forfeits || hasNoPair {
		t.records.add(players, ended)
		return
	}
	key := pair{int32(min(players[0], players[1])), int32(max(players[0], players[1])), int32(game.Rematch)}
	other, found := t.unpaired[key]
	if !found {
		t.unpaired[key] = ended
		return
	}
	delete(t.unpaired, key)
	t.records.add(players, ended)
	t.records.add([2]int{players[1], players[0]}, other)
}
