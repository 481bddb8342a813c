package class

import (
	"context"
	"errors"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/referee"
)

// logGames calls play with a function that adds a game to a week's log. Each game is passed to stored once it is there.
func logGames(ctx context.Context, week *record.Store, stored func(gamelog.Game) error, play func(store func(gamelog.Game) error) error) error {
	log, err := week.AppendGames()
	if err != nil {
		return err
	}
	games := delayedCrashes{store: func(game gamelog.Game) error {
		if err := log.Add(game); err != nil {
			return err
		}
		return stored(game)
	}}
	err = play(games.add)
	if err == nil {
		err = games.flush(ctx)
	}
	return errors.Join(err, log.Close())
}

// crashDelay is longer than a shutdown takes to signal every process.
const crashDelay = 500 * time.Millisecond

// delayedCrashes keeps a game in which a program ended early out of the log for a
// moment. When a whole process tree is told to stop, a program that catches the
// signal and exits, as Java does, can be seen to end before the referee hears
// the signal itself. If the run is interrupted, the delayed games are never stored.
type delayedCrashes struct {
	store   func(gamelog.Game) error
	delayed []delayedGame // the oldest first
}

type delayedGame struct {
	game  gamelog.Game
	until time.Time
}

func endedEarly(fault *gamelog.Fault) bool {
	return fault != nil && (fault.Kind == referee.Crash || fault.Kind == referee.NoGameOver)
}

func (d *delayedCrashes) add(game gamelog.Game) error {
	if err := d.storeDue(); err != nil {
		return err
	}
	if !slices.ContainsFunc(game.Faults[:], endedEarly) {
		return d.store(game)
	}
	d.delayed = append(d.delayed, delayedGame{game, time.Now().Add(crashDelay)})
	return nil
}

func (d *delayedCrashes) storeDue() error {
	for len(d.delayed) > 0 && !time.Now().Before(d.delayed[0].until) {
		if err := d.store(d.delayed[0].game); err != nil {
			return err
		}
		d.delayed = d.delayed[1:]
	}
	return nil
}

// flush waits until every delayed game is due, and stores them.
func (d *delayedCrashes) flush(ctx context.Context) error {
	if len(d.delayed) == 0 {
		return nil
	}
	select {
	case <-time.After(time.Until(d.delayed[len(d.delayed)-1].until)):
		return d.storeDue()
	case <-ctx.Done():
		return ctx.Err()
	}
}
