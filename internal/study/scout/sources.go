package scout

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"battleship/internal/draw"
	"battleship/internal/entry/builtin"
	"battleship/internal/entry/convention"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// Sources say where a bot may find what is known of its rivals.
type Sources struct {
	// Dossier is a file to play with, and Learn one to play with and add the game to.
	Dossier, Learn string
	// Carried is the text of the dossier that the program was packed with, if any.
	Carried string
	// Opponent is the rival's name, if the user gave one.
	Opponent string
}

// Knowledge is what a bot plays one game with.
type Knowledge struct {
	Book     *Book // nil if there is none
	Opponent string
	// Record, if set, stores the game so far.
	Record func(bot *strategy.Bot, over bool)
}

// ErrNotChampion says that a dossier was given to a player that cannot use one.
var ErrNotChampion = errors.New("only the champion uses a dossier: choose it as the targeter or the placer")

// Open reads the sources for one game of a player, whose own placer may be
// replaced as in NewBot. No trouble with a dossier may cost a game, so each is only a warning.
func (s Sources) Open(p builtin.Player, placer placement.Placer, warn func(error)) Knowledge {
	if memory := os.Getenv(convention.MemoryVariable); memory != "" && CanUse(p) && s.Learn == "" {
		s.Learn = filepath.Join(memory, "rivals.dossier")
	}
	book, err := s.load(p)
	if err != nil {
		warn(err)
	}
	k := Know(book, s.Opponent)
	if s.Learn == "" {
		if err := s.unused(p, k); err != nil {
			warn(err)
		}
		return k
	}

	learnt, journal, err := Open(s.Learn, k.Opponent, book)
	if err != nil {
		warn(err)
	}
	if journal == nil {
		return k
	}
	k = Know(learnt, s.Opponent)
	journal.game.rival = k.Opponent // the file may store the name in full
	choice := NotChosen
	if placesByBook(p, placer) {
		choice = learnt.Choose(k.Opponent)
	}
	k.Record = recorder(journal, choice, warn)
	return k
}

// Know returns what a book, which may be nil, knows for one game. The opponent
// is the name that the user typed, or if that is empty the one that the referee gives.
func Know(book *Book, opponent string) Knowledge {
	if opponent == "" {
		return Knowledge{Book: book, Opponent: Name(os.Getenv(convention.OpponentVariable))}
	}
	k := Knowledge{Book: book, Opponent: Name(opponent)}
	if book != nil {
		for _, r := range book.Rivals {
			if book.shownName(r.Name) == opponent {
				k.Opponent = r.Name
			}
		}
	}
	return k
}

// recorder returns a Knowledge's Record, which warns once if it fails.
func recorder(journal *Journal, choice PlacerChoice, warn func(error)) func(*strategy.Bot, bool) {
	warned := false
	return func(bot *strategy.Bot, over bool) {
		err := journal.Note(Evidence{Shots: bot.Situation().Incoming, Answers: bot.Shots(), Placer: choice}, over)
		if err != nil && !warned {
			warned = true
			warn(fmt.Errorf("this game cannot be stored: %w", err))
		}
	}
}

func (s Sources) load(p builtin.Player) (*Book, error) {
	switch {
	case s.Dossier != "":
		return Load(s.Dossier)
	case s.Carried != "" && CanUse(p):
		return Parse(s.Carried, "this program's dossier")
	}
	return nil, nil
}

// unused says what the user gave that will make no difference.
func (s Sources) unused(p builtin.Player, k Knowledge) error {
	switch {
	case k.Book != nil && !CanUse(p):
		return ErrNotChampion
	case s.Opponent != "" && k.Book == nil && s.Dossier == "":
		return errors.New("the opponent's name does nothing without a dossier: give --dossier or --learn too")
	case s.Opponent != "" && k.Book != nil && k.Book.Find(k.Opponent) == nil:
		names := k.Book.Names()
		for i, name := range names {
			names[i] = k.Book.shownName(name)
		}
		return fmt.Errorf("the dossier has no rival %s: it has %s", k.Opponent, cmp.Or(draw.List(names), "none"))
	}
	return nil
}
