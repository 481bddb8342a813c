package referee_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/odds"
	"battleship/internal/entry/builtin"
	"battleship/protocol"
	"battleship/referee"
)

type turnFunc func(protocol.Code) (protocol.Code, error)

func (f turnFunc) Turn(_ context.Context, sent protocol.Code) (protocol.Code, error) { return f(sent) }

// saying writes the codes in order, then repeats the last.
func saying(codes ...protocol.Code) referee.Player {
	return turnFunc(func(protocol.Code) (protocol.Code, error) {
		code := codes[0]
		if len(codes) > 1 {
			codes = codes[1:]
		}
		return code, nil
	})
}

// interrogate plays a game in which First fires the shots and Second gives their answers.
func interrogate(t *testing.T, text string) (referee.Record, []board.Shot) {
	t.Helper()
	shots, err := board.ParseShots(text)
	require.NoError(t, err)
	var questions, answers []protocol.Code
	for _, shot := range shots {
		questions = append(questions, protocol.NewCode(board.Miss, shot.Cell))
		answers = append(answers, protocol.NewCode(shot.Result, 0))
	}
	record, err := referee.Play(t.Context(), saying(questions...), saying(answers...))
	require.NoError(t, err)
	return record, shots
}

const fourSunk = "11:1 12:1 13:1 14:1 15:5 31:1 32:1 33:1 34:4 51:1 52:1 53:3 71:1 72:2 "

func TestFalseAnswersAreDiagnosed(t *testing.T) {
	for shots, reason := range map[string]string{
		"55:0 55:1":                     "55 was called a miss before",
		"55:1 55:2":                     "55 had been hit before",
		"55:1 56:9":                     "only 0 of the 5 ships",
		"55:1 56:3":                     "could only be 0 (miss) or 1 (hit) or 2 (sunk PT Boat)",
		"11:1 12:1 13:3 31:1 32:1 33:3": "no such ship was still afloat",
		"21:0 13:0 11:1 12:1":           "if the hit at 12 had been 2 (sunk PT Boat)",
		"21:0 11:1 12:1 13:0":           "if the hit at 12 had been 2 (sunk PT Boat)",
		"12:0 21:0 11:1":                "no ship afloat can lie on 11",
		"11:1 12:0 21:0":                "leaves no room",
		fourSunk + "91:1 92:2":          "must be 900",
		fourSunk + "91:1 92:1":          "must be 900",
		fourSunk + "91:9":               "cannot have sunk yet",
	} {
		t.Run(shots, func(t *testing.T) {
			record, fired := interrogate(t, shots)
			require.NotNil(t, record.Foul)
			assert.Equal(t, referee.FalseAnswer, record.Foul.Fault)
			assert.Contains(t, record.Foul.Reason, reason)
			assert.Equal(t, referee.First, record.Winner)
			assert.Equal(t, len(fired), record.Turn)
			assert.Equal(t, fired[:len(fired)-1], record.Shots(referee.First))
		})
	}
}

func TestRepeatedShotsMayBeAnsweredThreeWays(t *testing.T) {
	record, fired := interrogate(t, fourSunk+"11:0 11:1 11:5 99:0 99:0 91:1 91:0 92:9")
	assert.Equal(t, referee.Verdict{Winner: referee.First, Turn: len(fired)}, record.Verdict)
	assert.Equal(t, fired, record.Shots(referee.First))
}

func TestFaultyFirstCodes(t *testing.T) {
	for code, fault := range map[protocol.Code]referee.Fault{
		655: referee.BadCode, 800: referee.BadCode, 1055: referee.BadCode, 25655: referee.BadCode,
		0: referee.BadShot, 50: referee.BadShot, 5: referee.BadShot,
		155: referee.FalseAnswer, 900: referee.FalseAnswer,
	} {
		record, err := referee.Play(t.Context(), saying(code), saying(11))
		require.NoError(t, err)
		require.NotNil(t, record.Foul, "code %d", code)
		assert.Equal(t, fault, record.Foul.Fault, "code %d", code)
		assert.Equal(t, referee.Second, record.Winner)
		assert.Equal(t, []protocol.Code{code}, record.Codes)
	}
}

func TestAnEndlessGameIsADraw(t *testing.T) {
	record, err := referee.Play(t.Context(), saying(11), saying(11))
	require.NoError(t, err)
	assert.Equal(t, referee.Nobody, record.Winner)
	assert.Len(t, record.Shots(referee.First), 1000)
	assert.Len(t, record.Shots(referee.Second), 1000)
}

