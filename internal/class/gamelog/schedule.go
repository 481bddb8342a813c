package gamelog

import (
	"iter"

	"battleship/referee/tournament"
)

// A Size is the programs and the rounds of a round robin.
type Size struct{ Programs, Rounds int }

func (s Size) pairings() int { return s.Programs * (s.Programs - 1) / 2 }

// Games returns the number of games if every two programs meet in every round.
func (s Size) Games() int { return s.Rounds * s.pairings() }

// A Schedule is a round robin that can grow, by more programs or more rounds. The games that
// it gains are numbered after those that it had, round by round, so a game keeps its number.
// Two programs that need not meet still have their numbers, which then stay unused.
type Schedule struct {
	// whole gives the sides and the seeds. Its own numbers would change as it grows.
	whole tournament.Schedule
	// sizes lists what it has grown through. Each has more programs or more rounds than the one before, but not both.
	sizes []Size
}

// A Slot is a place in a schedule.
type Slot struct {
	// Game gives the number, and the players as places among a Lineup's entries.
	tournament.Game
	// Round counts from 0. Rounds 0 and 1 are a pair, in which each side starts once, and so on.
	Round int
}

// GrownTo returns the sizes that a schedule has been through, once it holds another.
func GrownTo(sizes []Size, size Size) []Size {
	if len(sizes) == 0 {
		return []Size{size}
	}
	sizes = sizes[:len(sizes):len(sizes)] // the caller's list stays as it is
	if last := sizes[len(sizes)-1]; size.Programs > last.Programs {
		sizes = append(sizes, Size{size.Programs, last.Rounds})
	}
	if last := sizes[len(sizes)-1]; size.Rounds > last.Rounds {
		sizes = append(sizes, Size{last.Programs, size.Rounds})
	}
	return sizes
}

// Size returns the size that the schedule has grown to.
func (s Schedule) Size() Size { return s.sizes[len(s.sizes)-1] }

// Number returns the number of the game between two programs in a round that the schedule has.
func (s Schedule) Number(players [2]int, round int) int {
	earlier, later := min(players[0], players[1]), max(players[0], players[1])
	pairing := Size{Programs: later}.pairings() + earlier
	var before Size
	for _, size := range s.sizes {
		switch {
		case later >= size.Programs || round >= size.Rounds:
			before = size
		case size.Programs > before.Programs:
			return before.Games() + round*(size.pairings()-before.pairings()) + pairing - before.pairings() + 1
		default:
			return round*size.pairings() + pairing + 1
		}
	}
	return 0
}

// Slot returns the game of a number, if the schedule has one.
func (s Schedule) Slot(number int) (Slot, bool) {
	var before Size
	for _, size := range s.sizes {
		if number < 1 || number > size.Games() {
			before = size
			continue
		}
		round, pairing := (number-1)/size.pairings(), (number-1)%size.pairings()
		if added := size.pairings() - before.pairings(); added > 0 {
			place := number - 1 - before.Games()
			round, pairing = place/added, before.pairings()+place%added
		}
		game, _ := s.whole.Game(round*s.Size().pairings() + pairing + 1)
		game.Number = number
		return Slot{game, round}, true
	}
	return Slot{}, false
}

// All yields the games in order.
func (s Schedule) All() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for number := 1; number <= s.Size().Games(); number++ {
			if slot, _ := s.Slot(number); !yield(slot) {
				return
			}
		}
	}
}

// programsOf returns the names under which the log has a game's players.
func (s Schedule) programsOf(slot Slot) [2]string {
	return [2]string{s.whole.Players[slot.Players[0]], s.whole.Players[slot.Players[1]]}
}

func (s Schedule) stored(game Game) Line {
	game.Names = s.programsOf(game.Slot)
	return game.Line()
}
