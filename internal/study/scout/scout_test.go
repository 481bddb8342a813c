package scout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/strategy/placement"
)

// quickArena watches its rivals play a cheaper shooter than the champion.
func quickArena(t *testing.T, seed uint64) *arena {
	a := newArena(t, seed)
	a.champion = newContestant(t, "bonus/champion")
	return a
}

func TestAFixedFleetIsRecognisedAmongOthers(t *testing.T) {
	t.Parallel()
	a, book := quickArena(t, 1), new(Book)
	for _, name := range []string{"hunt/uniform", "hunt/edge", "random/apart", "bonus/centre", "bonus/fixed", "hunt/other"} {
		a.watch(book, newContestant(t, name), 10)
	}
	rival := []contestant{newContestant(t, "bonus/fixed")}
	named, unnamed := a.test(book, "bonus/fixed", rival, 4), a.test(book, "", rival, 4)
	assert.Equal(t, tally{games: 4, wins: 4, shotsInWins: 4 * board.FleetCells}, named)
	assert.Less(t, unnamed.shotsInWins/unnamed.wins, 22.0)
	assert.Contains(t, book.Find("bonus/fixed").Profile().Summary, "the same fleet, 11-15 31-61 57-77 38-39 83-84")
}

func TestGamesWithoutANameGoToTheRivalThatTheyFit(t *testing.T) {
	t.Parallel()
	a, book := newArena(t, 2), new(Book)
	for range 8 {
		a.learn(book, "", newContestant(t, "bonus/fixed"), 1, new(tally))
		a.learn(book, "", newContestant(t, "random/other"), 1, new(tally))
	}
	require.Equal(t, []string{"unnamed-1", "unnamed-2"}, book.Names())
	assert.Equal(t, 8, book.Rivals[0].Profile().Games)
}

func TestAFleetSeenOnceIsTriedFirst(t *testing.T) {
	t.Parallel()
	a, book := newArena(t, 7), new(Book)
	var first, later tally
	a.learn(book, "it", newContestant(t, "random/fixed"), 1, &first)
	a.learn(book, "it", newContestant(t, "random/fixed"), 4, &later)
	assert.Greater(t, first.shotsInWins, 25.0)
	assert.Less(t, later.shotsInWins/later.wins, 18.0)
}

func TestAChangedFleetIsLearntAnew(t *testing.T) {
	t.Parallel()
	a, book := newArena(t, 3), new(Book)
	a.learn(book, "it", newContestant(t, "hunt/fixed"), 15, new(tally))
	a.learn(book, "it", newContestant(t, "hunt/other"), 8, new(tally))
	assert.Contains(t, book.Find("it").Profile().Summary, "the same fleet, 23-27 41-71 95-97 55-56 69-79")
}

func TestProfilesNameRealHabitsAndNoOthers(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"random/uniform": "Its ships show no habit. It seldom follows up a hit at once.",
		"hunt/apart":     "It keeps its ships apart. It searches a checkerboard and follows up its hits.",
		"hunt/centre":    "It avoids the border. It searches a checkerboard and follows up its hits.",
	} {
		book := new(Book)
		quickArena(t, 4).watch(book, newContestant(t, name), 40)
		assert.Equal(t, want, book.Find(name).Profile().Summary)
	}
}

func TestBlindShootingIsNotTakenForAChange(t *testing.T) {
	t.Parallel()
	book := new(Book)
	quickArena(t, 8).watch(book, newContestant(t, "random/uniform"), 40)
	searches := book.Find("random/uniform").Profile().Searches
	assert.Less(t, slices.Max(searches[:]), 0.45)
}

// A ship that is never found lies where the shots did not go.
func TestUnfinishedGamesAreEvidence(t *testing.T) {
	t.Parallel()
	var e Evidence
	for c := range board.Cell(5 * board.Size) {
		e.Answers = append(e.Answers, board.Shot{Cell: c, Result: board.Miss})
	}
	book := new(Book)
	for range 10 {
		book.Watch("low", e)
	}
	p := book.Find("low").Profile()
	assert.Less(t, p.Hides[20], 0.06)
	assert.Greater(t, p.Hides[65], 0.35)
	assert.Contains(t, p.Summary, "favours the bottom")
}