func TestOnlyAFoulIsBlamed(t *testing.T) {
	failing := func(err error) referee.Player {
		return turnFunc(func(protocol.Code) (protocol.Code, error) { return 0, err })
	}
	foul := &referee.Foul{Fault: referee.Timeout, Reason: "slow"}
	record, err := referee.Play(t.Context(), saying(11), failing(foul))
	require.NoError(t, err)
	assert.Equal(t, referee.Verdict{Winner: referee.First, Turn: 1, Foul: foul}, record.Verdict)

	broken := errors.New("out of pipes")
	_, err = referee.Play(t.Context(), saying(11), failing(broken))
	require.ErrorIs(t, err, broken)

	stopped, stop := context.WithCancel(t.Context())
	stop()
	record, err = referee.Play(stopped, failing(foul), saying(11))
	require.ErrorIs(t, err, context.Canceled)
	assert.Nil(t, record.Foul)
}

func TestAPanicIsACrash(t *testing.T) {
	var broken *sweeper
	record, err := referee.Play(t.Context(), referee.InProcess(broken), saying(11))
	require.NoError(t, err)
	require.NotNil(t, record.Foul)
	assert.Equal(t, referee.Crash, record.Foul.Fault)
}

func playHunters(t testing.TB, seed uint64) referee.Record {
	var players [2]referee.Player
	for i := range players {
		bot, err := builtin.Player{Target: "hunt", Place: "uniform"}.NewBot(2*seed + uint64(i))
		require.NoError(t, err)
		players[i] = referee.InProcess(bot)
	}
	record, err := referee.Play(t.Context(), players[0], players[1])
	require.NoError(t, err)
	return record
}

func TestHonestPlayersAreNeverAccused(t *testing.T) {
	for seed := range uint64(100) {
		record := playHunters(t, seed)
		require.Nil(t, record.Foul, "seed %d", seed)
		require.Equal(t, board.FleetCells, board.ViewOf(record.Shots(record.Winner)...).Hits().Len())
	}
}

// firstImpossible searches afresh after every shot, where the referee takes short cuts.
func firstImpossible(shots []board.Shot) (int, bool) {
	for i := range shots {
		if _, possible := odds.Witness(board.ViewOf(shots[:i+1]...)); !possible {
			return i, true
		}
	}
	return 0, false
}

func TestALieIsCaughtAtTheFirstImpossibleAnswer(t *testing.T) {
	rng, caught := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range uint64(100) {
		honest := playHunters(t, seed)
		shots := honest.Shots(honest.Winner)
		lie := &shots[rng.IntN(len(shots)-1)]
		lie.Result = 1 - min(lie.Result, board.Hit)
		record, _ := interrogate(t, strings.Trim(fmt.Sprint(shots), "[]"))
		first, impossible := firstImpossible(shots)
		require.Equal(t, impossible, record.Foul != nil, "seed %d", seed)
		if impossible {
			require.Equal(t, first+1, record.Turn, "seed %d", seed)
			caught++
		}
	}
	assert.Greater(t, caught, 90)
}

// BenchmarkJudging replays recorded games, so that it times the referee alone.
func BenchmarkJudging(b *testing.B) {
	var games [64][2][]protocol.Code
	for seed := range games {
		for i, code := range playHunters(b, uint64(seed)).Codes {
			games[seed][i%2] = append(games[seed][i%2], code)
		}
	}
	for i := 0; b.Loop(); i++ {
		game := games[i%len(games)]
		if _, err := referee.Play(b.Context(), saying(game[0]...), saying(game[1]...)); err != nil {
			b.Fatal(err)
		}
	}
}

func TestWinner(t *testing.T) {
	for name, c := range map[string]struct {
		codes   []protocol.Code
		faulted [2]bool
		want    referee.Side
	}{
		"the second says 9":   {[]protocol.Code{11, 900}, [2]bool{}, referee.First},
		"the first says 9":    {[]protocol.Code{11, 11, 955}, [2]bool{}, referee.Second},
		"a fault comes first": {[]protocol.Code{11, 900}, [2]bool{true, false}, referee.Second},
		"both forfeit":        {nil, [2]bool{true, true}, referee.Nobody},
		"a draw":              {[]protocol.Code{11, 11}, [2]bool{}, referee.Nobody},
	} {
		assert.Equal(t, c.want, referee.Winner(c.codes, c.faulted), name)
	}
}
