package strategy

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"battleship/board"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/strategy/placement"
)

// A Bot plays one game honestly: its fleet is fixed when it is made, and every
// answer is true. It is a protocol.Player, and takes any code without failing.
type Bot struct {
	// Warn is told of each illegal shot that the targeter chooses, which the bot
	// replaces with a random legal one. If Warn is nil, the message goes to standard error.
	Warn func(message string)

	targeter Targeter
	rng      *rand.Rand
	state    side.State
}

// NewBot returns a bot with its fleet placed. The same seed and the same
// codes give the same game; its shots tell nothing of its fleet.
func NewBot(targeter Targeter, placer placement.Placer, seed uint64) *Bot {
	return &Bot{
		targeter: targeter,
		rng:      stream(seed, "shots"),
		state:    side.State{Fleet: placer.Place(stream(seed, "fleet"))},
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
func (b *Bot) Respond(code protocol.Code) protocol.Code { return b.state.Respond(code, b.aim) }

// aim keeps a faulty targeter from wasting a shot or leaving the board.
func (b *Bot) aim() board.Cell {
	untried := b.state.View.Tried().Complement()
	if untried.Empty() {
		return anyOf(b.rng) // only false answers make a game last so long
	}
	chosen := b.targeter.Aim(Situation{b.state.View, b.state.Fleet, b.state.Received}, b.rng)
	if untried.Has(chosen) {
		return chosen
	}
	replacement := anyOf(b.rng, untried)
	b.warnOfIllegalShot(chosen, replacement)
	return replacement
}

func (b *Bot) warnOfIllegalShot(chosen, replacement board.Cell) {
	mistake := fmt.Sprintf("board.Cell(%d), which is off the board", uint8(chosen))
	if chosen < board.Cells {
		mistake = fmt.Sprintf("%v, which it had already tried", chosen)
	}
	message := fmt.Sprintf("in turn %d the targeter chose %s, so the bot fired at %v: make Aim return an untried cell",
		len(b.state.Fired)+1, mistake, replacement)
	if b.Warn == nil {
		fmt.Fprintln(os.Stderr, "battleship:", message)
		return
	}
	b.Warn(message)
}

// Situation returns what the bot knows.
func (b *Bot) Situation() Situation {
	return Situation{b.state.View, b.state.Fleet, slices.Clone(b.state.Received)}
}

// Shots returns the bot's own shots that have been answered, in order.
func (b *Bot) Shots() []board.Shot { return slices.Clone(b.state.Fired) }
