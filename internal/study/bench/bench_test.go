package bench

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/strategy"
)

// A change in play must be meant: measure it with bench and match --sprt, then
// put the new signature here. The portable and the vector code share it.
func TestTheSignatureOfPlay(t *testing.T) {
	report, err := Run(t.Context(), Plan{
		Targeters: []string{"random", "hunt", "greedy", "bonus", "solver", "champion"},
		Placers:   []string{"uniform", "apart", "edge", "centre", "hidden", "champion"},
		Games:     2, Jobs: 2, Seed: 1,
	})
	require.NoError(t, err)
	require.Len(t, report.Results, 36)
	if runtime.GOARCH != "amd64" {
		t.Skip("needs amd64: other processors may round differently")
	}
	assert.Equal(t, "e994618b712e76d5", report.Signature)
}

func TestTheChampionSinksFleetsFasterThanHuntAndResistsHardOnes(t *testing.T) {
	report, err := Run(t.Context(), Plan{Targeters: []string{"hunt", "champion"}, Placers: []string{"uniform"}, Games: 100, Jobs: 2, Seed: 1})
	require.NoError(t, err)
	assert.Greater(t, report.Results[0].Mean-report.Results[1].Mean, 2.0)

	// A champion that searches the same way every time needs 51 shots for this fleet.
	fleet, err := board.ParseFleet("52-92 15-45 66-86 48-49 61-71")
	require.NoError(t, err)
	champion, err := strategy.NewTargeter("champion")
	require.NoError(t, err)
	const games = 50
	shots := 0
	for game := range games {
		shots += len(Sink(champion, fleet, stream(1, game, shotStream)))
	}
	assert.Less(t, shots, 46*games)
}

func TestResultsSumUpTheirGames(t *testing.T) {
	report, err := Run(t.Context(), Plan{Targeters: []string{"random"}, Placers: []string{"uniform"}, Games: 2000, Jobs: 3, Seed: 1})
	require.NoError(t, err)
	r := report.Results[0]
	// The last of 16 cells among 81 in random order comes at 16 * 82 / 17, with a deviation of 4.17.
	assert.InDelta(t, 16.0*82/17, r.Mean, 4*r.StandardError)
	assert.InDelta(t, 0.093, r.StandardError, 0.01)
	assert.Equal(t, 81, r.Worst)
	games, shots := 0, 0
	for n, count := range r.Histogram {
		games, shots = games+count, shots+n*count
	}
	assert.Equal(t, 2000, games)
	assert.InDelta(t, r.Mean, float64(shots)/2000, 1e-9)
}
