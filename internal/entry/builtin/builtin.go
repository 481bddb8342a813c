// Package builtin names the players that the binary itself provides.
package builtin

import (
	"strings"

	"battleship/strategy"
	"battleship/strategy/placement"
)

// Prefix marks a built-in player among files and commands.
const Prefix = "builtin:"

// A Player is a targeter and a placer, by name.
type Player struct{ Target, Place string }

// Default returns the player that the entry is when it is given no flags.
func Default() Player { return Player{"champion", "champion"} }

// Parse reads TARGET[/PLACE], with or without Prefix. With no placer, the
// default targeter keeps the default placer and the others place uniformly.
func Parse(text string) (Player, error) {
	target, place, hasPlace := strings.Cut(strings.TrimPrefix(text, Prefix), "/")
	switch {
	case hasPlace:
	case target == Default().Target:
		place = Default().Place
	default:
		place = "uniform"
	}
	player := Player{target, place}
	_, _, err := player.Parts()
	return player, err
}

// Parts returns a new targeter and placer of the player's names.
func (p Player) Parts() (strategy.Targeter, placement.Placer, error) {
	targeter, err := strategy.NewTargeter(p.Target)
	if err != nil {
		return nil, nil, err
	}
	placer, err := strategy.NewPlacer(p.Place)
	return targeter, placer, err
}

// NewBot returns the player's bot for one game.
func (p Player) NewBot(seed uint64) (*strategy.Bot, error) {
	targeter, placer, err := p.Parts()
	if err != nil {
		return nil, err
	}
	return strategy.NewBot(targeter, placer, seed), nil
}

// String returns TARGET/PLACE.
func (p Player) String() string { return p.Target + "/" + p.Place }
