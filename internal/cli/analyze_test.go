package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnalyzeMatchesTheKnownPositions(t *testing.T) {
	type position struct {
		Shots  string
		Fleets int64
		Cells  [][]int64
	}
	data, err := os.ReadFile("../../testdata/positions.jsonl")
	require.NoError(t, err)
	var known []position
	var in, out strings.Builder
	for line := range strings.Lines(string(data)) {
		var p position
		require.NoError(t, json.Unmarshal([]byte(line), &p))
		known = append(known, p)
		in.WriteString(p.Shots + "\r\n")
	}
	require.NoError(t, analyzeLines(strings.NewReader(in.String()), &out))
	printed := strings.Split(strings.TrimSpace(out.String()), "\n")
	require.Len(t, printed, len(known))
	for i, want := range known {
		got := position{Shots: want.Shots}
		require.NoError(t, json.Unmarshal([]byte(printed[i]), &got))
		assert.Equal(t, want, got)
	}
}
