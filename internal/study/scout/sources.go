package scout

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"battleship/internal/entry/convention"
	"battleship/strategy"
)

// Sources say where a bot may find what is known of its rivals.
type Sources struct {
	// Dossier is a file to play with, and Learn one to play with and add the game to.
	Dossier, Learn string
	// Opponent is the rival's name, if the user gave one.
	Opponent string
	// Champion is set if the bot can use a dossier. Only then does it take up one
	// that its binary carries, or learn in the folder that a referee gives it.
	Champion bool
}

// Knowledge is what a bot plays one game with.
type Knowledge struct {
	Book     *Book // nil if there is none
	Opponent string
	// Record, if set, stores the game so far.
	Record func(bot *strategy.Bot, over bool)
}

// Open reads the sources. No trouble with a dossier may cost a game, so each is only a warning.
func (s Sources) Open(warn func(error)) Knowledge {
	k := Knowledge{Opponent: Name(cmp.Or(s.Opponent, os.Getenv(convention.OpponentVariable)))}
	if memory := os.Getenv(convention.MemoryVariable); memory != "" && s.Champion && s.Learn == "" {
		s.Learn = filepath.Join(memory, "rivals.dossier")
	}
	var err error
	if k.Book, err = s.load(); err != nil {
		warn(err)
	}
	if s.Learn == "" {
		if err := s.unused(k); err != nil {
			warn(err)
		}
		return k
	}

	learnt, journal, err := Open(s.Learn, k.Opponent, k.Book)
	if err != nil {
		warn(err)
	}
	if journal == nil {
		return k
	}
	warned := false
	k.Book, k.Record = learnt, func(bot *strategy.Bot, over bool) {
		if err := journal.Note(Evidence{Shots: bot.Situation().Incoming, Answers: bot.Shots()}, over); err != nil && !warned {
			warned = true
			warn(fmt.Errorf("this game cannot be stored: %w", err))
		}
	}
	return k
}

func (s Sources) load() (*Book, error) {
	switch {
	case s.Dossier != "":
		return Load(s.Dossier)
	case !s.Champion:
		return nil, nil
	}
	book, err := Carried(OwnBinary())
	// A referee may hide our own file from us, and most binaries carry nothing.
	if _, hidden := errors.AsType[*fs.PathError](err); hidden {
		return nil, nil
	}
	return book, err
}

// unused says what the user gave that will make no difference.
func (s Sources) unused(k Knowledge) error {
	switch {
	case k.Book != nil && !s.Champion:
		return errors.New("only the champion uses a dossier: choose it as the targeter or the placer")
	case s.Opponent != "" && k.Book == nil && s.Dossier == "":
		return errors.New("the opponent's name does nothing without a dossier")
	case s.Opponent != "" && k.Book != nil && k.Book.Find(k.Opponent) == nil:
		return fmt.Errorf("the dossier has no rival %s: it has %s", k.Opponent, cmp.Or(strings.Join(k.Book.Names(), ", "), "none"))
	}
	return nil
}

// OwnBinary returns the path of the running program.
func OwnBinary() string {
	if path, err := os.Executable(); err == nil {
		return path
	}
	return os.Args[0]
}
