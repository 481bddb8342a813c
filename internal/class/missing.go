package class

import (
	"cmp"
	"context"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// leastRounds is what every pairing plays however short the time is, so that each side has started once.
const leastRounds = 2

// playedGames is what a week's log holds. Nothing else says what has been played.
type playedGames struct {
	numbers gamelog.Set
	// fieldRounds is the most rounds that a pairing within the field has begun.
	fieldRounds int
}

func (r *run) readPlayed(ctx context.Context) error {
	lineup := r.Lineup()
	for game, err := range r.Games() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		r.played.numbers.Add(game.Number)
		if lineup.Faces(game.Players[0], game.Players[1]) && lineup.Faces(game.Players[1], game.Players[0]) {
			r.played.fieldRounds = max(r.played.fieldRounds, game.Round+1)
		}
		for side, fault := range game.Faults {
			if fault != nil && fault.Kind == referee.Timeout && fault.Turn == 0 && lineup.Faces(game.Players[side], game.Players[1-side]) {
				r.field.entrants[game.Players[side]].conduct.exclude()
			}
		}
	}
	return nil
}

// pairingsOf returns the programs that are to meet, where either is wanted.
func pairingsOf(lineup gamelog.Lineup, isWanted func(program int) bool) (pairings [][2]int) {
	for later := range len(lineup.Programs()) {
		for earlier := range later {
			if (isWanted(earlier) || isWanted(later)) && lineup.Meet(earlier, later) {
				pairings = append(pairings, [2]int{earlier, later})
			}
		}
	}
	return pairings
}

// isMissing returns a function that reports whether a game is this week's to play, and has not been.
func (r *run) isMissing() func(players [2]int, round int) bool {
	schedule, shard := r.Lineup().Schedule(), r.Terms.Shard
	return func(players [2]int, round int) bool {
		number := schedule.Number(players, round)
		return shard.Has(number) && !r.played.numbers.Has(number)
	}
}

// unfinished returns the pairings of the wanted programs that lack a game in their first rounds.
func (r *run) unfinished(isWanted func(program int) bool, rounds int) [][2]int {
	isMissing := r.isMissing()
	return slices.DeleteFunc(pairingsOf(r.Lineup(), isWanted), func(players [2]int) bool {
		for round := range rounds {
			if isMissing(players, round) {
				return false
			}
		}
		return true
	})
}

// rounds returns how many games a pairing this run plays. Work that is accepted
// into a final result needs no more than a time limit left the field.
func (r *run) rounds() int {
	if r.isWhole || !r.IsFinal() || r.played.fieldRounds == 0 {
		return r.Terms.Rounds
	}
	return min(r.Terms.Rounds, r.played.fieldRounds+r.played.fieldRounds%2)
}

// buildMissing builds each program that lacks a verdict, a test or a game, and its opponents in those games.
func (r *run) buildMissing(ctx context.Context) error {
	var programs []int
	for program, e := range r.Lineup().Programs() {
		isInPlay := !e.Spare || e.Role == gamelog.InField
		if r.isInScope(program) && isInPlay && (!r.Programs[program].IsJudged() || r.needsAudit(program, e)) {
			programs = append(programs, program)
		}
	}
	return r.prepare(ctx, append(programs, playersIn(r.unfinished(r.isInScope, r.rounds()))...))
}

func playersIn(pairings [][2]int) (programs []int) {
	listed := map[int]bool{}
	for _, players := range pairings {
		for _, program := range players {
			if !listed[program] {
				listed[program] = true
				programs = append(programs, program)
			}
		}
	}
	return programs
}
