package strategy

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/protocol"
	"battleship/strategy/placement"
)

// A Bot plays one game honestly: its fleet is fixed when it is made, and every
// answer is true. It is a protocol.Player, and takes any code without failing.
type Bot struct {
	targeter Targeter
	rng      *rand.Rand
	now      Situation
	received board.Set
	fired    []board.Shot
	aimed    board.Cell
	waiting  bool // for the result of the shot at aimed
	over     bool
}

// NewBot returns a bot with its fleet placed. The same seed and the same
// codes give the same game; its shots tell nothing of its fleet.
func NewBot(targeter Targeter, placer placement.Placer, seed uint64) *Bot {
	return &Bot{
		targeter: targeter,
		rng:      stream(seed, "shots"),
		now:      Situation{Fleet: placer.Place(stream(seed, "fleet"))},
	}
}

// stream returns a generator whose output tells nothing of the seed's other streams.
func stream(seed uint64, purpose string) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	copy(key[8:], purpose)
	return rand.New(rand.NewChaCha8(key))
}

// Respond takes the result of the bot's last shot, answers the opponent's, and
// fires. A shot that names no cell is answered as a miss, and a result that is
// not valid stays unknown. Once either fleet is sunk it answers GameOver.
func (b *Bot) Respond(code protocol.Code) protocol.Code {
	if b.waiting {
		b.waiting = false
		b.fired = append(b.fired, board.Shot{Cell: b.aimed, Result: code.Result()})
		b.now.View = b.now.View.With(b.aimed, code.Result())
	}
	if b.over || code.Result() == board.GameOver || b.now.View.Sunk() == board.FleetShips {
		b.over = true
		return protocol.GameOver
	}
	result := board.Miss
	if cell, ok := code.Shot(); ok {
		result = b.now.Fleet.Answer(b.received, cell)
		b.received = b.received.With(cell)
		b.now.Incoming = append(b.now.Incoming, board.Shot{Cell: cell, Result: result})
	}
	if result == board.GameOver {
		b.over = true
		return protocol.GameOver
	}
	b.aimed, b.waiting = b.aim(), true
	return protocol.NewCode(result, b.aimed)
}

// aim keeps a careless targeter from wasting a shot or leaving the board.
func (b *Bot) aim() board.Cell {
	untried := b.now.View.Tried().Complement()
	if !untried.Empty() {
		if cell := b.targeter.Aim(b.now, b.rng); untried.Has(cell) {
			return cell
		}
	}
	return anyOf(b.rng, untried)
}

// Situation returns what the bot knows.
func (b *Bot) Situation() Situation {
	now := b.now
	now.Incoming = slices.Clone(now.Incoming)
	return now
}

// Shots returns the bot's own shots that have been answered, in order.
func (b *Bot) Shots() []board.Shot { return slices.Clone(b.fired) }
