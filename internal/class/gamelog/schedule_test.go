package gamelog_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/testenv/gametest"
)

func TestAGameKeepsItsNumberSidesAndSeedsAsTheScheduleGrows(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := gamelog.Size{Programs: random.IntN(4), Rounds: 1 + random.IntN(3)}
		var sizes []gamelog.Size
		var earlier []gamelog.Slot
		for range 5 {
			sizes = gamelog.GrownTo(sizes, size)
			schedule := scheduleOf(sizes)
			slots := slices.Collect(schedule.All())
			require.Len(t, slots, size.Games())
			require.True(t, slices.Equal(earlier, slots[:len(earlier)]), "sizes %v", sizes)
			for i, slot := range slots {
				require.Equal(t, i+1, slot.Number)
				require.Equal(t, i+1, schedule.Number(slot.Players, slot.Round), "so no two numbers are one game")
			}
			earlier = slots
			size.Programs += random.IntN(3)
			size.Rounds += random.IntN(3)
		}
	}
}

func scheduleOf(sizes []gamelog.Size) gamelog.Schedule {
	last := sizes[len(sizes)-1]
	var names []string
	for i := range last.Programs {
		names = append(names, fmt.Sprint("program ", i))
	}
	lineup := gametest.Lineup(last.Rounds, names...)
	lineup.Sizes = sizes
	return lineup.Schedule()
}
