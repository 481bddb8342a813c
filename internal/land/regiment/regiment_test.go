package regiment

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/draw"
	"battleship/internal/land/unit"
)

// byTheBook fights as the rules are worded, with one cursor over the enemies, and returns each side's hit points after each round.
func byTheBook(sides [2]Counts, rng *rand.Rand) (rounds [][2]int) {
	var kinds [2][]unit.Kind
	var left [2][]int
	var totals [2]int
	for side, counts := range sides {
		for kind := range unit.Kinds {
			for range counts[kind] {
				kinds[side] = append(kinds[side], kind)
				left[side] = append(left[side], kind.Traits().HitPoints)
				totals[side] += kind.Traits().HitPoints
			}
		}
	}
	for round := 0; totals[0] > 0 && totals[1] > 0; round++ {
		for side, other := range [...]int{1, 0} {
			target := 0
			for i, kind := range kinds[side] {
				if left[side][i] == 0 || totals[other] == 0 {
					continue
				}
				for left[other][target] == 0 {
					target = (target + 1) % len(left[other])
				}
				if kind != unit.Archer || round%2 == 0 {
					damage := min(kind.Blow(rng), left[other][target])
					left[other][target] -= damage
					totals[other] -= damage
				}
				target = (target + 1) % len(left[other])
			}
		}
		rounds = append(rounds, totals)
	}
	return rounds
}

func TestBattlesFollowTheRules(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 1))
		plan := Plan{Attackers: Muster(20+rng.IntN(1500), rng), Defenders: Muster(20+rng.IntN(1500), rng), Seed: seed}
		battle := plan.Battle()
		var rounds [][2]int
		for _, round := range battle.Rounds[1:] {
			rounds = append(rounds, [2]int{round.Attackers.HitPoints, round.Defenders.HitPoints})
		}
		require.Equal(t, byTheBook([2]Counts{plan.Attackers, plan.Defenders}, rand.New(rand.NewPCG(seed, 0))), rounds, plan)
		require.Equal(t, rounds[len(rounds)-1][1] == 0, battle.Winner == "attackers", plan)
	}
}

func TestAMusterSpendsWhatItCan(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for points := 20; points < 2000; points += 7 {
		require.Equal(t, points-points%20, Muster(points, rng).Cost())
	}
	assert.NotContains(t, Muster(DefaultPoints, rng), 0, "it is a mixture")
}

func TestEachRollIsEquallyLikely(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	seen := map[int]int{}
	for range 11_000 {
		seen[unit.Chariot.Blow(rng)]++
	}
	assert.Len(t, seen, 11)
	for damage := 6; damage <= 36; damage += 3 {
		assert.InDelta(t, 1000, seen[damage], 120, damage)
	}
}

func TestASeriesGivesTheChanceThatCanBeWorkedOut(t *testing.T) {
	// A chariot loses to one soldier only if it fails to deal 20 in time, and the soldier needs three blows for 30.
	series, err := Plan{Attackers: Counts{0, 0, 1}, Defenders: Counts{1, 0, 0}, Seed: 1}.Series(2000)
	require.NoError(t, err)
	assert.Greater(t, series.Interval[0], 0.99)
	// An archer's first arrow kills a soldier with a roll of 10 or more.
	atOnce := 0
	for seed := range uint64(4000) {
		if len(Plan{Attackers: Counts{0, 1, 0}, Defenders: Counts{1, 0, 0}, Seed: seed}.Battle().Rounds) == 2 {
			atOnce++
		}
	}
	assert.InDelta(t, 3.0/11, float64(atOnce)/4000, 0.025)
}

func TestTheColumnsAreAligned(t *testing.T) {
	text := Plan{Attackers: Counts{10, 5, 8}, Defenders: Counts{1, 0, 0}}.Battle().Text(draw.Style{})
	assert.Contains(t, text, "Soldiers: 10 | Archers:  5 | Chariots:  8\n  Total remaining hit points: 540\n")
	assert.Contains(t, text, "Soldiers:  0 | Archers:  0 | Chariots:  0\n  Total remaining hit points: 0\nEnd of round 1\n")
}

func BenchmarkSeries(b *testing.B) {
	for b.Loop() {
		_, err := Plan{Points: DefaultPoints}.Series(100_000)
		require.NoError(b, err)
	}
}
