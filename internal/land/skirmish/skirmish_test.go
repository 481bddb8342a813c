package skirmish

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/land/unit"
)

func snapshot(g *Game) Game {
	copied := *g
	copied.Players = slices.Clone(g.Players)
	copied.Units = slices.Clone(g.Units)
	return copied
}

// anyAction is often nearly legal: one of the units acts on a tile that is close to it.
func anyAction(g *Game, rng *rand.Rand) (Seat, Action) {
	by := g.Turn
	if rng.IntN(10) == 0 {
		by = Seat(rng.IntN(len(g.Players)))
	}
	a := Action{Verb: []Verb{Buy, Move, Attack, Attack, "fly"}[rng.IntN(5)], Kind: unit.Kind(rng.IntN(5) - 1), From: g.Players[by].Camp}
	if len(g.Units) > 0 && a.Verb != Buy {
		a.From = g.Units[rng.IntN(len(g.Units))].Tile
	}
	near := tilesNear(a.From, 5, func(Tile) bool { return true })
	a.To = near[rng.IntN(len(near))]
	return by, a
}

// A history knows, for the unit on each tile, the round in which it last did each thing. It judges by the rules as they are worded.
type history [board.Cells]struct{ bought, moved, attacked int }

func (h *history) allows(g *Game, by Seat, a Action) bool {
	var occupant [board.Cells]int // a seat, from 1
	for seat, p := range g.Players {
		if p.HitPoints > 0 {
			occupant[p.Camp] = seat + 1
		}
	}
	var actor *Unit
	for _, u := range g.Units {
		occupant[u.Tile] = int(u.Owner) + 1
		if u.Tile == a.From && u.Owner == by {
			actor = &u
		}
	}
	past, distance := h[a.From], Distance(a.From, a.To)
	isReady := actor != nil && past.bought < g.Round
	switch {
	case by != g.Turn:
		return false
	case a.Verb == Buy:
		isKind := a.Kind >= unit.Soldier && a.Kind <= unit.Chariot
		return isKind && []int{20, 20, 60}[a.Kind] <= g.Players[by].Points && Distance(g.Players[by].Camp, a.To) <= 2 && occupant[a.To] == 0
	case a.Verb == Move:
		return isReady && past.moved < g.Round && distance <= []int{2, 2, 4}[actor.Kind] && occupant[a.To] == 0
	case a.Verb == Attack:
		isEnemy := occupant[a.To] != 0 && occupant[a.To] != int(by)+1
		return isReady && isEnemy && distance <= []int{1, 3, 1}[actor.Kind] && (past.attacked == 0 || g.Round-past.attacked >= []int{1, 2, 1}[actor.Kind])
	}
	return a.Verb == EndTurn
}

func (h *history) add(round int, a Action) {
	switch a.Verb {
	case Buy:
		h[a.To].bought, h[a.To].moved, h[a.To].attacked = round, 0, 0
	case Move:
		h[a.To] = h[a.From]
		h[a.To].moved = round
	case Attack:
		h[a.From].attacked = round
	}
}

func hitPointsOn(g *Game, tile Tile) int {
	if u := g.unitAt(tile); u != nil {
		return u.HitPoints
	}
	if owner := g.ownerAt(tile); owner != Nobody {
		return g.Players[owner].HitPoints
	}
	return 0
}

func checkEffects(t *testing.T, before, after *Game, e Event) {
	t.Helper()
	own, now := before.Players[e.By], after.Players[e.By]
	switch e.Verb {
	case Buy:
		require.Equal(t, own.Points-e.Kind.Traits().Cost, now.Points)
	case Attack:
		attack := before.unitAt(e.From).Kind.Traits().Attack
		require.True(t, e.Damage%attack == 0 && e.Damage >= 2*attack && e.Damage <= 12*attack, e)
		require.Equal(t, max(hitPointsOn(before, e.To)-e.Damage, 0), hitPointsOn(after, e.To))
	}
	for i, u := range after.Units {
		require.True(t, u.HitPoints > 0 && !after.Players[u.Owner].IsOut() && after.unitAt(u.Tile) == &after.Units[i], u)
	}
	if after.Winner != Nobody {
		return
	}
	if e.Verb != EndTurn && before.ActionsLeft > 1 {
		require.Equal(t, []int{int(before.Turn), before.ActionsLeft - 1, own.HitPoints}, []int{int(after.Turn), after.ActionsLeft, now.HitPoints})
		return
	}
	wear := 0
	if well := after.unitAt(Well); before.Round >= 6 && (well == nil || well.Owner != e.By) {
		wear = 10
	}
	require.Equal(t, max(own.HitPoints-wear, 0), now.HitPoints)
	require.True(t, after.Turn != before.Turn && after.ActionsLeft == 3 && !after.Players[after.Turn].IsOut())
	require.Equal(t, before.Players[after.Turn].Points+20*min(after.Round-1, 1), after.Players[after.Turn].Points)
}

func TestEveryActionIsJudgedByTheRulesAndEveryGameEnds(t *testing.T) {
	for seed := range uint64(45) {
		rng := rand.New(rand.NewPCG(seed, 1))
		g := New(2 + int(seed%3))
		var past history
		for g.Winner == Nobody {
			require.Less(t, g.Round, 60, seed)
			by, a := anyAction(g, rng)
			isSuggested := rng.IntN(8) == 0
			if isSuggested {
				by, a = g.Turn, g.Suggest(rng)
			}
			before := snapshot(g)
			event, err := g.Do(by, a, rng)
			require.Equal(t, past.allows(&before, by, a), err == nil, "seed %d: %+v: %v", seed, a, err)
			if err != nil {
				require.False(t, isSuggested)
				require.Equal(t, before, snapshot(g))
				continue
			}
			past.add(before.Round, a)
			checkEffects(t, &before, g, event)
		}
		for seat, p := range g.Players {
			assert.Equal(t, Seat(seat) != g.Winner, p.IsOut())
		}
	}
}

func TestAPlayerCanGiveUpAtAnyTime(t *testing.T) {
	g := New(3)
	for _, by := range []Seat{1, 0} {
		assert.Equal(t, Seat(0), g.Turn)
		assert.Equal(t, ActionsPerTurn, g.ActionsLeft)
		_, err := g.Do(by, Action{Verb: GiveUp}, nil)
		require.NoError(t, err)
	}
	assert.Equal(t, Seat(2), g.Winner)
	_, err := g.Do(2, Action{Verb: GiveUp}, nil)
	assert.ErrorContains(t, err, "over")
}
