package scout

import (
	"slices"
	"time"

	"battleship/internal/gamelog"
	"battleship/referee"
)

// Study watches every game in the logs, the oldest tournament first. A log
// that is named twice is read once.
func (b *Book) Study(paths []string) error {
	type tournament struct {
		path    string
		shard   gamelog.Shard
		started time.Time
		seed    uint64
	}
	var all []tournament
	for _, path := range paths {
		log, err := gamelog.Open(path)
		if err != nil {
			return err
		}
		t := tournament{path, log.Header.Shard, log.Header.Started, log.Header.Seed}
		log.Close()
		if !slices.ContainsFunc(all, func(u tournament) bool { return u.started.Equal(t.started) && u.seed == t.seed && u.shard == t.shard }) {
			all = append(all, t)
		}
	}
	slices.SortStableFunc(all, func(t, u tournament) int { return t.started.Compare(u.started) })
	for _, t := range all {
		if err := b.studyLog(t.path); err != nil {
			return err
		}
	}
	return nil
}

func (b *Book) studyLog(path string) error {
	log, err := gamelog.Open(path)
	if err != nil {
		return err
	}
	defer log.Close()
	for game, err := range log.Games() {
		if err != nil {
			return err
		}
		for _, side := range [...]referee.Side{referee.First, referee.Second} {
			e := Evidence{Shots: game.Shots(side), Answers: game.Shots(side.Other())}
			if fault := game.Faults[side]; fault != nil && fault.Kind == referee.FalseAnswer {
				e.Answers = nil // any of them may have been the false one
			}
			if len(e.Shots)+len(e.Answers) > 0 {
				b.Watch(Name(game.Names[side]), e)
			}
		}
	}
	return nil
}
