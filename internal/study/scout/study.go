package scout

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// A Log is a tournament's games, from a results folder or from a public page.
type Log struct {
	Path   string
	Lineup gamelog.Lineup
	Games  iter.Seq2[gamelog.Game, error]
}

// Numbered yields a public page's games, each with the Rematch that the page leaves out.
func Numbered(games []gamelog.Game) iter.Seq2[gamelog.Game, error] {
	return func(yield func(gamelog.Game, error) bool) {
		played := map[[2]int]int{}
		for _, game := range games {
			game.Rematch = played[game.Players]
			played[game.Players]++
			if !yield(game, nil) {
				return
			}
		}
	}
}

// Progress says which games of one pairing in one tournament have been studied.
// It is the same in a shard, a merged log and a regraded copy.
type Progress struct {
	// Key is a hash of the tournament's seed and of the two programs.
	Key string
	// Games counts the games that were studied.
	Games int
	// Marks has a letter for each of the pairing's games that was studied, and a
	// dot for the others. The letter is a hash of the game, which tells apart
	// nearly all the games of two tournaments that were given one seed.
	//
	// Without Marks, Key is a log's Identity and its first Games were studied.
	Marks []byte
}

// maxProgressBytes bounds what a book remembers of logs: about twenty weeks of a class of 30.
const maxProgressBytes = 1 << 20

// Study watches the games in the logs that it has not seen, the oldest
// tournament first. It returns the paths of the logs that had no such game.
func (b *Book) Study(logs []Log) (stale []string, err error) {
	index := map[string]*Progress{}
	for _, p := range b.Studied {
		index[p.Key] = p
	}
	byAge := func(x, y Log) int { return x.Lineup.Started.Compare(y.Lineup.Started) }
	for _, log := range slices.SortedStableFunc(slices.Values(logs), byAge) {
		fresh, err := b.studyLog(log, index)
		if err != nil {
			return nil, err
		}
		if !fresh {
			stale = append(stale, log.Path)
		}
	}
	size := 0
	for i, p := range slices.Backward(b.Studied) {
		size += len(p.Key) + len(p.Marks)
		if size > maxProgressBytes {
			b.Studied = b.Studied[i+1:]
			break
		}
	}
	return stale, nil
}

func (b *Book) studyLog(log Log, index map[string]*Progress) (fresh bool, err error) {
	// A Progress without Marks says that the log's first games were studied. They get marks now, and it is dropped.
	var skip int
	if whole := index[log.Lineup.Identity()]; whole != nil {
		skip = whole.Games
		whole.Games = 0
		defer func() { b.Studied = slices.DeleteFunc(b.Studied, func(p *Progress) bool { return p == whole }) }()
	}
	for game, err := range log.Games {
		if err != nil {
			return false, err
		}
		key, place := pairingOf(log.Lineup, game)
		if index[key] == nil {
			index[key] = &Progress{Key: key}
			b.Studied = append(b.Studied, index[key])
		}
		skip--
		unmarked := index[key].mark(place, log.Lineup.GameID(game))
		if unmarked && skip < 0 {
			fresh = true
			b.watchBoth(game)
		}
	}
	return fresh, nil
}

// pairingOf returns the key of a game's pairing, and the game's place in that pairing.
func pairingOf(lineup gamelog.Lineup, game gamelog.Game) (key string, place int) {
	a, b := lineup.Entries[game.Players[0]], lineup.Entries[game.Players[1]]
	// The name that the log has stays as it is when a student's is corrected.
	a.Name = cmp.Or(a.Program, a.Name)
	b.Name = cmp.Or(b.Program, b.Name)
	place = 2 * game.Rematch
	if a.Name > b.Name {
		a, b = b, a
		place++
	}
	// A public page has neither a seed nor fingerprints to tell its week by.
	var week time.Time
	if a.Fingerprint == "" {
		week = lineup.Started
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %q %q %q %q", lineup.Seed, week.Unix(), a.Name, a.Fingerprint, b.Name, b.Fingerprint))
	return fmt.Sprintf("%x", sum[:8]), place
}

// mark notes a game, and reports whether it is new.
func (p *Progress) mark(place int, id uint64) bool {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for len(p.Marks) <= place {
		p.Marks = append(p.Marks, '.')
	}
	letter := letters[id%uint64(len(letters))]
	if p.Marks[place] == letter {
		return false
	}
	p.Marks[place] = letter
	p.Games++
	return true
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
