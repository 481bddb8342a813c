package report

import (
	"slices"
	"sync"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/internal/study/coach"
	"battleship/referee"
)

// reviews gathers the games that the coach reviews, for each entry that plays.
type reviews struct {
	entries []gamelog.Entry
	samples []*coach.Sample
}

func newReviews(playing []gamelog.Entry) reviews {
	r := reviews{entries: playing}
	for range playing {
		r.samples = append(r.samples, coach.NewSample(len(playing)))
	}
	return r
}

func (r reviews) offer(game gamelog.Game, side referee.Side) {
	sample := r.samples[game.Players[side]]
	// Shots at ships that move tell nothing about the shooter.
	opponentMoved := r.entries[game.Players[side.Other()]].Audit.Moved != ""
	if showsPlay(game) && !opponentMoved && sample.Wants(game.Number) {
		sample.Add(coach.Game{Number: game.Number, Fired: game.Shots(side), Received: game.Shots(side.Other())})
	}
}

// showsPlay reports whether a game lasted beyond its opening, with answers that can be believed.
func showsPlay(game gamelog.Game) bool {
	isFalse := func(fault *gamelog.Fault) bool { return fault != nil && fault.Kind == referee.FalseAnswer }
	return game.Clean() || len(game.Codes) > 2*standings.OpeningShots && !slices.ContainsFunc(game.Faults[:], isFalse)
}

// reviewer returns a function that gives an entry's review, and is safe for concurrent
// use. It reviews each entry only once, since a review is slow and partners share one.
func (r reviews) reviewer() func(entry int) coach.Review {
	var inField []*coach.Sample
	for i, sample := range r.samples {
		if r.entries[i].Role == gamelog.InField {
			inField = append(inField, sample)
		}
	}
	rivals := coach.RivalsIn(inField)
	var once []func() coach.Review
	for _, sample := range r.samples {
		once = append(once, sync.OnceValue(func() coach.Review { return sample.Review(rivals) }))
	}
	return func(entry int) coach.Review {
		if entry >= len(once) {
			return coach.Review{} // the entry is absent or held
		}
		return once[entry]()
	}
}
