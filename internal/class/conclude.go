package class

import (
	"context"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/entry"
	"battleship/internal/entry/builtin"
)

// conclude does what can be done only once the games have been played: it finds an opponent
// for any program that had none, tests the leaders, and closes the field.
func (r *run) conclude(ctx context.Context) error {
	if r.Terms.Shard != (gamelog.Shard{}) || !r.IsFinal() && !r.hasEnoughGames() {
		return nil
	}
	tried := map[int]bool{}
	for {
		r.observer.Progress(Progress{Phase: Counting})
		table, err := r.Results()
		if err != nil {
			return err
		}
		leaders := slices.DeleteFunc(slices.Clone(table.Untested), func(program int) bool {
			return tried[program] || !r.isWhole && r.Programs[program].WasCutShort(standings.TitleTestGames(r.Terms))
		})
		switch {
		case len(table.Unopposed) > 0:
			err = r.spar(ctx, table.Unopposed)
		case len(leaders) > 0:
			for _, program := range leaders {
				tried[program] = true
			}
			err = r.testLeaders(ctx, leaders)
		default:
			return r.closeField(table)
		}
		if err != nil {
			return err
		}
	}
}

// hasEnoughGames reports whether all the games that can be played have been, or the least if the time is up.
func (r *run) hasEnoughGames() bool {
	judged, unjudged := 0, 0
	for _, p := range r.Programs {
		if p.Candidate && p.IsJudged() {
			judged++
		} else if p.Candidate {
			unjudged++
		}
	}
	// A field that lacked much of the class would be a poor measure for all who are judged later.
	if unjudged > 0 && unjudged >= judged {
		return false
	}
	rounds := r.Terms.Rounds
	if r.isInScope != nil && r.budget.gamesAreOver() {
		rounds = min(rounds, leastRounds)
	}
	lineup := r.Lineup()
	canBePlayed := func(players [2]int) bool {
		return lineup.Entries[players[0]].State == gamelog.Plays && lineup.Entries[players[1]].State == gamelog.Plays
	}
	return !slices.ContainsFunc(r.unfinished(everyProgram, rounds), canBePlayed)
}

// spar plays some programs against a built-in player. They would otherwise be graded without ever having been run.
func (r *run) spar(ctx context.Context, programs []int) error {
	event := record.Event{Spar: programs}
	if !slices.ContainsFunc(r.Programs, func(p record.ProgramState) bool { return p.Kind == record.Partner }) {
		e, err := entry.Parse(builtin.Prefix + "hunt")
		if err != nil {
			return err
		}
		partner := intake.NewProgram(e, record.Partner).Program
		partner.Name = r.ProgramNames().Take(partner.Name)
		partner.Submission = len(r.Submissions)
		event.Programs = []record.Program{partner}
		event.Submissions = []record.Submission{r.NewVisitor(partner.Name)}
	}
	if err := r.Append(event); err != nil {
		return err
	}
	pairings := r.unfinished(func(program int) bool { return slices.Contains(programs, program) }, r.Terms.Rounds)
	if err := r.prepare(ctx, playersIn(pairings)); err != nil {
		return err
	}
	return r.play(ctx, r.gamePlan(pairings, r.Terms.Rounds))
}

// closeField makes the result final, unless this machine kept a leader from its test, which could still put it out of the field.
func (r *run) closeField(table standings.Table) error {
	final := record.Final{Within: gamelog.Limit(r.budget.limit)}
	if r.IsFinal() {
		if !r.isWhole || final.Within == table.Within {
			return nil
		}
		return r.Append(record.Event{Final: &final})
	}
	if slices.ContainsFunc(table.Untested, r.field.isInTrouble) {
		return nil
	}
	for program, e := range r.Lineup().Programs() {
		if e.Role == gamelog.InField {
			final.Field = append(final.Field, program)
		}
	}
	return r.Append(record.Event{Final: &final})
}
