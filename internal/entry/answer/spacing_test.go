package answer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"battleship/internal/entry/answer"
	"battleship/protocol"
	"battleship/referee"
)

func TestInputIsWhatEachSideRead(t *testing.T) {
	foul := &referee.Foul{}
	for name, c := range map[string]struct {
		codes         []protocol.Code
		verdict       referee.Verdict
		first, second string
	}{
		"second is sunk":      {[]protocol.Code{11, 122, 112, 945}, referee.Verdict{Winner: referee.First}, "000\n122\n900\n", "011\n112\n"},
		"first crashes":       {[]protocol.Code{11, 122}, referee.Verdict{Winner: referee.Second, Foul: foul}, "000\n122\n", "011\n900\n"},
		"first never answers": {nil, referee.Verdict{Winner: referee.Second, Foul: foul}, "000\n", "900\n"},
		"first's code is bad": {[]protocol.Code{11, 122, 700}, referee.Verdict{Winner: referee.Second, Foul: foul}, "000\n122\n900\n", "011\n900\n"},
		"a draw":              {[]protocol.Code{11, 22, 33}, referee.Verdict{Winner: referee.Nobody}, "000\n022\n900\n", "011\n900\n"},
	} {
		game := referee.Record{Codes: c.codes, Verdict: c.verdict}
		assert.Equal(t, c.first, answer.Joined.Input(game, referee.First), name)
		assert.Equal(t, c.second, answer.Joined.Input(game, referee.Second), name)
	}
	assert.Equal(t, "1 4 5\n1,4,5\n1\n4\n5\n", answer.Spaces.Line(145)+answer.Commas.Line(145)+answer.Lines.Line(145))
}
