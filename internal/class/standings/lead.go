package standings

import (
	"math"
	"slices"

	"battleship/internal/class/rating"
)

// A Lead compares a sole leader with the next entry that could have won.
type Lead struct {
	Over         string `json:"over"`
	WithinChance bool   `json:"within_chance"`
}

// lead returns nil unless the first of the ranked rows leads alone and has a rival.
func (t *Tally) lead(rows []Row) *Lead {
	next := slices.IndexFunc(rows[1:], Row.mayWin)
	if !rows[0].Leads || next < 0 || rows[1+next].Leads {
		return nil
	}
	return &Lead{rows[1+next].Entry, t.withinChance(rows[0], rows[1+next])}
}

// withinChance reports whether luck could explain the gap between two win
// rates, at the 5% level. The games of a pairing are independent, with one chance of winning.
func (t *Tally) withinChance(a, b Row) bool {
	var variance float64
	weightA, weightB := 1/float64(a.Games), 1/float64(b.Games)
	for opponent := range t.entries {
		switch {
		case opponent == a.Index || t.isStray(opponent):
		case opponent == b.Index: // a win for one is a loss for the other
			variance += t.winVariance(a.Index, b.Index) * (weightA + weightB) * (weightA + weightB)
		default:
			variance += t.winVariance(a.Index, opponent)*weightA*weightA + t.winVariance(b.Index, opponent)*weightB*weightB
		}
	}
	return a.WinRate-b.WinRate <= rating.Z95*math.Sqrt(variance)
}

// winVariance leaves out forfeits, which owe nothing to luck. One win and one
// loss are added, so that a short sweep is not taken for certainty.
func (t *Tally) winVariance(entry, opponent int) float64 {
	_, own := t.scores(entry, opponent)
	_, other := t.scores(opponent, entry)
	wins := own.Won + other.Faults
	games := wins + own.Lost + own.Faults
	chance := (wins + 1) / (games + 2)
	return games * chance * (1 - chance)
}
