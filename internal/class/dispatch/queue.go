package dispatch

import (
	"slices"
	"time"
)

// maxSetAside bounds the memory of a queue whose slow entries are far behind.
const maxSetAside = 1 << 20

// A queue holds the games that have not started. Each game belongs to the slower of its two entries.
type queue struct {
	// reached is the number of the last game that has been started, set aside or found not to be wanted.
	reached int
	// aside holds, by entry, the games up to reached that wait for it, in order.
	aside      map[int][]int
	asideCount int
	// othersWait says that there are games which a slow entry would hold up.
	othersWait bool
	// spent is, by entry, the processor time that its games have taken.
	spent []time.Duration
}

func newQueue(entries int) queue {
	return queue{aside: map[int][]int{}, spent: make([]time.Duration, entries), othersWait: true}
}

func (q *queue) setAside(entry, number int) {
	place, _ := slices.BinarySearch(q.aside[entry], number)
	q.aside[entry] = slices.Insert(q.aside[entry], place, number)
	q.asideCount++
}

// takeEarliest removes and returns the earliest game that was set aside and may start.
func (q *queue) takeEarliest(mayStart func(number int) bool) (number int, found bool) {
	var owner int
	for entry, games := range q.aside {
		if (!found || games[0] < number) && mayStart(games[0]) {
			owner, number, found = entry, games[0], true
		}
	}
	if !found {
		return 0, false
	}
	q.asideCount--
	q.aside[owner] = q.aside[owner][1:]
	if len(q.aside[owner]) == 0 {
		delete(q.aside, owner)
	}
	return number, true
}

// nextGame takes from the queue the earliest game that may start.
func (r *run) nextGame() (number int, found bool) {
	if number, found := r.nextSetAside(r.isUnderCap); found {
		return number, true
	}
	q := &r.queue
	for q.reached < r.games() && q.asideCount < maxSetAside {
		q.reached++
		players := r.players(q.reached)
		if !r.Wanted(q.reached, players) {
			continue
		}
		q.othersWait = true
		if r.isUnderCap(players) {
			return q.reached, true
		}
		q.setAside(r.slower(players), q.reached)
	}
	// Only slow entries have games left, so the caps would protect nobody.
	q.othersWait = false
	return r.nextSetAside(func(players [2]int) bool { return r.hasTimeFor(players, 0, r.running) })
}

func (r *run) nextSetAside(mayStart func(players [2]int) bool) (number int, found bool) {
	for {
		number, found = r.queue.takeEarliest(func(number int) bool { return mayStart(r.players(number)) })
		if !found || r.Wanted(number, r.players(number)) {
			return number, found
		}
	}
}

func (r *run) slower(players [2]int) int {
	if r.paces[players[1]].PerGame > r.paces[players[0]].PerGame {
		return players[1]
	}
	return players[0]
}

// share returns the processors that one slow entry may use. Together they get half.
func (r *run) share() float64 { return float64(r.capacity.slots) / 2 / float64(r.slow) }

// isUnderCap reports whether a game may start while the games of other entries wait.
func (r *run) isUnderCap(players [2]int) bool {
	entry := r.slower(players)
	if !r.paces[entry].Slow {
		return true
	}
	games, load := r.gamesOf(entry, r.running)
	// Games that sleep take little of the processors, but must leave room for the others to run at all.
	sleeps := r.loadOf(players) < 1
	if load >= r.share() || sleeps && games >= max(1, (r.capacity.ceiling-r.capacity.jobs)/r.slow) {
		return false
	}
	return r.hasTimeFor(players, 0, r.running)
}

// gamesOf counts the games that belong to an entry, and the processors that they need.
func (r *run) gamesOf(entry int, among []*Game) (games int, load float64) {
	for _, game := range among {
		if r.slower(game.Players) == entry {
			games++
			load += r.loadOf(game.Players)
		}
	}
	return games, load
}

// hasTimeFor reports whether the time limit allows a game that has been played for a while, beside some earlier ones.
func (r *run) hasTimeFor(players [2]int, played time.Duration, earlier []*Game) bool {
	entry := r.slower(players)
	if r.Until.IsZero() || !r.paces[entry].Slow {
		return true
	}
	// The game may be as short as half of the usual length.
	shortest := r.paces[entry].PerGame / 2
	if shortest-played > time.Until(r.Until) {
		return false
	}
	// A share may be less than one processor, so it also holds for the time as a whole.
	_, load := r.gamesOf(entry, earlier)
	needed := r.queue.spent[entry] + scale(shortest, load+r.loadOf(players))
	return !r.queue.othersWait || needed <= scale(r.Until.Sub(r.began), r.share())
}

// charge adds a game's processor time to what its slower entry has spent.
func (r *run) charge(game *Game) {
	r.queue.spent[r.slower(game.Players)] += scale(time.Since(game.began), r.loadOf(game.Players))
}

// scale multiplies a time. It stops at a century, so that a sum of such times cannot overflow.
func scale(d time.Duration, factor float64) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(float64(d)*factor, float64(century)))
}
