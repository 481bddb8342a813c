package scout

import (
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/policy"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// Targeter returns a targeter for one game against the rival of a name, or
// with no name against whoever it turns out to be. The plain targeter plays
// when the book has nothing to offer.
func (b *Book) Targeter(name string, plain strategy.Targeter) strategy.Targeter {
	suspects := newLineup(b, name)
	if len(suspects.suspects) == 0 {
		return plain
	}
	return &targeter{suspects, policy.Shooter{Rule: policy.ByNetwork(policy.Champion())}, plain}
}

type targeter struct {
	suspects *lineup
	shooter  policy.Shooter
	plain    strategy.Targeter
}

func (t *targeter) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	t.suspects.follow(now.Incoming)
	if cell, ok := t.shooter.Shoot(&now.View, t.suspects, rng); ok {
		return cell
	}
	return t.plain.Aim(now, rng)
}

const (
	// boldness is the power of a berth's patience that its weight is multiplied by.
	boldness = 6
	// maxTilt bounds the logarithm of that factor, so that five ships always find room.
	maxTilt = 5
)

// Placer returns the champion's placer, tilted towards where the rival of a
// name looks last. With no name it hides from all the rivals, each by how
// likely it is to be met and how well it shoots.
func (b *Book) Placer(name string) placement.Placer {
	var tilt [berth.Count]float32
	var total, hasty float32
	if name == "" {
		total = strangerPresence
	}
	for _, r := range b.Rivals {
		if name != "" && name != r.Name {
			continue
		}
		weight := (r.Presence + leastPresence) * min(max((r.Search.Pace-0.25)/0.1, 0.1), 1)
		total += weight
		// A rival that has begun to hit unusually often may have set a trap.
		weight *= min(max((0.5-r.Search.Pace)/0.05, 0), 1)
		if r.Search.share(followsUp) > 0.95 {
			hasty += weight
		}
		for b, patience := range r.Search.patience() {
			tilt[b] += float32(weight * patience)
		}
	}
	tilted := *placement.Champion().(*belief.Habit)
	if total == 0 {
		return &tilted
	}
	// A rival that fires all round each hit stumbles on the ships that touch.
	tilted.Spacing.Side *= 1 - 0.95*hasty/total
	for class := range berth.Class(berth.Classes) {
		first, end := class.Range()
		var most float32
		for _, t := range tilt[first:end] {
			most = max(most, t/total)
		}
		power := min(boldness, maxTilt/most)
		for b := first; b < end; b++ {
			tilted.Weights[b] *= float32(math.Exp(float64(max(power*tilt[b]/total, -maxTilt))))
		}
	}
	return &tilted
}
