package class

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/entry/audit"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// An entryAudit is one entry's test for ships that move.
type entryAudit struct {
	test *audit.Test
	// early holds the results that came before their turn. They are added in
	// order, so that the verdict does not depend on which game ended first.
	early map[int]audit.Result
	added int
}

// needs reports whether the test still needs the game of a number.
func (a *entryAudit) needs(number int) bool {
	_, played := a.early[number]
	return !a.test.Done() && number >= a.added && !played
}

func (a *entryAudit) add(number int, result audit.Result) {
	a.early[number] = result
	for {
		next, found := a.early[a.added]
		if !found {
			return
		}
		delete(a.early, a.added)
		a.test.Add(next)
		a.added++
	}
}

type auditResult struct {
	entry, number int
	audit.Result
}

// audit tests for ships that move each entry that has no verdict yet, and puts the verdict in its record.
func (f *field) audit(ctx context.Context, t tournament, budget budget, observer Observer) error {
	audits := map[int]*entryAudit{}
	plan := dispatch.Plan{Rounds: t.header.Audit, Until: budget.auditUntil(), Forfeits: func(int) bool { return false }}
	for place := range f.entrants {
		if f.needsAudit(t, place) {
			audits[place] = &entryAudit{test: audit.NewTest(t.header.Audit), early: map[int]audit.Result{}}
			plan.Pairings = append(plan.Pairings, [2]int{place, place})
		}
	}
	if len(audits) == 0 {
		return nil
	}
	plan.Wanted = func(number int, players [2]int) bool {
		return audits[players[0]].needs((number - 1) / len(plan.Pairings))
	}
	forecastGames := f.dispatcher.Forecaster(f.plan(t.header, &gamelog.Set{}, budget))
	plan.OnForecast = func(dispatch.Forecast) {
		progress := Progress{Phase: Auditing, Total: len(audits), Outlook: newOutlook(forecastGames(), t.header, budget)}
		for _, a := range audits {
			if a.test.Done() {
				progress.Done++
			}
		}
		observer.Progress(progress)
	}
	play := func(ctx context.Context, game *dispatch.Game) (auditResult, error) {
		return f.playAuditGame(ctx, t.header, game)
	}
	add := func(r auditResult) error {
		audits[r.entry].add(r.number, r.Result)
		return nil
	}
	err := dispatch.Run(ctx, f.dispatcher, plan, play, add)
	if err == nil && !plan.Until.IsZero() {
		// Tests that are still unfinished also get the time that the games will not need.
		plan.Until = budget.spareUntil(forecastGames().Left)
		err = dispatch.Run(ctx, f.dispatcher, plan, play, add)
	}
	paces := f.dispatcher.Paces()
	for place, a := range audits {
		f.entrants[place].keepVerdict(a.test, paces[place])
	}
	return err
}

// needsAudit reports whether this run is to test an entry. Each shard tests its share of the entries.
func (f *field) needsAudit(t tournament, place int) bool {
	e, h := f.entrants[place], t.header
	if h.Audit == 0 || !h.Shard.Has(place+1) || h.RoundsFor(e.record.Name) == 0 {
		return false
	}
	if e.program == nil || e.foul != nil || isBuiltIn(t.entries[place]) {
		return false
	}
	verdict := e.record.Audit
	if verdict == (gamelog.Audit{}) {
		return true
	}
	moreGames := h.Audit > t.earlier.header.Audit && verdict.Games >= t.earlier.header.Audit
	return verdict.Moved == "" && t.options.Accept == nil && (verdict.Unfinished || moreGames)
}

// keepVerdict records what a test found, unless an earlier run's test found more.
func (e *entrant) keepVerdict(test *audit.Test, pace dispatch.Pace) {
	verdict := gamelog.Audit{Games: test.Games(), Moved: test.Evidence(), Unfinished: !test.Done()}
	switch {
	case test.Done():
		e.record.Audit = verdict
	case !test.Doubtful() && verdict.IsBetterThan(e.record.Audit):
		e.record.Audit = verdict
	case e.record.Audit == gamelog.Audit{}:
		e.unjudged = fmt.Errorf("%w before it had been tested for ships that move%s", errOutOfTime, paceClause(pace))
	}
}

func (f *field) playAuditGame(ctx context.Context, h gamelog.Header, game *dispatch.Game) (auditResult, error) {
	result := auditResult{entry: game.Players[0], number: game.Round}
	e := f.entrants[result.entry]
	var told player.Game
	if h.Scouting {
		// The entry is told what a real game would tell it, but what it stores is thrown away.
		scratch, err := os.MkdirTemp("", "")
		if err != nil {
			return result, err
		}
		defer func() { _ = sandbox.RemoveAll(scratch) }() // it is among the temporary files, and the verdict stands without that
		rival := (result.entry + 1 + game.Round%max(len(f.entrants)-1, 1)) % len(f.entrants)
		told.Opponent = f.entrants[rival].record.PublicName()
		told.KeptFolder = filepath.Join(scratch, memoryFolder, folderName(e.record.Name))
	}
	play := func(ctx context.Context, seed uint64, side referee.Side, opponent referee.Player) (referee.Record, error) {
		release := game.HoldProcessor()
		defer release()
		told.Seed = seed
		session, err := e.program.Start(ctx, told)
		if err != nil {
			return referee.Record{}, fmt.Errorf("starting %q: %w", e.record.Name, err)
		}
		players := [2]referee.Player{opponent, opponent}
		players[side] = game.Watch(result.entry, session)
		return player.Play(ctx, players[referee.First], players[referee.Second])
	}
	seed := sha256.Sum256(fmt.Appendf(nil, "audit %d %q", h.Seed, e.record.Name))
	err := sandbox.Retry(ctx, func() (err error) {
		result.Result, err = audit.Play(ctx, binary.BigEndian.Uint64(seed[:]), game.Round, play)
		return err
	})
	return result, err
}
