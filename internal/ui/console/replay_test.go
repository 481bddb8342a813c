package console

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/protocol"
	"battleship/referee"
)

func crashedGame() gamelog.Game {
	game := gamelog.Game{Names: [2]string{"sweeper", "\x1b[2Jspiral"}, Codes: []protocol.Code{11, 155, 12, 256}, Winner: referee.Second}
	game.Number, game.Faults[referee.First] = 7, &gamelog.Fault{Kind: referee.Crash, Turn: 3, Reason: "it ended", Evidence: "Segmentation fault"}
	return game
}

func TestAPipeGetsEveryRound(t *testing.T) {
	var out strings.Builder
	require.NoError(t, NewViewer(nil, &out).Show(t.Context(), crashedGame()))
	var words []string
	for line := range strings.Lines(out.String()) {
		if line = strings.TrimSpace(line); line != "" && !strings.ContainsAny(line, "|+") {
			words = append(words, strings.Join(strings.Fields(line), " "))
		}
	}
	assert.Equal(t, `Game 7: sweeper against spiral
Round 1 of 3
sweeper spiral
Afloat: B D C P P Afloat: B D C P P
Unhit: 16 cells Unhit: 15 cells
011 sweeper: I open fire at 11
155 spiral: 11 is a hit; I fire at 55
Round 2 of 3
sweeper spiral
Afloat: B D C P P Afloat: B D C P
Unhit: 16 cells Unhit: 14 cells
012 sweeper: 55 is a miss; I fire at 12
256 spiral: 12 sank my PT Boat; I fire at 56
Round 3 of 3
sweeper spiral
Afloat: B D C P P Afloat: B D C P
Unhit: 16 cells Unhit: 14 cells
spiral wins: crash by sweeper on turn 3
sweeper: it ended
Segmentation fault`, strings.Join(words, "\n"))
}