func TestFleetsHideWhereAScannerLooksLast(t *testing.T) {
	t.Parallel()
	var scan Evidence
	for c := range board.Cell(60) {
		scan.Shots = append(scan.Shots, board.Shot{Cell: c, Result: board.Miss})
	}
	book, rng := new(Book), rand.New(rand.NewPCG(5, 5))
	for range 20 {
		book.Watch("scanner", scan)
	}
	lowCells := func(name string) (cells int) {
		for range 50 {
			for c := range book.Placer(name).Place(rng).Cells().All() {
				cells += int(c) / 54
			}
		}
		return cells
	}
	assert.Greater(t, lowCells("scanner"), 50*14)
	assert.Less(t, lowCells("someone else"), 50*8)
}

func TestShipsTouchUnlessTheRivalFiresAllRoundItsHits(t *testing.T) {
	t.Parallel()
	touching := func(rival contestant) float32 {
		book := new(Book)
		quickArena(t, 9).watch(book, rival, 30)
		return book.Placer(rival.name).(*belief.Habit).Spacing.Side
	}
	assert.Less(t, touching(newContestant(t, "hunt/uniform")), float32(0.3))
	assert.Greater(t, touching(newLearningRival(t, "long-memory")), float32(3))
}

func TestOneGameShowsNoHabit(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"hunt/edge", "bonus/fixed", "random/centre"} {
		book := new(Book)
		quickArena(t, 10).watch(book, newContestant(t, name), 1)
		assert.Equal(t, tooFewToPlace+" "+tooFewToSearch, book.Find(name).Profile().Summary)
	}
}

func TestTheChampionIsShownAndFoundByItsShortName(t *testing.T) {
	t.Parallel()
	book := new(Book)
	book.Watch("champion/champion", evidence)
	assert.Contains(t, book.Profiles().Text(draw.Style{}), "champion, from 1 game")
	assert.NotContains(t, book.Profiles().Text(draw.Style{}), "champion/champion")
	assert.Equal(t, "champion/champion", Know(book, "champion").Opponent)

	book.Watch("champion", evidence)
	assert.Contains(t, book.Profiles().Text(draw.Style{}), "champion/champion, from 1 game")
	assert.Equal(t, "champion", Know(book, "champion").Opponent)
}

func TestTheHabitOfWholeFleetsIsTheirPlacers(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(11, 11))
	habitOf := func(placer placement.Placer) *belief.Habit {
		fleets := make([]board.Fleet, 100)
		for i := range fleets {
			fleets[i] = placer.Place(rng)
		}
		return HabitOf(fleets)
	}
	weight := func(h *belief.Habit, text string) float32 {
		ship, err := board.ParseShip(text)
		require.NoError(t, err)
		return h.Weights[berth.Of(ship)]
	}
	edge := habitOf(placement.Edge())
	assert.Greater(t, weight(edge, "13-17"), 5*weight(edge, "53-57"))
	assert.Less(t, habitOf(placement.Apart()).Spacing.Side, float32(0.05))
}

func TestFalseAnswersTeachNothing(t *testing.T) {
	t.Parallel()
	book := new(Book)
	book.Watch("liar", Evidence{Answers: []board.Shot{{Cell: 0, Result: board.SunkBattleship}}})
	assert.Zero(t, book.Find("liar").Hiding)
}

func TestAFullBookKeepsTheRivalsThatMatter(t *testing.T) {
	t.Parallel()
	book, turn := new(Book), Evidence{Shots: []board.Shot{{Cell: 40}}}
	for range 20 {
		book.Watch("regular", turn)
	}
	for i := range MaxRivals + 20 {
		book.Watch(fmt.Sprint("visitor ", i), turn)
	}
	assert.Len(t, book.Rivals, MaxRivals)
	assert.NotNil(t, book.Find("regular"))
}

func TestTouchingRatesAreThoseOfUniformFleets(t *testing.T) {
	t.Parallel()
	rng, even := rand.New(rand.NewPCG(6, 6)), belief.Even()
	var pairs, sides, corners float64
	for range 5000 {
		ships := even.Place(rng).Ships()
		for i, ship := range ships {
			for _, other := range ships[:i] {
				pairs++
				if b := berth.Of(ship); b.Sides().Overlaps(other.Cells()) {
					sides++
				} else if b.Corners().Overlaps(other.Cells()) {
					corners++
				}
			}
		}
	}
	assert.InDelta(t, sideRate, sides/pairs, 0.005)
	assert.InDelta(t, cornerRate, corners/pairs, 0.005)
}
