package dispatch

import (
	"slices"
	"time"
)

// mayStart shares the slots between the lanes.
func (d *Dispatcher) mayStart(kind laneKind, number int) bool {
	busy := d.count((*Game).busy)
	if kind == quick {
		// The quick lane keeps its share even if sleeping games fill the slots with their opponents' turns.
		if d.count(func(g *Game) bool { return g.lane == quick }) < d.capacity.slots-d.slowShare() {
			busy = 0
		}
		return d.capacity.admits(len(d.running), busy)
	}
	if !d.capacity.admits(len(d.running), busy) {
		return false
	}
	if _, quickWait := d.peek(quick); !quickWait {
		return kind == computing || d.wakefulLoad() < float64(d.capacity.slots)
	}
	// Rounds that the quick lane will never reach would not count.
	const margin = 2
	if round := (number - 1) / len(d.pairings); float64(round) >= d.horizon+margin {
		return false
	}
	if d.takesShare(kind) {
		return d.count(func(g *Game) bool { return d.takesShare(g.lane) }) < d.slowShare()
	}
	return len(d.running) < d.capacity.ceiling-d.capacity.jobs && d.wakefulLoad() < float64(d.capacity.slots)/2
}

// wakefulLoad returns how many slots the opponents of sleeping entries need, on
// average. Counting busy games cannot tell that before a game is under way.
func (d *Dispatcher) wakefulLoad() (slots float64) {
	for _, game := range d.running {
		if game.lane == sleeping {
			slots += d.pairing(game.Number).awake
		}
	}
	return slots
}

// takesShare reports whether a lane's games take slots that quick games could use.
func (d *Dispatcher) takesShare(kind laneKind) bool {
	return kind == computing || kind == sleeping && !d.capacity.overlaps()
}

// slowShare is half of the slots. An odd one goes to the slow games in the second half of the time.
func (d *Dispatcher) slowShare() int {
	if !d.plan.Until.IsZero() && time.Since(d.began) > time.Until(d.plan.Until) {
		return (d.capacity.slots + 1) / 2
	}
	return d.capacity.slots / 2
}

// review follows changes in the entries' speeds and in the machine's load.
func (d *Dispatcher) review() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.capacity.review(len(d.running), d.count((*Game).busy))
	if moved := classify(d.speeds); d.weighPairings() || moved {
		d.fillLanes()
	}
	if _, quickWait := d.peek(quick); quickWait {
		// These began before their entry was known to be slow.
		d.withdrawBeyond(d.slowShare(), func(g *Game) bool { return d.takesShare(g.lane) })
	}
	// A game that is well under way may still end in time.
	d.withdrawBeyond(0, func(g *Game) bool {
		return d.pairing(g.Number).tooLong && time.Since(g.began) < time.Until(d.plan.Until)
	})
	d.relieveOverload()
	if !d.plan.Until.IsZero() {
		d.horizon = d.roundsInTime()
	}
}

// relieveOverload stops most of an entry's games if many of its turns are
// overdue. When overlapped games all begin to compute at once, they would
// otherwise wait for a processor until they time out.
func (d *Dispatcher) relieveOverload() {
	overdue := map[int]int{} // by entry
	for _, game := range d.running {
		// A turn must be overdue twice, or a pause of the whole machine would throw good games away.
		if game.overdue {
			overdue[game.mover]++
		}
		game.overdue = !game.due.IsZero() && time.Now().After(game.due)
	}
	for entry, turns := range overdue {
		if turns > d.capacity.jobs {
			d.withdrawBeyond(d.capacity.jobs, func(g *Game) bool { return slices.Contains(g.Players[:], entry) })
		}
	}
}

// withdrawBeyond cancels the games that pass a test, except for the oldest few.
func (d *Dispatcher) withdrawBeyond(keep int, test func(*Game) bool) {
	for _, game := range d.running {
		if !game.withdrawn && test(game) {
			if keep--; keep < 0 {
				game.withdrawn = true
				game.cancel()
			}
		}
	}
}
