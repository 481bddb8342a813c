package bench

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	assert.Equal(t, "4f66509940ad2826", report.Signature)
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
