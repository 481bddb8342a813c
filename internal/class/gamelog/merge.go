package gamelog

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"battleship/referee/tournament"
)

// Merge reads the logs of one tournament as one: it returns their header, and
// yields each of their games once. It refuses logs of different tournaments.
func Merge(paths ...string) (Header, iter.Seq2[Game, error], error) {
	var merged Header
	for i, path := range paths {
		log, err := Open(path)
		if err != nil {
			return Header{}, nil, err
		}
		log.Close()
		if i == 0 {
			merged = log.Header
		} else if err := merged.include(log.Header); err != nil {
			return Header{}, nil, fmt.Errorf("%s and %s are different tournaments: %w; to compare weeks, use battleship season", paths[0], path, err)
		}
	}
	return merged, func(yield func(Game, error) bool) {
		var seen Set
		schedule := merged.Schedule()
		for _, path := range paths {
			for game, err := range gamesIn(path) {
				if err != nil {
					yield(Game{}, err)
					return
				}
				if game.MoveTo(schedule) && seen.Add(game.Number) && !yield(game, nil) {
					return
				}
			}
		}
	}, nil
}

// include adds another log's header, unless it is of another tournament.
func (h *Header) include(other Header) error {
	if difference := other.Difference(h.Settings); difference != nil {
		return fmt.Errorf("the second has %w", difference)
	}
	if other.Rules != h.Rules {
		return errors.New("they were played by versions of battleship that grade differently")
	}
	if changes := other.Changes(*h); len(changes) > 0 {
		return fmt.Errorf("in the second, entry %v", changes[0])
	}
	if other.Shard != h.Shard {
		h.Shard = Shard{}
	}
	if other.Started.Before(h.Started) {
		h.Started = other.Started
	}
	for _, entry := range other.Entries {
		if entry.Unjudged == "" {
			h.Entries[h.Index(entry.Name)].Unjudged = ""
		}
	}
	return nil
}

// MoveTo gives the game its place in another schedule, and reports whether it has one.
func (g *Game) MoveTo(schedule tournament.Schedule) (ok bool) {
	g.Game, ok = schedule.Find([2]int{slices.Index(schedule.Players, g.Names[0]), slices.Index(schedule.Players, g.Names[1])}, g.Rematch)
	return ok
}

// gamesIn keeps a log open only while its games are read.
func gamesIn(path string) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		log, err := Open(path)
		if err != nil {
			yield(Game{}, err)
			return
		}
		defer log.Close()
		log.Games()(yield)
	}
}

// Only yields the games that keep accepts, as keep leaves them, and any error.
func Only(games iter.Seq2[Game, error], keep func(*Game) bool) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		for game, err := range games {
			if (err != nil || keep(&game)) && !yield(game, err) {
				return
			}
		}
	}
}

// Involves reports whether either player is among the changes.
func (g Game) Involves(changes []Change) bool {
	return slices.ContainsFunc(changes, func(c Change) bool { return slices.Contains(g.Names[:], c.Name) })
}
