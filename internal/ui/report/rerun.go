package report

import (
	"context"
	"time"

	"battleship/internal/class/record"
)

// Rerun shows a stored week as if it were being played, once a page is open. It takes a minute, or less for a few games.
func (l *Live) Rerun(ctx context.Context, week *record.Week) error {
	whole, err := Read(week)
	if err != nil {
		return err
	}
	for !l.IsWatched() {
		if err := sleep(ctx, PollEvery/2); err != nil {
			return err
		}
	}
	lineup := week.Lineup()
	lineup.Final = false
	growing := New(lineup)
	l.Enter("replay")
	l.Follow(growing)
	const longest, slowest = time.Minute, time.Second / 10
	pace := min(longest/time.Duration(max(whole.Table().Played, 1)), slowest)
	due := time.Now()
	for game, err := range week.Games() {
		due = due.Add(pace)
		if err == nil {
			err = sleep(ctx, time.Until(due))
		}
		if err != nil {
			return err
		}
		growing.Add(game)
	}
	l.Follow(whole)
	return nil
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err()
}
