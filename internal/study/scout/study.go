package scout

import (
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// A Reading says how far a log has been studied.
type Reading struct {
	Log   string // its gamelog.Header.Identity
	Games int
}

// maxReadings bounds the logs that a book remembers.
const maxReadings = 512

// Study watches the games in the logs that it has not seen, the oldest
// tournament first. It returns the paths of the logs that had no such game.
func (b *Book) Study(paths []string) (stale []string, err error) {
	started := map[string]time.Time{}
	for _, path := range paths {
		log, err := gamelog.Open(path)
		if err != nil {
			return nil, err
		}
		started[path] = log.Header.Started
		log.Close()
	}
	for _, path := range slices.SortedStableFunc(slices.Values(paths), func(p, q string) int { return started[p].Compare(started[q]) }) {
		fresh, err := b.studyLog(path)
		if err != nil {
			return nil, err
		}
		if !fresh {
			stale = append(stale, path)
		}
	}
	b.Studied = b.Studied[max(len(b.Studied)-maxReadings, 0):]
	return stale, nil
}

func (b *Book) studyLog(path string) (fresh bool, err error) {
	log, err := gamelog.Open(path)
	if err != nil {
		return false, err
	}
	defer log.Close()
	id := log.Header.Identity()
	at := slices.IndexFunc(b.Studied, func(r Reading) bool { return r.Log == id })
	if at < 0 {
		at, b.Studied = len(b.Studied), append(b.Studied, Reading{Log: id})
	}
	reading, games := &b.Studied[at], 0
	for game, err := range log.Games() {
		if err != nil {
			return false, err
		}
		if games++; games > reading.Games {
			reading.Games, fresh = games, true
			b.watchBoth(game)
		}
	}
	return fresh, nil
}

func (b *Book) watchBoth(game gamelog.Game) {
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
