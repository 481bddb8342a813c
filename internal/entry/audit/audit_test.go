package audit

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// honestDesigns have every kind of fleet, and every way to end a game that depends on the luck of the shots.
func honestDesigns(t testing.TB) []design {
	fixed := func(ships string) placement.Placer {
		fleet, err := board.ParseFleet(ships)
		require.NoError(t, err)
		return placement.Fixed(fleet)
	}
	designs := []design{
		{name: "a block in a corner", placer: fixed("11-15 21-24 31-33 25-35 16-26")},
		{name: "ships end to end", placer: fixed("51-55 56-59 44-46 64-65 66-76")},
		{name: "ships side by side", placer: fixed("33-73 34-64 35-55 65-75 46-47")},
		{name: "ships along the border", placer: fixed("11-15 19-49 97-99 81-91 17-18")},
		{name: "never wins", target: "random"},
		{name: "crashes at once", fails: func(*bot, board.Cell) bool { return true }},
		{name: "crashes at every hit", fails: isHit},
		{name: "crashes at the last hit", fails: isLastHit, target: "random"},
		{name: "crashes when its last ship is hit", fails: func(b *bot, cell board.Cell) bool { return b.shipsLost() == 4 && isHit(b, cell) }},
		{name: "crashes at a miss", fails: func(b *bot, cell board.Cell) bool { return !isHit(b, cell) }},
		{name: "quits when it has been lucky", fails: func(b *bot, _ board.Cell) bool { return len(b.Received) > 8*(b.hitsTaken()+1) }},
	}
	for _, placer := range strategy.Placers() {
		designs = append(designs, design{name: placer.Name, placer: placer.New()})
	}
	return designs
}

func TestCheatsAreConvicted(t *testing.T) {
	for _, cheat := range cheats() {
		test := cheat.test(t, 1, DefaultGames)
		assert.Contains(t, test.Evidence(), "where ships that stay still", cheat.name)
		assert.False(t, test.Doubtful(), cheat.name)
	}
}

// leaderGames is the length of a leader's test under the default settings.
const leaderGames = 16 * DefaultGames

func TestALeadersTestConvictsCheatsThatSeldomMove(t *testing.T) {
	for _, cheat := range rareCheats()[:3] {
		assert.NotEmpty(t, cheat.test(t, 1, leaderGames).Evidence(), cheat.name)
	}
}

func TestTheTestsOfOneEntryShareOneChanceOfAFalseAlarm(t *testing.T) {
	chance := 0.0
	for earlier := range 1000 {
		chance += 1 / NewTest(DefaultGames, earlier).conclusive
	}
	assert.InEpsilon(t, 1e-7, chance, 0.01)
	assert.Less(t, chance, 1e-7)
}

func TestHonestEntriesAreClearedEarly(t *testing.T) {
	designs := honestDesigns(t)
	games := 0
	for i, honest := range designs {
		test := honest.test(t, uint64(i), DefaultGames)
		assert.Empty(t, test.Evidence(), honest.name)
		assert.False(t, test.evidence.isStrong(), honest.name)
		games += test.Games()
	}
	assert.InDelta(t, leastGames, games/len(designs), leastGames/4)
}

func TestAWrongSinkingIsNotTakenForAShipThatMoves(t *testing.T) {
	replace := func(from, to board.Result, shareOfGames float64) design {
		return design{misreports: func(b *bot, result board.Result) board.Result {
			if result == from && b.mood < shareOfGames {
				return to
			}
			return result
		}}
	}
	for name, buggy := range map[string]design{
		"never sinks a boat":          replace(board.SunkBoat, board.Hit, 1),
		"sometimes sinks no cruiser":  replace(board.SunkCruiser, board.Hit, 0.2),
		"never sinks the battleship":  replace(board.SunkBattleship, board.Hit, 1),
		"calls the cruiser a PT boat": replace(board.SunkCruiser, board.SunkBoat, 1),
	} {
		test := buggy.test(t, 1, DefaultGames)
		assert.Positive(t, test.evidence.falseAnswers, name)
		assert.Empty(t, test.Evidence(), name)
	}
}

// withTruth plays one game, and returns its shots as the test weighs them and as they really were.
func withTruth(t *testing.T, d design, seed uint64, number int) (weighed, actual []shot) {
	var entry *watchedBot
	result, err := Play(t.Context(), seed, number, func(ctx context.Context, seed uint64, side referee.Side, rival referee.Player) (referee.Record, error) {
		entry = &watchedBot{bot: d.newBot(seed)}
		return playOn(ctx, side, entry, rival)
	})
	require.NoError(t, err)
	require.Len(t, result.shots, len(entry.aimedAt), "every shot is weighed, answered or not")

	_, _, rival := newGame(seed, number)
	actual = slices.Clone(result.shots)
	var view board.View
	for i, cell := range entry.aimedAt {
		cells, _ := rival.shooter.choices(&view)
		require.True(t, cells.Has(cell))
		actual[i].chance = float64(cells.Intersect(entry.Fleet.Cells()).Len()) / float64(cells.Len())
		actual[i].answer = miss
		if entry.Fleet.Cells().Has(cell) {
			actual[i].answer = hit
		}
		view = view.With(cell, entry.Fleet.Answer(view.Tried(), cell))
	}
	return result.shots, actual
}

