package bench

import (
	"fmt"
	"math"

	"golang.org/x/exp/stats"

	"battleship/internal/draw"
)

// A Comparison says how a second entry differs from a first. Both met the same
// fleets and the same shooters, game by game, which takes out much of the luck.
type Comparison struct {
	// Attack is how many fewer shots the second needs, and Defence how many more its fleets survive.
	Attack  Gain `json:"attack"`
	Defence Gain `json:"defence"`
}

// A Gain is in shots a game, and is negative if the second entry is worse.
type Gain struct {
	Shots         float64 `json:"shots"`
	StandardError float64 `json:"standard_error"`
	// Clear says that it is over two standard errors, which luck alone gives about once in twenty times.
	Clear bool `json:"clear"`
}

// gainOf returns how many more shots the games of some results took than the same games of others.
func gainOf(more, fewer []Result) Gain {
	differences := make([]float64, len(more[0].lengths))
	for i := range more {
		for game := range differences {
			differences[game] += (more[i].lengths[game] - fewer[i].lengths[game]) / float64(len(more))
		}
	}
	if len(differences) < 2 {
		return Gain{Shots: differences[0]}
	}
	mean, deviation := stats.MeanAndStdDev(differences)
	gain := Gain{Shots: mean, StandardError: deviation / math.Sqrt(float64(len(differences)))}
	// A few games say too little even of their own luck.
	const fewestGames = 20
	gain.Clear = len(differences) >= fewestGames && math.Abs(mean) > 2*gain.StandardError
	return gain
}

// sentence words a gain in one half of the game.
func (g Gain) sentence(half, first, second string) string {
	first, second = draw.PlayerName(first), draw.PlayerName(second)
	if g.Shots < 0 {
		first, second = second, first
	}
	switch {
	case g.Shots == 0 && g.StandardError == 0:
		return fmt.Sprintf("%s: no difference.", half)
	case g.Clear:
		return fmt.Sprintf("%s: %s is better than %s by %.1f shots (s.e. %.1f). That is more than luck.", half, second, first, math.Abs(g.Shots), g.StandardError)
	}
	return fmt.Sprintf("%s: %s leads by %.1f shots (s.e. %.1f), which could be luck. More --games would tell.", half, second, math.Abs(g.Shots), g.StandardError)
}
