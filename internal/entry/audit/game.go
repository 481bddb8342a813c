package audit

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/referee"
	"battleship/strategy/placement"
)

// A PlayFunc starts the entry with a seed, and plays it on one side of a game
// against the opponent. A fault of the entry belongs in the record: an error
// means that the game could not be played. An opponent plays one game only, so
// to try a game again, call Play again.
type PlayFunc func(ctx context.Context, entrySeed uint64, entrySide referee.Side, opponent referee.Player) (referee.Record, error)

// A Result is what one game showed.
type Result struct {
	shots []shot
	fault referee.Fault // the entry's, if it made one
}

// Play plays one game of a test. The seed and the game's number, from 0, decide
// the entry's seed and side and all that its opponent does.
func Play(ctx context.Context, seed uint64, number int, play PlayFunc) (Result, error) {
	entrySeed, entrySide, rival := newGame(seed, number)
	record, err := play(ctx, entrySeed, entrySide, referee.InProcess(rival))
	if err != nil {
		return Result{}, err
	}
	if record.Foul != nil && record.Winner == entrySide {
		return Result{}, fmt.Errorf("the referee's own player is at fault: %s", record.Foul.Reason)
	}
	result := Result{shots: shotsAt(entrySide, rival.shooter, record)}
	if record.Foul != nil {
		result.fault = record.Foul.Fault
	}
	return result, nil
}

func newGame(seed uint64, number int) (entrySeed uint64, entrySide referee.Side, rival *opponent) {
	rng := newRand(seed, number)
	entrySeed = rng.Uint64()
	entrySide = referee.Side(rng.IntN(2))
	rival = &opponent{shooter: shooter(rng.IntN(int(shooters))), rng: rng}
	// A fleet that is hard to find makes the game last, and so shows more of the entry's.
	rival.state = side.State{Fleet: placement.Champion().Place(rng)}
	if rival.shooter == likeliestCells {
		rival.state.Fleet = easyButForOne(rival.state.Fleet, rng)
	}
	return entrySeed, entrySide, rival
}

// easyButForOne keeps a boat of a fleet that is hard to find, and puts the other ships near
// the centre. The entry is then soon one ship from winning, and stays so: a close finish.
func easyButForOne(hard board.Fleet, rng *rand.Rand) board.Fleet {
	const boat = board.FleetShips - 1
	easy := placement.Centre()
	for {
		ships := easy.Place(rng).Ships()
		ships[boat] = hard.Ships()[boat]
		if fleet, err := board.NewFleet(ships[:]...); err == nil {
			return fleet
		}
	}
}

// newRand returns a cryptographic generator, so that the entry's seed tells nothing of the shots to come.
func newRand(seed uint64, number int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(number))
	copy(key[16:], "audit")
	return rand.New(rand.NewChaCha8(key))
}

// An opponent is an ordinary honest player, so that an entry cannot tell a test from a real game.
type opponent struct {
	state   side.State
	shooter shooter
	rng     *rand.Rand
}

func (o *opponent) Respond(code protocol.Code) protocol.Code {
	return o.state.Respond(code, o.aim)
}

// aim draws evenly from the shooter's cells, which the whole test rests on.
func (o *opponent) aim() board.Cell {
	cells, _ := o.shooter.choices(&o.state.View)
	for range o.rng.IntN(cells.Len()) {
		cells = cells.Minus(board.SetOf(cells.First()))
	}
	return cells.First()
}