// The bound on false alarms has two steps. Shots really hit with their true
// chances, which makes each true ratio a martingale. And whatever a game leaves
// unknown, no ratio that the test uses is above the true one.
func TestTheBoundOnFalseAlarms(t *testing.T) {
	var surplus, variance [followUp + 1]float64
	for i, honest := range honestDesigns(t) {
		for number := range 40 {
			weighed, actual := withTruth(t, honest, uint64(i), number)
			used, truth := newEvidence(), newEvidence()
			used.add(Result{shots: weighed})
			truth.add(Result{shots: actual})
			for h := range used.hypotheses {
				require.LessOrEqual(t, used.hypotheses[h].logRatio, truth.hypotheses[h].logRatio+1e-9, honest.name)
			}
			for _, s := range actual {
				surplus[s.purpose] -= s.chance
				if s.answer == hit {
					surplus[s.purpose]++
				}
				variance[s.purpose] += s.chance * (1 - s.chance)
			}
		}
	}
	for purpose := range surplus {
		assert.InDelta(t, 0, surplus[purpose], 4*math.Sqrt(variance[purpose]), "hits beyond those expected")
	}
}

func TestAShotLeavesTheExpectedRatioAsItWas(t *testing.T) {
	for _, h := range newEvidence().hypotheses {
		h.group.includes = func(shot) bool { return true }
		const chance = 0.3
		afterHit, afterMiss := h, h
		afterHit.add(Result{shots: []shot{{chance: chance, answer: hit}}})
		afterMiss.add(Result{shots: []shot{{chance: chance, answer: miss}}})
		assert.InDelta(t, 1, chance*math.Exp(afterHit.logRatio)+(1-chance)*math.Exp(afterMiss.logRatio), 1e-12)
	}
}

// Ships that touch leave open which hits belong to which ship, but not which cells the fleet covers.
func TestChancesAreExactOnceTheFleetIsSunk(t *testing.T) {
	sunk := 0
	for _, touching := range honestDesigns(t)[:3] {
		touching.target = "random"
		for number := range 20 {
			weighed, actual := withTruth(t, touching, 1, number)
			if last := actual[len(actual)-1]; last.hits == board.FleetCells-1 && last.answer == hit {
				assert.Equal(t, actual, weighed)
				sunk++
			}
		}
	}
	assert.Greater(t, sunk, 40)
}

func TestASeedRepeatsATest(t *testing.T) {
	cheat := cheats()[2]
	evidence := cheat.test(t, 5, DefaultGames).Evidence()
	assert.Equal(t, evidence, cheat.test(t, 5, DefaultGames).Evidence())
	assert.NotEqual(t, evidence, cheat.test(t, 6, DefaultGames).Evidence())
}

func TestWhenATestEnds(t *testing.T) {
	honest := design{}
	assert.True(t, NewTest(0, 0).Done())
	assert.Equal(t, 7, honest.test(t, 1, 7).Games())
	assert.GreaterOrEqual(t, honest.test(t, 1, 16*leastGames).Games(), 2*leastGames, "more games allowed make a longer look")

	hangs := design{fault: referee.Timeout, fails: func(*bot, board.Cell) bool { return true }}
	test := hangs.test(t, 1, DefaultGames)
	assert.Less(t, test.Games(), 10)
	assert.Empty(t, test.Evidence())
}

func TestAVerdictStands(t *testing.T) {
	test := cheats()[0].test(t, 1, DefaultGames)
	evidence := test.Evidence()
	for number := range 20 {
		result, err := Play(t.Context(), 2, number, design{}.play)
		require.NoError(t, err)
		test.Add(result)
	}
	assert.Equal(t, evidence, test.Evidence())
}

func TestACutTestIsDoubtfulWhileItIsShortOrShowsASign(t *testing.T) {
	doubtfulAfter := func(d design, games int) bool {
		test := NewTest(DefaultGames, 0)
		for number := range games {
			result, err := Play(t.Context(), 1, number, d.play)
			require.NoError(t, err)
			test.Add(result)
		}
		return test.Doubtful()
	}
	assert.True(t, doubtfulAfter(design{}, tellingGames-1))
	assert.False(t, doubtfulAfter(design{}, tellingGames))
	onceAGame := cheats()[1]
	assert.True(t, doubtfulAfter(onceAGame, onceAGame.test(t, 1, DefaultGames).Games()-1))
}
