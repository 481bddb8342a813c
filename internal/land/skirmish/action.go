package skirmish

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/internal/land/unit"
)

// A Verb is a kind of action.
type Verb string

// The first three each take one of a turn's actions. A player can give up at any time.
const (
	Buy     Verb = "buy"
	Move    Verb = "move"
	Attack  Verb = "attack"
	EndTurn Verb = "end"
	GiveUp  Verb = "give up"
)

// An Action is what a player asks to do.
type Action struct {
	Verb Verb
	// Kind is what to buy, and From the tile of the unit that moves or attacks.
	Kind     unit.Kind
	From, To Tile
}

// An Event is an action that was made. Its Kind is that of the unit which was bought or acted.
type Event struct {
	Action
	By Seat
	// Victim owns what was attacked, which Target names. Destroyed says that it is gone.
	Victim    Seat
	Target    string
	Damage    int
	Destroyed bool
	// Wear is what the player's own camp lost, if the action ended their turn.
	Wear int
}

// Camp is the Target of an attack on a camp.
const Camp = "camp"

// Do makes an action, or changes nothing and returns why it is not allowed, as a clause.
func (g *Game) Do(by Seat, a Action, rng *rand.Rand) (Event, error) {
	if err := g.refusal(by, a); err != nil {
		return Event{}, err
	}
	e := Event{Action: a, By: by}
	switch a.Verb {
	case Buy:
		g.Players[by].Points -= a.Kind.Traits().Cost
		g.Units = append(g.Units, Unit{Kind: a.Kind, Owner: by, Tile: a.To, HitPoints: a.Kind.Traits().HitPoints, isNew: true})
	case Move:
		u := g.unitAt(a.From)
		e.Kind = u.Kind
		u.Tile = a.To
		u.hasMoved = true
	case Attack:
		g.attack(&e, rng)
	case GiveUp:
		g.damageCamp(by, CampHitPoints)
	}
	if by != g.Turn || g.Winner != Nobody {
		return e, nil
	}
	g.ActionsLeft--
	if g.ActionsLeft == 0 || a.Verb == EndTurn || a.Verb == GiveUp {
		e.Wear = g.passTurn()
	}
	return e, nil
}

func (g *Game) attack(e *Event, rng *rand.Rand) {
	attacker := g.unitAt(e.From)
	attacker.hasAttacked = true
	e.Kind = attacker.Kind
	e.Damage = attacker.Kind.Blow(rng)
	e.Victim = g.ownerAt(e.To)
	if target := g.unitAt(e.To); target != nil {
		e.Target = target.Kind.String()
		target.HitPoints -= e.Damage
		e.Destroyed = target.HitPoints <= 0
		g.Units = slices.DeleteFunc(g.Units, func(u Unit) bool { return u.HitPoints <= 0 })
		return
	}
	e.Target = Camp
	g.damageCamp(e.Victim, e.Damage)
	e.Destroyed = g.Players[e.Victim].IsOut()
}

func (g *Game) refusal(by Seat, a Action) error {
	switch {
	case g.Winner != Nobody:
		return errors.New("the game is over")
	case g.Players[by].IsOut():
		return errors.New("you are out of the game")
	case a.Verb == GiveUp:
		return nil
	case by != g.Turn:
		return errors.New("it is not your turn")
	case a.Verb == EndTurn:
		return nil
	case a.Verb == Buy:
		return g.refusalToBuy(a.Kind, a.To)
	case a.Verb != Move && a.Verb != Attack:
		return errors.New("there is no such action")
	}
	u := g.unitAt(a.From)
	switch {
	case u == nil || u.Owner != by:
		return fmt.Errorf("you have no unit on %v", a.From)
	case a.Verb == Move:
		return g.refusalToMove(*u, a.To)
	}
	return g.refusalToAttack(*u, a.To)
}

var errTaken = errors.New("that tile is not empty")

func (g *Game) refusalToBuy(kind unit.Kind, to Tile) error {
	player := g.Players[g.Turn]
	switch {
	case kind < 0 || kind >= unit.Kinds:
		return errors.New("there is no such unit")
	case kind.Traits().Cost > player.Points:
		return fmt.Errorf("that %v costs %d points, and you have %d", kind, kind.Traits().Cost, player.Points)
	case Distance(player.Camp, to) > CampRange:
		return fmt.Errorf("a new unit must stand within %d tiles of your camp", CampRange)
	case g.ownerAt(to) != Nobody:
		return errTaken
	}
	return nil
}

func (g *Game) refusalToMove(u Unit, to Tile) error {
	switch most := u.Kind.Traits().Move; {
	case u.isNew:
		return errors.New("a unit cannot move in the turn in which it is bought")
	case u.hasMoved:
		return fmt.Errorf("that %v has moved in this turn already", u.Kind)
	case Distance(u.Tile, to) > most:
		return fmt.Errorf("that tile is %d away, and the %v moves %d", Distance(u.Tile, to), u.Kind, most)
	case g.ownerAt(to) != Nobody:
		return errTaken
	}
	return nil
}

func (g *Game) refusalToAttack(u Unit, to Tile) error {
	switch reach := u.Kind.Traits().Reach; {
	case !g.isEnemyAt(u.Owner, to):
		return errors.New("no enemy is on that tile")
	case u.isNew:
		return errors.New("a unit cannot attack in the turn in which it is bought")
	case u.hasAttacked:
		return fmt.Errorf("that %v has attacked in this turn already", u.Kind)
	case u.isReloading:
		return fmt.Errorf("that %v must reload in this turn", u.Kind)
	case Distance(u.Tile, to) > reach:
		return fmt.Errorf("that enemy is %d away, and the %v reaches %d", Distance(u.Tile, to), u.Kind, reach)
	}
	return nil
}

func (g *Game) isEnemyAt(of Seat, tile Tile) bool {
	owner := g.ownerAt(tile)
	return owner != Nobody && owner != of
}

// CanMove reports whether the unit has its move left.
func (u Unit) CanMove() bool { return !u.isNew && !u.hasMoved }

// CanAttack reports whether the unit has its attack left.
func (u Unit) CanAttack() bool { return !u.isNew && !u.hasAttacked && !u.isReloading }

// Sites returns the tiles on which a player could place a new unit.
func (g *Game) Sites(seat Seat) []Tile {
	return tilesNear(g.Players[seat].Camp, CampRange, func(to Tile) bool { return g.ownerAt(to) == Nobody })
}

// Moves returns the tiles that a unit can go to.
func (g *Game) Moves(u Unit) []Tile {
	return tilesNear(u.Tile, u.Kind.Traits().Move, func(to Tile) bool { return g.refusalToMove(u, to) == nil })
}

// Targets returns the tiles of the enemies that a unit can strike.
func (g *Game) Targets(u Unit) []Tile {
	return tilesNear(u.Tile, u.Kind.Traits().Reach, func(to Tile) bool { return g.refusalToAttack(u, to) == nil })
}

func tilesNear(from Tile, distance int, wanted func(Tile) bool) (tiles []Tile) {
	for tile := range Tile(board.Cells) {
		if Distance(from, tile) <= distance && wanted(tile) {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}
