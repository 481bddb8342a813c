package main

import (
	"battleship/internal/engine/belief"
	"battleship/internal/study/bench"
	"battleship/strategy"
)

// placersOpponents returns the shooters that a placer hides from. Those who are
// told the habit anew each round stay a best response to it. The common ones,
// which people write, never adapt.
func placersOpponents(common float64) []opponent {
	opponents := []opponent{
		{"bonus", 0.6 * (1 - common), told("bonus", belief.Knowing)},
		{"solver", 0.4 * (1 - common), told("solver", belief.Knowing)},
	}
	if common == 0 {
		return opponents
	}
	return append(opponents,
		opponent{"greedy", 0.5 * common, func(*belief.Habit) strategy.Targeter { return bench.QuickGreedy() }},
		opponent{"hunt", 0.5 * common, func(*belief.Habit) strategy.Targeter { return builtinTargeter("hunt") }})
}

// told returns a targeter whose prior follows from each round's habit.
func told(name string, prior func(*belief.Habit) *belief.Prior) func(*belief.Habit) strategy.Targeter {
	return func(h *belief.Habit) strategy.Targeter {
		targeter := builtinTargeter(name)
		targeter.(bench.Informable).Believe(prior(h))
		return targeter
	}
}

func builtinTargeter(name string) strategy.Targeter {
	targeter, err := strategy.NewTargeter(name)
	if err != nil {
		panic(err) // the names are written in this file
	}
	return targeter
}
