package gamelog

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
)

// Merge reads the logs of one tournament as one: it returns their header, and
// yields each of their games once. It refuses logs of different tournaments.
func Merge(paths ...string) (Header, iter.Seq2[Game, error], error) {
	var merged Header
	for i, path := range paths {
		header, err := ReadHeader(path)
		if err != nil {
			return Header{}, nil, err
		}
		if i == 0 {
			merged = header
		} else if err := merged.include(header); err != nil {
			return Header{}, nil, fmt.Errorf("%s and %s are different tournaments: %w; to compare weeks, use battleship season", paths[0], path, err)
		}
	}
	return merged, merged.GamesFrom(paths...), nil
}

// include adds another log's header, unless it is of another tournament.
func (h *Header) include(other Header) error {
	// A shard's seed follows from its entries, so a change in the entries is the first reason to give.
	if changes := other.Changes(*h); len(changes) > 0 {
		return fmt.Errorf("in the second, entry %v", changes[0])
	}
	if difference := other.Difference(h.Settings); difference != nil {
		return fmt.Errorf("the second has %w", difference)
	}
	if other.Rules != h.Rules {
		return errors.New("they were played by versions of battleship that grade differently")
	}
	if other.Audit != h.Audit {
		return fmt.Errorf("the second has audit %d, not %d", other.Audit, h.Audit)
	}
	if name := cmp.Or(h.firstNotIn(other), other.firstNotIn(*h)); name != "" {
		return fmt.Errorf("%q is missing from one of them, or was accepted in only one (merge shards first, and then use accept)", name)
	}
	if other.Shard != h.Shard {
		h.Shard = Shard{}
	}
	if other.Started.Before(h.Started) {
		h.Started = other.Started
	}
	for i, place := range h.Places(other) {
		if place == Gone {
			continue
		}
		theirs, ours := other.Entries[i], &h.Entries[place]
		if theirs.Unjudged == "" {
			ours.Unjudged = ""
		}
		if theirs.Audit.IsBetterThan(ours.Audit) {
			ours.Audit = theirs.Audit
		}
	}
	return nil
}

// firstNotIn names an entry that another header lacks, or has with another acceptance. It returns "" if there is none.
func (h Header) firstNotIn(other Header) string {
	accepted := map[string]string{}
	for _, entry := range other.Entries {
		accepted[entry.Name] = entry.Accepted
	}
	for _, entry := range h.Entries {
		if why, found := accepted[entry.Name]; !found || why != entry.Accepted {
			return entry.Name
		}
	}
	return ""
}

// GamesFrom yields once each game of some logs that has a place in the header's
// schedule, with the number and the names that it has there. It stops after an error.
func (h Header) GamesFrom(paths ...string) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		var seen Set
		for _, path := range paths {
			for game, err := range h.gamesIn(path) {
				if err != nil {
					yield(Game{}, err)
					return
				}
				if seen.Add(game.Number) && !yield(game, nil) {
					return
				}
			}
		}
	}
}

// gamesIn keeps a log open only while its games are read.
func (h Header) gamesIn(path string) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		log, err := Open(path)
		if err != nil {
			yield(Game{}, err)
			return
		}
		defer log.Close()
		Only(log.Games(), h.mover(log.Header))(yield)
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
