package dispatch

import (
	"slices"
	"time"
)

// A laneKind says how an entry spends its time. A game goes in the later lane of its two entries.
type laneKind int

const (
	quick laneKind = iota
	sleeping
	computing
	laneKinds
)

// A pairing is two entries, who meet once in each round.
type pairing struct {
	players [2]int
	left    int // games that have not ended
	// awake is the share of a game that goes on the turns of entries that do not sleep.
	awake float64
	// tooLong is set if even a short game would outlast Plan.Until.
	tooLong bool
}

// A lane goes round by round through the games of some pairings.
type lane struct {
	pairings []int // places in a round
	next     int   // counts the lane's games from the first round on
}

// countPairings works out only one round's games, so that counting millions is quick.
func (d *Dispatcher) countPairings() {
	round := d.plan.Schedule
	round.Rounds = 1
	for game := range round.All() {
		d.pairings = append(d.pairings, pairing{players: game.Players})
		d.order = append(d.order, game.Number-1)
	}
	// Neighbours in the schedule meet first, so every entry is timed within the first few games.
	distance := func(place int) int {
		players := d.pairings[place].players
		return max(players[0], players[1]) - min(players[0], players[1])
	}
	slices.SortStableFunc(d.order, func(a, b int) int { return distance(a) - distance(b) })
	for i := range d.plan.Schedule.Len() {
		if p := d.pairing(i + 1); d.plan.Pending(i+1, p.players) {
			p.left++
		}
	}
}

// Left returns the number of games that have yet to end.
func (d *Dispatcher) Left() (games int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, p := range d.pairings {
		games += p.left
	}
	return games
}

func (d *Dispatcher) pairing(number int) *pairing { return &d.pairings[(number-1)%len(d.pairings)] }

func (d *Dispatcher) laneOf(players [2]int) laneKind {
	return max(d.speeds[players[0]].lane, d.speeds[players[1]].lane)
}

// weighPairings follows the entries' speeds, and reports whether any pairing has become too long, or no longer is.
func (d *Dispatcher) weighPairings() (changed bool) {
	left := time.Until(d.plan.Until)
	for i := range d.pairings {
		p := &d.pairings[i]
		var awake, whole time.Duration
		for _, entry := range p.players {
			own := d.speeds[entry].perGame().own
			if whole += own; d.speeds[entry].lane != sleeping {
				awake += own
			}
		}
		tooLong := !d.plan.Until.IsZero() && d.laneOf(p.players) != quick && whole/2 > left
		changed = changed || tooLong != p.tooLong
		p.awake, p.tooLong = float64(awake)/float64(max(whole, 1)), tooLong
	}
	return changed
}

// fillLanes sorts the games into lanes, each of which starts again from the first round.
func (d *Dispatcher) fillLanes() {
	d.lanes = [laneKinds]lane{}
	for _, place := range d.order {
		p := d.pairings[place]
		if l := &d.lanes[d.laneOf(p.players)]; p.left > 0 && !p.tooLong {
			l.pairings = append(l.pairings, place)
		}
	}
	for _, game := range d.running {
		game.lane = d.laneOf(game.Players)
	}
}

// peek returns the number of a lane's next game, if it has one.
func (d *Dispatcher) peek(kind laneKind) (number int, ok bool) {
	l := &d.lanes[kind]
	for ; l.next < len(l.pairings)*d.plan.Schedule.Rounds; l.next++ {
		round, place := l.next/len(l.pairings), l.pairings[l.next%len(l.pairings)]
		number = round*len(d.pairings) + place + 1
		if !d.started.Has(number) && d.plan.Pending(number, d.pairings[place].players) {
			return number, true
		}
	}
	return 0, false
}
