package scout

import (
	"math"

	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/strategy/placement"
)

// powers holds, for each class of ship, the power of a berth's lateness that its weight is multiplied by.
type powers [berth.Classes]float32

var (
	// latePowers puts every ship where the rival looks last.
	latePowers = powers{berth.Battleship: 6, berth.Destroyer: 6, berth.Cruiser: 6, berth.Boat: 6}
	// decoyPowers puts only the boats there, since they are found last and so decide
	// the game. The long ships go where the rival looks first. A rival that learns
	// from its hits is then rewarded for looking there, and keeps doing so.
	decoyPowers = powers{berth.Battleship: -2, berth.Destroyer: -2, berth.Cruiser: -2, berth.Boat: 6}
)

const (
	// maxTilt bounds the logarithm of a berth's factor, so that five ships always find room.
	maxTilt = 5
	// The factor for two ships that share a side has a power and bounds of its own.
	touchingPower = 8
	minTouching   = 0.05
	maxTouching   = 4
)

// tilted returns the champion's placer, with each berth weighted by how late
// the rival of a name looks there. With no name it hides from all the rivals,
// each by how likely it is to be met and how well it shoots.
func (b *Book) tilted(name string, powers powers) placement.Placer {
	var lateness [berth.Count]float32
	var total, touchingLateness float32
	if name == "" {
		total = strangerFrequency
	}
	for _, r := range b.Rivals {
		if name != "" && name != r.Name {
			continue
		}
		weight := (r.Frequency + minFrequency) * r.Search.skill()
		total += weight
		touchingLateness += float32(weight * r.Search.touchingLateness())
		for b, late := range r.Search.lateness() {
			lateness[b] += float32(weight * late)
		}
	}
	habit := *placement.Champion().(*belief.Habit)
	if total == 0 {
		return &habit
	}
	touching := math.Exp(float64(touchingPower * touchingLateness / total))
	habit.Spacing.Side *= float32(min(max(touching, minTouching), maxTouching))
	for class := range berth.Class(berth.Classes) {
		first, end := class.Range()
		var latest float32
		for _, late := range lateness[first:end] {
			latest = max(latest, late/total)
		}
		power := min(powers[class], maxTilt/latest)
		for b := first; b < end; b++ {
			tilt := min(max(power*lateness[b]/total, -maxTilt), maxTilt)
			habit.Weights[b] *= float32(math.Exp(float64(tilt)))
		}
	}
	return &habit
}

// skill is 1 for a good shooter, and falls to 0.1 for one that hits as seldom as blind shots do.
func (s *Search) skill() float32 { return min(max((s.HitRate-0.25)/0.1, 0.1), 1) }
