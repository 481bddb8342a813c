package gamelog

import (
	"slices"

	"battleship/referee/tournament"
)

// Playing returns the entries that have a place in the schedule.
func (h Header) Playing() []Entry {
	end := slices.IndexFunc(h.Entries, func(e Entry) bool { return !e.Plays() })
	if end < 0 {
		return h.Entries
	}
	return h.Entries[:end]
}

// Schedule returns the games that the whole tournament has.
func (h Header) Schedule() tournament.Schedule {
	var names []string
	for _, entry := range h.Playing() {
		names = append(names, entry.Name)
	}
	return tournament.Schedule{Players: names, Rounds: h.Rounds, Seed: h.Seed}
}

// RoundsFor returns the most games that an entry has against one opponent.
// Two entries play the lesser of their two numbers.
func (h Header) RoundsFor(name string) int {
	if fewer, slow := h.Slow[name]; slow {
		return min(fewer, h.Rounds)
	}
	return h.Rounds
}

// Scheduled returns the number of games in the finished tournament.
func (h Header) Scheduled() (games int) {
	var rounds []int
	for _, entry := range h.Playing() {
		rounds = append(rounds, h.RoundsFor(entry.Name))
	}
	// In this order, an entry's own number is that of its games with each entry after it.
	slices.Sort(rounds)
	for i, own := range rounds {
		games += own * (len(rounds) - 1 - i)
	}
	return games
}
