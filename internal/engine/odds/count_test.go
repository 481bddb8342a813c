package odds

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/belief"
)

func viewOf(t testing.TB, text string) board.View {
	shots, err := board.ParseShots(text)
	require.NoError(t, err)
	return board.ViewOf(shots...)
}

func TestKnownPositions(t *testing.T) {
	lines, err := os.ReadFile("../../../testdata/positions.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, lines)
	for line := range bytes.Lines(lines) {
		var known struct {
			Shots  string
			Fleets int64
			Cells  [][]int64
		}
		require.NoError(t, json.Unmarshal(line, &known))
		want := Odds{known.Fleets, [board.Cells]int64(slices.Concat(known.Cells...))}
		view := viewOf(t, known.Shots)
		assert.Equal(t, want, Fleets(view), known.Shots)
		assert.Equal(t, want, countWith(sweepPortable, &view), "portable: %s", known.Shots)
		if known.Fleets < 1e6 {
			assert.Equal(t, want, plain(view), "plain: %s", known.Shots)
		}
		witness, possible := Witness(view)
		assert.Equal(t, known.Fleets > 0, possible, known.Shots)
		assert.Equal(t, possible, possible && view.Fits(witness), known.Shots)
	}
}

// obvious tries every fleet that avoids the misses, and replays the shots on it.
func obvious(shots []board.Shot) Odds {
	var misses board.Set
	for _, shot := range shots {
		if shot.Result == board.Miss {
			misses = misses.With(shot.Cell)
		}
	}
	var odds Odds
	var options [board.FleetShips][]board.Ship
	for i, length := range board.Lengths() {
		for ship := range board.Ships(length) {
			if !ship.Cells().Overlaps(misses) {
				options[i] = append(options[i], ship)
			}
		}
	}
	var ships [board.FleetShips]board.Ship
	var place func(i, from int, used board.Set)
	place = func(i, from int, used board.Set) {
		if i == board.FleetShips {
			if fleet, _ := board.NewFleet(ships[:]...); gives(fleet, shots) {
				odds.Fleets++
				for c := range used.All() {
					odds.Cells[c]++
				}
			}
			return
		}
		for j, ship := range options[i][from:] {
			if !ship.Cells().Overlaps(used) {
				ships[i] = ship
				next := 0
				if ship.Len() == 2 {
					next = j + 1 // the boats are alike
				}
				place(i+1, next, used.Union(ship.Cells()))
			}
		}
	}
	place(0, 0, board.Set{})
	return odds
}

func gives(fleet board.Fleet, shots []board.Shot) bool {
	var earlier board.Set
	for _, shot := range shots {
		if fleet.Answer(earlier, shot.Cell) != shot.Result {
			return false
		}
		earlier = earlier.With(shot.Cell)
	}
	return true
}

// randomGame fires at each water cell and each ship cell with the given chances, in random order.
func randomGame(rng *rand.Rand, water, ship float64) []board.Shot {
	fleet := belief.Even().Place(rng)
	var shots []board.Shot
	var earlier board.Set
	for _, i := range rng.Perm(board.Cells) {
		c, chance := board.Cell(i), water
		if fleet.Cells().Has(c) {
			chance = ship
		}
		if rng.Float64() < chance {
			shots = append(shots, board.Shot{Cell: c, Result: fleet.Answer(earlier, c)})
			earlier = earlier.With(c)
		}
	}
	return shots
}

func TestAgreesWithTheObviousCounter(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	impossible := 0
	for game := range 120 {
		shots := randomGame(rng, 0.85, rng.Float64())
		if game%3 == 0 {
			// A false answer, but never a sunk code for the last ship, which a View forgives.
			shots[rng.IntN(len(shots)/2)].Result = board.Result(1 + rng.IntN(3))
		}
		view, want := board.ViewOf(shots...), obvious(shots)
		require.Equal(t, want, Fleets(view), "%v", shots)
		require.Equal(t, want, countWith(sweepPortable, &view), "%v", shots)
		witness, found := Witness(view)
		require.Equal(t, want.Fleets > 0, found, "%v", shots)
		if found {
			assert.True(t, view.Fits(witness))
		} else {
			impossible++
		}
	}
	assert.Greater(t, impossible, 10, "the sample should hold impossible positions")
}

func TestAgreesWithThePlainCounterOnOpenBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		shots := randomGame(rng, 0.35, 0.4*rng.Float64())
		view := board.ViewOf(shots...)
		require.Equal(t, plain(view), Fleets(view), "%v", shots)
	}
}

func TestLikeliestKeepsTies(t *testing.T) {
	odds := Fleets(viewOf(t, "55:1"))
	centre, _ := board.At(5, 5)
	assert.Equal(t, board.SetOf(centre).Neighbours(), odds.Likeliest(board.SetOf(centre).Complement()))
	assert.InDelta(t, 1, odds.Chance(centre), 0)
}

func BenchmarkEarlyPositions(b *testing.B) {
	counters := []struct {
		name  string
		count func(board.View) Odds
	}{
		{"plain", plain},
		{"portable", func(view board.View) Odds { return countWith(sweepPortable, &view) }},
		{"fastest", Fleets},
	}
	for _, position := range []struct{ name, shots string }{
		{"empty", ""},
		{"five-misses", "55:0 44:0 66:0 37:0 73:0"},
		{"one-hit", "55:0 44:1"},
		{"two-hits", "55:1 56:1"},
		{"boat-sunk", "55:1 56:2"},
	} {
		view := viewOf(b, position.shots)
		for _, counter := range counters {
			b.Run(position.name+"/"+counter.name, func(b *testing.B) {
				for b.Loop() {
					counter.count(view)
				}
			})
		}
	}
}
