package class

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
)

// A Tournament is a round robin that is kept in a results folder. After Open,
// run its Build, then call Enter, Begin, Play and Close.
type Tournament struct {
	contest
	earlier *gamelog.Header // of the log being resumed
	budget  budget
	done    gamelog.Set
}

// Open locks the results folder, settles the settings and takes in the entries.
// Nothing is written until Begin.
func Open(o Options) (*Tournament, error) {
	began := time.Now()
	folder, earlier, err := o.openFolder()
	if err != nil {
		return nil, err
	}
	t := &Tournament{contest: contest{Folder: folder}, earlier: earlier}
	if err := t.open(o, began); err != nil {
		folder.Close()
		if earlier != nil && errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w\nThe log has paths as they were first given: resume from the same working folder, or give them again", err)
		}
		return nil, err
	}
	return t, nil
}

func (t *Tournament) open(o Options, began time.Time) error {
	p, err := o.plan(t.earlier)
	if err != nil {
		return err
	}
	if t.earlier != nil {
		if difference := mismatch(p.header, *t.earlier); difference != nil {
			return &MismatchError{t.Folder.Dir, *difference}
		}
	}
	if err := t.takeIn(p, t.earlier, o.Jobs); err != nil {
		return err
	}
	t.budget = budget{began: began, within: p.within, entries: t.Build.Len()}
	t.Build.until, t.end = t.budget.buildUntil(), t.budget.end()
	if t.earlier != nil && !o.ReplayChanged {
		if changed := changes(t.Header, *t.earlier); len(changed) > 0 {
			return &ChangedError{changed}
		}
	}
	return nil
}

// Close unlocks the results folder.
func (t *Tournament) Close() { t.Folder.Close() }

// Begin starts the log, and keeps the sources and the roster beside it. When
// resuming, it passes each earlier game that still counts to onGame.
func (t *Tournament) Begin(ctx context.Context, onGame func(gamelog.Game)) (err error) {
	began := time.Now()
	if t.earlier == nil {
		err = t.startLog()
	} else {
		err = t.carryOver(ctx, onGame)
	}
	t.budget.recording = time.Since(began)
	if err == nil {
		err = t.keepInputs()
	}
	if err != nil {
		return err
	}
	carried := t.done.Clone() // done grows while the dispatcher reads
	t.games = dispatch.New(dispatch.Plan{
		Schedule: t.Header.Schedule(), Jobs: t.Build.jobs, Limits: t.Limits(), Until: t.budget.playUntil(),
		Pending: func(number int, players [2]int) bool {
			return t.Header.Shard.Has(number) && !carried.Has(number) && t.field.canJudge(players)
		},
	})
	return nil
}

// Play plays the games that are left, and passes each to onGame once it is in
// the log. If the time budget runs out, it rewrites the log to hold level
// rounds, and reports that the Header and the games that count have changed.
func (t *Tournament) Play(ctx context.Context, onGame func(gamelog.Game)) (rewritten bool, err error) {
	log, err := gamelog.Append(t.Folder.Path(gamelog.FileName))
	if err != nil {
		return false, err
	}
	playing, stop := t.budget.watch(ctx)
	defer stop()
	games := heldCrashes{store: func(game gamelog.Game) error {
		defer t.budget.spendSince(time.Now())
		if err := log.Add(game); err != nil {
			return err
		}
		t.done.Add(game.Number)
		onGame(game)
		return nil
	}}
	err = t.games.Run(playing, t.field.play, games.add)
	if err == nil || errors.Is(err, errOutOfTime) {
		err = games.flush(ctx)
	}
	if err := errors.Join(err, log.Close()); err != nil {
		return false, err
	}
	if t.Pending() == 0 && !slices.ContainsFunc(t.field.entrants, (*entrant).missedBuild) {
		return false, nil
	}
	return t.keepLevelRounds(ctx)
}
