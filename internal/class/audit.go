package class

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/entry/audit"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// An entryAudit is one entry's test for ships that move.
type entryAudit struct {
	test *audit.Test
	seed uint64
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

// needsAudit reports whether a program lacks its test for ships that move. Each shard tests its share of the programs.
func (r *run) needsAudit(program int, e gamelog.Entry) bool {
	isDue := !e.Audit.Settles(r.Terms.Audit) && (r.isWhole || !r.Programs[program].WasCutShort(r.Terms.Audit))
	return isDue && r.Terms.Shard.Has(program+1) && !e.BuiltIn && e.Fault == nil && (!e.Spare || e.Role == gamelog.InField)
}

// auditMissing gives each program in scope its test.
func (r *run) auditMissing(ctx context.Context) error {
	var programs []int
	for program, e := range r.Lineup().Programs() {
		if r.isInScope(program) && r.needsAudit(program, e) {
			programs = append(programs, program)
		}
	}
	if programs == nil {
		return nil
	}
	forecastGames := r.field.dispatcher.Forecaster(r.missingGames())
	tests := r.newTests(programs, r.Terms.Audit, func() Progress {
		return Progress{Phase: Auditing, Outlook: newOutlook(forecastGames(), r.Week, r.budget)}
	})
	err := tests.play(ctx, r.budget.auditUntil())
	if err == nil && r.budget.limit != 0 {
		// Tests that are still unfinished also get the time that the games will not need.
		err = tests.play(ctx, r.budget.spareUntil(forecastGames().Left))
	}
	return tests.end(err)
}

// testLeaders gives some programs the long test that the title needs.
func (r *run) testLeaders(ctx context.Context, programs []int) error {
	if err := r.prepare(ctx, programs); err != nil {
		return err
	}
	tests := r.newTests(programs, standings.TitleTestGames(r.Terms), func() Progress { return Progress{Phase: TestingLeader} })
	return tests.end(tests.play(ctx, r.budget.testUntil))
}

// tests are the tests of some programs, which play side by side. Each verdict is recorded as soon as it is reached.
type tests struct {
	run      *run
	most     int
	plan     dispatch.Plan
	programs map[int]*entryAudit
}

func (r *run) newTests(programs []int, most int, progress func() Progress) *tests {
	t := &tests{run: r, most: most, programs: map[int]*entryAudit{}}
	t.plan = dispatch.Plan{
		Rounds:   most,
		Wanted:   func(players [2]int, round int) bool { return t.programs[players[0]].needs(round) },
		Forfeits: func(int) bool { return false },
		OnForecast: func(dispatch.Forecast) {
			p := progress()
			for _, a := range t.programs {
				p.Total += audit.LeastGames(most)
				p.Done += a.test.Progress()
			}
			r.observer.Progress(p)
		},
	}
	for _, program := range programs {
		if p := r.Programs[program]; r.field.entrants[program].program != nil {
			// Each test of a program has games of its own.
			seed := sha256.Sum256(fmt.Appendf(nil, "audit %d %q %d", r.Terms.Seed, p.Name, p.Tests))
			t.programs[program] = &entryAudit{test: audit.NewTest(most, p.Tests), seed: binary.BigEndian.Uint64(seed[:]), early: map[int]audit.Result{}}
			t.plan.Pairings = append(t.plan.Pairings, [2]int{program, program})
		}
	}
	return t
}

func (t *tests) play(ctx context.Context, until time.Time) error {
	t.plan.Until = until
	lineup := t.run.Lineup()
	play := func(ctx context.Context, game *dispatch.Game) (auditResult, error) {
		return t.run.field.playAuditGame(ctx, lineup, t.programs[game.Players[0]].seed, game)
	}
	return dispatch.Run(ctx, t.run.field.dispatcher, t.plan, play, func(result auditResult) error {
		a := t.programs[result.entry]
		if a.test.Done() {
			return nil
		}
		a.add(result.number, result.Result)
		if !a.test.Done() {
			return nil
		}
		return t.run.Append(record.Event{Audits: []record.Audit{t.verdict(result.entry)}})
	})
}

func (t *tests) verdict(program int) record.Audit {
	test := t.programs[program].test
	return record.Audit{Program: program, Audit: gamelog.Audit{Most: t.most, Games: test.Games(), Moved: test.Evidence(), Unfinished: !test.Done()}}
}

// end records the tests that the time limit cut short, unless an error ended them.
func (t *tests) end(err error) error {
	var event record.Event
	for _, players := range t.plan.Pairings {
		if verdict := t.verdict(players[0]); verdict.Unfinished {
			event.Audits = append(event.Audits, verdict)
		}
	}
	if err != nil || event.Audits == nil {
		return err
	}
	return t.run.Append(event)
}

func (f *field) playAuditGame(ctx context.Context, lineup gamelog.Lineup, seed uint64, game *dispatch.Game) (auditResult, error) {
	result := auditResult{entry: game.Players[0], number: game.Round}
	program, name := f.entrants[result.entry].program, lineup.Entries[result.entry].Program
	var told player.Game
	if lineup.Scouting {
		// The entry is told what a real game would tell it, but what it stores is thrown away.
		scratch, err := os.MkdirTemp("", "")
		if err != nil {
			return result, err
		}
		defer func() { _ = sandbox.RemoveAll(scratch) }() // it is among the temporary files, and the verdict stands without that
		rival := (result.entry + 1 + game.Round%max(len(lineup.Programs())-1, 1)) % len(lineup.Programs())
		told.Opponent = lineup.Entries[rival].PublicName()
		told.KeptFolder = filepath.Join(scratch, memoryFolder, folderName(name))
	}
	play := func(ctx context.Context, entrySeed uint64, side referee.Side, opponent referee.Player) (referee.Record, error) {
		release := game.HoldProcessor()
		defer release()
		told.Seed = entrySeed
		session, err := program.Start(ctx, told)
		if err != nil {
			return referee.Record{}, fmt.Errorf("starting %q: %w", name, err)
		}
		players := [2]referee.Player{opponent, opponent}
		players[side] = game.Watch(result.entry, session)
		return player.Play(ctx, players[referee.First], players[referee.Second])
	}
	err := sandbox.Retry(ctx, func() (err error) {
		result.Result, err = audit.Play(ctx, seed, game.Round, play)
		return err
	})
	return result, err
}
