package scout

import (
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/policy"
	"battleship/internal/entry/builtin"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// NewBot returns a built-in player's bot for one game. Those of its parts that
// are the champion's use the book. A placer, if given, replaces the player's own.
func (k Knowledge) NewBot(p builtin.Player, placer placement.Placer, seed uint64) *strategy.Bot {
	targeter, own, _ := p.Parts() // the caller has checked the names
	if champion := builtin.Default(); k.Book != nil {
		if p.Target == champion.Target {
			targeter = k.Book.Targeter(k.Opponent, targeter)
		}
		if p.Place == champion.Place {
			own = k.Book.Placer(k.Opponent)
		}
	}
	if placer == nil {
		placer = own
	}
	return strategy.NewBot(targeter, placer, seed)
}

// Targeter returns a targeter for one game against the rival of a name, or
// with no name against whoever it turns out to be. The plain targeter plays
// when the book has nothing to offer.
func (b *Book) Targeter(name string, plain strategy.Targeter) strategy.Targeter {
	candidates := newIdentifier(b, name)
	if len(candidates.candidates) == 0 {
		return plain
	}
	return &targeter{candidates, policy.Champion(), plain}
}

type targeter struct {
	candidates *identifier
	shooter    *policy.Shooter
	plain      strategy.Targeter
}

func (t *targeter) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	t.candidates.follow(now.Incoming)
	if cell, ok := t.shooter.Shoot(&now.View, t.candidates, rng); ok {
		return cell
	}
	return t.plain.Aim(now, rng)
}

const (
	// latenessPower is the power of a berth's lateness that its weight is multiplied by.
	latenessPower = 6
	// maxTilt bounds the logarithm of that factor, so that five ships always find room.
	maxTilt = 5
)

// Placer returns the champion's placer, tilted towards where the rival of a
// name looks last. With no name it hides from all the rivals, each by how
// likely it is to be met and how well it shoots.
func (b *Book) Placer(name string) placement.Placer {
	var tilt [berth.Count]float32
	var total, followers float32
	if name == "" {
		total = strangerFrequency
	}
	for _, r := range b.Rivals {
		if name != "" && name != r.Name {
			continue
		}
		weight := (r.Frequency + minFrequency) * min(max((r.Search.HitRate-0.25)/0.1, 0.1), 1)
		total += weight
		// A rival that has begun to hit unusually often may have set a trap.
		weight *= min(max((0.5-r.Search.HitRate)/0.05, 0), 1)
		if r.Search.share(followsUp) > 0.95 {
			followers += weight
		}
		for b, lateness := range r.Search.lateness() {
			tilt[b] += float32(weight * lateness)
		}
	}
	tilted := *placement.Champion().(*belief.Habit)
	if total == 0 {
		return &tilted
	}
	// A rival that fires all round each hit stumbles on the ships that touch.
	tilted.Spacing.Side *= 1 - 0.95*followers/total
	for class := range berth.Class(berth.Classes) {
		first, end := class.Range()
		var most float32
		for _, t := range tilt[first:end] {
			most = max(most, t/total)
		}
		power := min(latenessPower, maxTilt/most)
		for b := first; b < end; b++ {
			tilted.Weights[b] *= float32(math.Exp(float64(max(power*tilt[b]/total, -maxTilt))))
		}
	}
	return &tilted
}
