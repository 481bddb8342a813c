package skirmish

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/land/unit"
)

// What the computer takes each kind of action to be worth. It looks no further ahead than a move that lets a unit strike.
const (
	holding   = 400
	striking  = 300
	closingIn = 200
	buying    = 100
	killing   = 30
)

// Suggest returns a legal action for the player whose turn it is.
func (g *Game) Suggest(rng *rand.Rand) Action {
	// It may wish for what it cannot pay for yet, and so saves up now and then.
	wished := unit.Kind(rng.IntN(int(unit.Kinds)))
	best, bestWorth := Action{Verb: EndTurn}, 0.0
	weigh := func(a Action, worth int) {
		if varied := float64(worth) + rng.Float64(); worth > 0 && varied > bestWorth {
			best, bestWorth = a, varied
		}
	}
	if wished.Traits().Cost <= g.Players[g.Turn].Points {
		for _, site := range g.Sites(g.Turn) {
			weigh(Action{Verb: Buy, Kind: wished, To: site}, buying-g.nearestEnemy(site))
		}
	}
	for _, u := range g.Units {
		if u.Owner != g.Turn {
			continue
		}
		for _, target := range g.Targets(u) {
			weigh(Action{Verb: Attack, From: u.Tile, To: target}, striking+g.worthOfBlow(u, target))
		}
		for _, to := range g.Moves(u) {
			weigh(Action{Verb: Move, From: u.Tile, To: to}, g.worthOfMove(u, to))
		}
	}
	return best
}

func (g *Game) worthOfBlow(u Unit, tile Tile) int {
	damage := u.Kind.Traits().Attack * (unit.LowestRoll + unit.HighestRoll) / 2
	target := g.unitAt(tile)
	switch {
	case target == nil && g.Players[g.ownerAt(tile)].HitPoints <= ActionsPerTurn*damage:
		return damage + 2*killing
	case target == nil:
		return damage
	case target.HitPoints <= damage || tile == Well:
		return damage + killing
	}
	return damage + target.Kind.Traits().Attack
}

// worthOfMove heads for the well, and once that is held, for the enemy. It favours the
// units that are nearest, so that the few actions are not spread over all.
func (g *Game) worthOfMove(u Unit, to Tile) int {
	traits := u.Kind.Traits()
	before, after := g.nearestEnemy(u.Tile), g.nearestEnemy(to)
	switch {
	case to == Well:
		return holding
	case u.Tile == Well:
		return 0
	case before > traits.Reach && after <= traits.Reach && u.CanAttack() && g.ActionsLeft > 1:
		return closingIn + traits.Attack*traits.Attack + after
	case g.ownerAt(Well) != g.Turn:
		before, after = Distance(u.Tile, Well), Distance(to, Well)
	}
	if before <= traits.Reach && g.ownerAt(Well) != Nobody || after >= before {
		return 0
	}
	return 2*board.Size + 2*(before-after) - before
}

// nearestEnemy returns the distance from a tile to the nearest unit or camp of another player.
func (g *Game) nearestEnemy(from Tile) int {
	nearest := 2 * board.Size
	for _, u := range g.Units {
		if u.Owner != g.Turn {
			nearest = min(nearest, Distance(from, u.Tile))
		}
	}
	for seat, p := range g.Players {
		if Seat(seat) != g.Turn && !p.IsOut() {
			nearest = min(nearest, Distance(from, p.Camp))
		}
	}
	return nearest
}
