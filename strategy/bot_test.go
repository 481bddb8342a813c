package strategy

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/protocol"
	"battleship/strategy/placement"
)

func TestEveryTargeterSinksEveryKindOfFleet(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, listed := range Targeters() {
		targeter := listed.New()
		for _, placer := range Placers() {
			fleet := placer.New().Place(rng)
			var now Situation
			for now.View.Sunk() < board.FleetShips {
				cell := targeter.Aim(now, rng)
				require.False(t, now.View.Tried().Has(cell), "%s against %v", listed.Name, fleet)
				now.View = now.View.With(cell, fleet.Answer(now.View.Tried(), cell))
			}
			assert.True(t, now.View.Fits(fleet))
		}
	}
}

func TestNoAnswersMakeATargeterRepeatOrFail(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, listed := range Targeters() {
		for _, results := range [][]board.Result{{0}, {1}, {7}, {0, 1}, {0, 0, 0, 0, 1, 1, 7}, {0, 0, 0, 1, 1, 2, 3, 4, 5, 8}} {
			targeter := listed.New()
			var now Situation
			for range board.Cells {
				cell := targeter.Aim(now, rng)
				require.False(t, now.View.Tried().Has(cell), "%s given %v", listed.Name, results)
				now.View = now.View.With(cell, results[rng.IntN(len(results))])
			}
		}
	}
}

func TestTheBotAnswersTrulyAndEndsWithGameOver(t *testing.T) {
	bot := NewBot(hunt{}, placement.Uniform(), 3)
	fleet := bot.Situation().Fleet
	var earlier board.Set
	for c := range fleet.Cells().All() {
		assert.Equal(t, fleet.Answer(earlier, c), bot.Respond(protocol.NewCode(board.Miss, c)).Result())
		earlier = earlier.With(c)
	}
	assert.Equal(t, protocol.GameOver, bot.Respond(55))
	assert.Len(t, bot.Situation().Incoming, board.FleetCells)
}

// stubborn always asks for the same cell.
type stubborn board.Cell

func (s stubborn) Aim(Situation, *rand.Rand) board.Cell { return board.Cell(s) }

func TestAnIllegalShotIsReplacedAndReported(t *testing.T) {
	for careless, want := range map[stubborn]string{
		0:   "in turn 2 the targeter chose 11, which it had already tried",
		200: "in turn 1 the targeter chose board.Cell(200), which is off the board",
	} {
		bot := NewBot(careless, placement.Uniform(), 4)
		var warnings []string
		bot.Warn = func(message string) { warnings = append(warnings, message) }
		var fired board.Set
		for range board.Cells + 2 {
			cell, ok := bot.Respond(protocol.Start).Shot()
			require.True(t, ok)
			fired = fired.With(cell)
			require.Equal(t, min(len(bot.Shots())+1, board.Cells), fired.Len())
		}
		require.GreaterOrEqual(t, len(warnings), board.Cells-1)
		assert.Contains(t, warnings[0], want)
	}
}

func TestASeedRepeatsAGame(t *testing.T) {
	play := func(seed uint64) (board.Fleet, []board.Shot) {
		bot := NewBot(newChampion(), placement.Champion(), seed)
		for range 10 {
			bot.Respond(protocol.Start)
		}
		return bot.Situation().Fleet, bot.Shots()
	}
	fleet, shots := play(5)
	sameFleet, sameShots := play(5)
	otherFleet, _ := play(6)
	assert.Equal(t, fleet, sameFleet)
	assert.Equal(t, shots, sameShots)
	assert.NotEqual(t, fleet, otherFleet)
}

func TestUnknownNamesListTheChoices(t *testing.T) {
	_, err := NewTargeter("best")
	require.ErrorContains(t, err, `no targeter "best": choose one of random, hunt, greedy`)
	_, err = NewPlacer("center")
	require.ErrorContains(t, err, "centre")
}
