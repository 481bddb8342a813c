package dispatch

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
	}
	for i := range d.plan.Schedule.Len() {
		if p := &d.pairings[i%len(d.pairings)]; d.plan.Pending(i+1, p.players) {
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

func (d *Dispatcher) laneOf(players [2]int) laneKind {
	return max(d.speeds[players[0]].lane, d.speeds[players[1]].lane)
}

// fillLanes sorts the games into lanes, each of which starts again from the first round.
func (d *Dispatcher) fillLanes() {
	d.lanes = [laneKinds]lane{}
	for place, p := range d.pairings {
		if l := &d.lanes[d.laneOf(p.players)]; p.left > 0 {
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
