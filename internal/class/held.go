package class

import (
	"context"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// holdFor is longer than a shutdown takes to signal every process.
const holdFor = 500 * time.Millisecond

// heldCrashes keeps a game in which a program ended early out of the log for a
// moment. When a whole process tree is told to stop, a program that catches the
// signal and exits, as Java does, can be seen to end before the referee hears
// the signal itself. If the run is interrupted, the held games are never stored.
type heldCrashes struct {
	store func(gamelog.Game) error
	held  []heldGame // the oldest first
}

type heldGame struct {
	game  gamelog.Game
	until time.Time
}

func endedEarly(fault *gamelog.Fault) bool {
	return fault != nil && (fault.Kind == referee.Crash || fault.Kind == referee.NoGameOver)
}

func (h *heldCrashes) add(game gamelog.Game) error {
	if err := h.storeDue(); err != nil {
		return err
	}
	if !slices.ContainsFunc(game.Faults[:], endedEarly) {
		return h.store(game)
	}
	h.held = append(h.held, heldGame{game, time.Now().Add(holdFor)})
	return nil
}

func (h *heldCrashes) storeDue() error {
	for ; len(h.held) > 0 && !time.Now().Before(h.held[0].until); h.held = h.held[1:] {
		if err := h.store(h.held[0].game); err != nil {
			return err
		}
	}
	return nil
}

// flush waits until every held game is due, and stores them.
func (h *heldCrashes) flush(ctx context.Context) error {
	if len(h.held) == 0 {
		return nil
	}
	select {
	case <-time.After(time.Until(h.held[len(h.held)-1].until)):
		return h.storeDue()
	case <-ctx.Done():
		return ctx.Err()
	}
}
