// Package skirmish holds the rules of the tile game, and a computer player. It does no I/O.
package skirmish

import (
	"slices"

	"battleship/board"
	"battleship/internal/land/unit"
)

// A Tile is a square of the map, which has the size and the names of Battleship's board.
type Tile = board.Cell

// The numbers of the game.
const (
	FewestPlayers  = 2
	MostPlayers    = 4
	ActionsPerTurn = 3
	CampHitPoints  = 100
	CampRange      = 2
	StartingPoints = 100
	Income         = 20
)

// A defender can replace units as fast as they fall, so that no game would end. Therefore, from
// SiegeRound on, a camp loses Wear at the end of its player's turn unless they have a unit on the Well.
const (
	Well       = Tile(board.Cells / 2)
	SiegeRound = 6
	Wear       = 10
)

// A Seat numbers a player, from 0.
type Seat int

// Nobody is the Winner of a game that goes on.
const Nobody Seat = -1

// A Player is out once their camp has no hit points.
type Player struct {
	Camp      Tile
	HitPoints int
	Points    int
}

// IsOut reports whether the player's camp has fallen.
func (p Player) IsOut() bool { return p.HitPoints == 0 }

// A Unit is one piece on the field. Its flags are about its owner's present turn, or else the next one.
type Unit struct {
	Kind      unit.Kind
	Owner     Seat
	Tile      Tile
	HitPoints int

	isNew, hasMoved, hasAttacked, isReloading bool
}

// A Game is changed only by its methods. Its fields are for reading.
type Game struct {
	Players []Player
	Units   []Unit
	// Round counts from 1, and rises when the turn comes back to the first player.
	Round       int
	Turn        Seat
	ActionsLeft int
	Winner      Seat
}

// New returns the start of a game. The first two players get opposite corners.
func New(players int) *Game {
	const topLeft, topRight, bottomLeft, bottomRight = 0, board.Size - 1, board.Cells - board.Size, board.Cells - 1
	camps := []Tile{topLeft, bottomRight, topRight, bottomLeft}[:players]
	g := &Game{Round: 1, ActionsLeft: ActionsPerTurn, Winner: Nobody}
	for _, camp := range camps {
		g.Players = append(g.Players, Player{camp, CampHitPoints, StartingPoints})
	}
	return g
}

// Distance counts the steps between two tiles along rows and columns.
func Distance(a, b Tile) int {
	down, across := a.Row()-b.Row(), a.Col()-b.Col()
	return max(down, -down) + max(across, -across)
}

// unitAt returns nil if no unit is on the tile.
func (g *Game) unitAt(tile Tile) *Unit {
	if i := slices.IndexFunc(g.Units, func(u Unit) bool { return u.Tile == tile }); i >= 0 {
		return &g.Units[i]
	}
	return nil
}

// ownerAt returns the player whose unit or standing camp is on a tile, or Nobody.
func (g *Game) ownerAt(tile Tile) Seat {
	if u := g.unitAt(tile); u != nil {
		return u.Owner
	}
	return Seat(slices.IndexFunc(g.Players, func(p Player) bool { return p.Camp == tile && !p.IsOut() }))
}

// passTurn readies the units of the player whose turn ends, and pays the next. It returns what the siege cost the first.
func (g *Game) passTurn() (wear int) {
	for i := range g.Units {
		if u := &g.Units[i]; u.Owner == g.Turn {
			u.isReloading = u.hasAttacked && u.Kind.Traits().Reloads
			u.isNew, u.hasMoved, u.hasAttacked = false, false, false
		}
	}
	if g.Round >= SiegeRound && g.ownerAt(Well) != g.Turn && !g.Players[g.Turn].IsOut() {
		wear = Wear
		g.damageCamp(g.Turn, wear)
	}
	for isFound := false; !isFound; isFound = !g.Players[g.Turn].IsOut() {
		g.Turn = (g.Turn + 1) % Seat(len(g.Players))
		if g.Turn == 0 {
			g.Round++
		}
	}
	g.ActionsLeft = ActionsPerTurn
	if g.Round > 1 {
		g.Players[g.Turn].Points += Income
	}
	return wear
}

// damageCamp takes a player's units off the map if the camp falls.
func (g *Game) damageCamp(seat Seat, damage int) {
	g.Players[seat].HitPoints = max(g.Players[seat].HitPoints-damage, 0)
	if !g.Players[seat].IsOut() {
		return
	}
	g.Units = slices.DeleteFunc(g.Units, func(u Unit) bool { return u.Owner == seat })
	var standing []Seat
	for other, p := range g.Players {
		if !p.IsOut() {
			standing = append(standing, Seat(other))
		}
	}
	if len(standing) == 1 {
		g.Winner = standing[0]
	}
}
