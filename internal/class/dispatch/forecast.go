package dispatch

import (
	"cmp"
	"slices"
	"time"
)

// A Forecast is what the turns so far say about the rest of the games.
type Forecast struct {
	// Left is how long all the remaining games would take.
	Left time.Duration
	// Rounds is how many rounds the quicker entries will have played by Plan.Until.
	Rounds int
	// Costs has the entries that have been timed, the slowest first.
	Costs []Cost
}

// A Cost is the time that an entry takes.
type Cost struct {
	Name             string
	PerGame, PerMove time.Duration
	Sleeps           bool
}

// Forecast returns an estimate, which improves as more turns are played.
func (d *Dispatcher) Forecast() Forecast {
	d.mu.Lock()
	defer d.mu.Unlock()
	work, wait := d.timeLeft()
	f := Forecast{Left: max(work[quick]+work[sleeping]+work[computing], wait), Rounds: int(d.horizon)}
	for i := range d.speeds {
		s := &d.speeds[i]
		if perGame := s.perGame().own; perGame > 0 {
			f.Costs = append(f.Costs, Cost{d.plan.Schedule.Players[i], perGame, s.later.average(1).own, s.lane == sleeping})
		}
	}
	slices.SortStableFunc(f.Costs, func(a, b Cost) int { return cmp.Compare(b.PerGame, a.PerGame) })
	return f
}

// timeLeft returns how long each lane will fill the slots, and how long the
// games that overlap will last beside them.
func (d *Dispatcher) timeLeft() (work [laneKinds]time.Duration, wait time.Duration) {
	// These are seconds, since a Duration could overflow.
	var (
		inSlots             [laneKinds]float64
		overlapped, longest float64
	)
	usual := d.quickTime.Seconds() / float64(max(d.quickGames, 1))
	for _, p := range d.pairings {
		each, games, kind := d.gameTime(p.players).passed.Seconds(), float64(p.left), d.laneOf(p.players)
		switch {
		case games == 0:
		case kind == sleeping && d.capacity.overlaps():
			overlapped, longest = overlapped+games*each, max(longest, each)
			each = usual // its opponent and the referee still need a slot
		case kind == quick && d.quickGames > 0:
			each = usual // this includes forfeits, and the referee's time
		}
		inSlots[kind] += games * each
	}
	var newest float64
	for _, game := range d.running {
		if game.lane == sleeping {
			newest = time.Since(game.began).Seconds()
			overlapped -= newest
		}
	}
	for kind := range work {
		work[kind] = toDuration(inSlots[kind] / float64(d.capacity.slots))
	}
	room := d.capacity.maxGames
	if shortOfMemory := d.capacity.ceiling <= len(d.running)+d.capacity.jobs; shortOfMemory {
		room = d.capacity.ceiling
	}
	if _, waiting := d.peek(sleeping); waiting {
		// The last games to start finish with the room half empty.
		return work, toDuration(max(overlapped/float64(room)+longest/2, longest))
	}
	return work, toDuration(max(longest-newest, 0))
}

func toDuration(seconds float64) time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	return time.Duration(min(seconds, century) * float64(time.Second))
}

// roundsInTime estimates how far the quickest lane will have come by Plan.Until.
func (d *Dispatcher) roundsInTime() float64 {
	work, wait := d.timeLeft()
	work[sleeping] = max(work[sleeping], wait)
	rounds := float64(d.plan.Schedule.Rounds)
	for kind, l := range d.lanes {
		var left float64
		for _, place := range l.pairings {
			left += float64(d.pairings[place].left) / float64(len(l.pairings))
		}
		if left > 0 && work[kind] > 0 {
			return rounds - left*max(0, 1-float64(time.Until(d.plan.Until))/float64(work[kind]))
		}
		if len(l.pairings) > 0 {
			break
		}
	}
	return rounds
}
