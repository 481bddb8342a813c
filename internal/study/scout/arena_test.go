package scout

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// A contestant is a rival of our bot.
type contestant struct {
	name     string
	targeter strategy.Targeter
	placer   placement.Placer
	// remember, if set, is given each game, as evidence about our bot.
	remember func(Evidence)
}

var fixedFleets = map[string]string{
	"fixed": "11-15 31-61 57-77 83-84 38-39",
	"other": "23-27 41-71 95-97 55-56 69-79",
}

// newContestant takes TARGET/PLACE, where PLACE may also be fixed or other: two fleets that never change.
func newContestant(t testing.TB, name string) contestant {
	target, place, _ := strings.Cut(name, "/")
	targeter, err := strategy.NewTargeter(target)
	require.NoError(t, err)
	if text, ok := fixedFleets[place]; ok {
		fleet, err := board.ParseFleet(text)
		require.NoError(t, err)
		return contestant{name: name, targeter: targeter, placer: placement.Fixed(fleet)}
	}
	placer, err := strategy.NewPlacer(place)
	require.NoError(t, err)
	return contestant{name: name, targeter: targeter, placer: placer}
}

// An arena plays our bot against rivals, with the start swapped each game.
type arena struct {
	t        testing.TB
	rng      *rand.Rand
	champion contestant
	played   int
	// held, if set, is our bot's placer in every game.
	held PlacerChoice
}

func newArena(t testing.TB, seed uint64) *arena {
	return &arena{t: t, rng: rand.New(rand.NewPCG(seed, 0)), champion: newContestant(t, "champion/champion")}
}

type tally struct{ games, wins, shotsInWins float64 }

func (s tally) winRate() float64 { return 100 * s.wins / s.games }

// play plays one game with a book, in which the rival goes by the name.
func (a *arena) play(book *Book, name string, rival contestant, score *tally) Evidence {
	choice := cmp.Or(a.held, book.Choose(name))
	ours := strategy.NewBot(book.Targeter(name, a.champion.targeter), book.placerOf(choice, name), a.rng.Uint64())
	theirs := strategy.NewBot(rival.targeter, rival.placer, a.rng.Uint64())
	us := referee.Side(a.played % 2)
	a.played++
	var seats [2]referee.Player
	seats[us] = referee.InProcess(ours)
	seats[us.Other()] = referee.InProcess(theirs)
	record, err := referee.Play(a.t.Context(), seats[0], seats[1])
	require.NoError(a.t, err)
	require.Nil(a.t, record.Foul)
	score.games++
	if record.Winner == us {
		score.wins++
		score.shotsInWins += float64(len(record.Shots(us)))
	}
	if rival.remember != nil {
		rival.remember(Evidence{Shots: record.Shots(us), Answers: record.Shots(us.Other())})
	}
	return Evidence{Shots: record.Shots(us.Other()), Answers: record.Shots(us), Placer: choice}
}

// watch adds games that a rival plays against the champion with no dossier.
func (a *arena) watch(book *Book, rival contestant, games int) {
	for range games {
		book.Watch(rival.name, a.play(new(Book), "", rival, new(tally)))
	}
}

func (a *arena) learn(book *Book, name string, rival contestant, games int, score *tally) {
	for range games {
		book.Meet(name, a.play(book, name, rival, score))
	}
}

func (a *arena) test(book *Book, name string, rivals []contestant, games int) (score tally) {
	for i := range games {
		a.play(book, name, rivals[i/2%len(rivals)], &score)
	}
	return score
}
