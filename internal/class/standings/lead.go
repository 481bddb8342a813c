package standings

import (
	"math"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/rating"
)

// A Lead compares a sole leader with the next entry that could have won.
type Lead struct {
	Over         string `json:"over"`
	WithinChance bool   `json:"within_chance"`
}

// lead returns nil unless the first of the ranked rows leads alone and has a rival.
func (c crossTable) lead(rows []Row) *Lead {
	if len(rows) == 0 || !rows[0].Leads {
		return nil
	}
	others := rows[1:]
	next := slices.IndexFunc(others, func(r Row) bool { return r.isHonest() && r.Games > 0 && !r.Earlier && r.entry.Role == gamelog.InField })
	if next < 0 || others[next].Leads {
		return nil
	}
	return &Lead{others[next].Entry, c.withinChance(rows[0], others[next])}
}

// withinChance reports whether luck could explain the gap between two win
// rates, at the 5% level. The games of a pairing are independent, with one chance of winning.
func (c crossTable) withinChance(a, b Row) bool {
	var variance float64
	weightA, weightB := 1/float64(a.Games), 1/float64(b.Games)
	for opponent := range c.programs {
		switch {
		case opponent == a.Index || !c.counts(a.Index, opponent):
		case opponent == b.Index: // a win for one is a loss for the other
			variance += c.winVariance(a.Index, b.Index) * (weightA + weightB) * (weightA + weightB)
		default:
			variance += c.winVariance(a.Index, opponent)*weightA*weightA + c.winVariance(b.Index, opponent)*weightB*weightB
		}
	}
	return a.WinRate-b.WinRate <= rating.Z95*math.Sqrt(variance)
}

// winVariance leaves out forfeits, which owe nothing to luck. One win and one
// loss are added, so that a short sweep is not taken for certainty.
func (c crossTable) winVariance(entry, opponent int) float64 {
	own, other := c.rated(entry, opponent), c.rated(opponent, entry)
	wins := own.Won + other.Faults
	games := wins + own.Lost + own.Faults
	chance := (wins + 1) / (games + 2)
	return games * chance * (1 - chance)
}
