// Package tournament schedules a round robin and plays its games side by side.
package tournament

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
)

// A Schedule is a round robin. Every game is fixed by these three fields and
// worked out when asked for, so a schedule of any length takes no memory.
//
// Games are numbered from 1, round by round. Each pairing plays once in a
// round, and swaps the start from one round to the next.
type Schedule struct {
	// Players holds distinct names.
	Players []string
	// Rounds is the number of games for each pairing.
	Rounds int
	// Seed decides the seeds of all the games.
	Seed uint64
}

// A Game is a place in a schedule. Its arrays are indexed by referee.Side.
type Game struct {
	Number int
	// Players holds indexes into Schedule.Players.
	Players [2]int
	// Rematch counts the earlier games with the same players on the same sides.
	Rematch int
	// Seeds holds a seed for each player. It depends on the two names and not
	// on the rest of the field. One seed tells nothing of another, unless the
	// schedule's own can be guessed.
	Seeds [2]uint64
}

// Len returns the number of games.
func (s Schedule) Len() int { return s.Rounds * pairings(len(s.Players)) }

// All yields the games in order.
func (s Schedule) All() iter.Seq[Game] {
	return func(yield func(Game) bool) {
		for number := 1; number <= s.Len(); number++ {
			if game, _ := s.Game(number); !yield(game) {
				return
			}
		}
	}
}

// Game returns the game of a number, if the schedule has one.
func (s Schedule) Game(number int) (Game, bool) {
	if number < 1 || number > s.Len() {
		return Game{}, false
	}
	perRound := pairings(len(s.Players))
	round, pairing := (number-1)/perRound, (number-1)%perRound
	// Pairings run 0-1, 0-2, 1-2, 0-3...: the later player is the triangular root.
	second := int((1 + math.Sqrt(float64(1+8*pairing))) / 2)
	first := pairing - pairings(second)
	if laterStarts(first, second, round) {
		first, second = second, first
	}
	game := Game{Number: number, Players: [2]int{first, second}, Rematch: round / 2}
	digest := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %d", s.Seed, s.Players[first], s.Players[second], game.Rematch))
	game.Seeds = [2]uint64{binary.BigEndian.Uint64(digest[:]), binary.BigEndian.Uint64(digest[8:])}
	return game, true
}

// Find returns the game with the given Players and Rematch, if the schedule has one.
func (s Schedule) Find(players [2]int, rematch int) (Game, bool) {
	earlier, later := min(players[0], players[1]), max(players[0], players[1])
	if earlier < 0 || earlier == later || later >= len(s.Players) {
		return Game{}, false
	}
	round := 2 * rematch
	if laterStarts(earlier, later, round) != (players[0] == later) {
		round++
	}
	return s.Game(round*pairings(len(s.Players)) + pairings(later) + earlier + 1)
}

func pairings(players int) int { return players * (players - 1) / 2 }

// laterStarts shares out the starts of each round like the squares of a chessboard.
func laterStarts(earlier, later, round int) bool { return (earlier+later+round)%2 == 0 }
