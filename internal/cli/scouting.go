package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/entry/player"
	"battleship/internal/study/scout"
	"battleship/strategy"
)

// scoutingFlags say what the bot knows of its rivals. No trouble with a dossier
// may cost a game, so each is only a warning.
type scoutingFlags struct {
	dossier, learn, opponent string
}

func (f *scoutingFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dossier, "dossier", "", "`FILE` of rivals' habits to play with (see battleship scout)")
	cmd.Flags().StringVar(&f.learn, "learn", "", "dossier `FILE` to play with and to add this game to")
	cmd.Flags().StringVar(&f.opponent, "opponent", "", "`NAME` of the rival in the dossier (default: recognise it)")
}

// open returns the book to play with, or nil, and the hook that learns from the
// game, or nil. Only a bot that can use a book takes up one that no flag names.
func (f *scoutingFlags) open(cmd *cobra.Command, canUse bool) (*scout.Book, func(*strategy.Bot, bool)) {
	warn := func(err error) {
		if err != nil {
			remark(cmd, player.WarningPrefix+err.Error())
		}
	}
	f.opponent = scout.Name(cmp.Or(f.opponent, os.Getenv(player.OpponentVariable)))
	if memory := os.Getenv(player.MemoryVariable); memory != "" && canUse && f.learn == "" {
		f.learn = filepath.Join(memory, "rivals.dossier")
	}

	var book *scout.Book
	var err error
	switch {
	case f.dossier != "":
		book, err = scout.Load(f.dossier)
		warn(err)
	case canUse:
		// A referee may hide our own file from us, and most binaries carry nothing.
		book, err = scout.Carried(ownBinary())
		if _, hidden := errors.AsType[*fs.PathError](err); !hidden {
			warn(err)
		}
	}
	if f.learn == "" {
		named := cmd.Flags().Changed("opponent")
		switch {
		case book != nil && !canUse:
			warn(errors.New("only the champion uses a dossier: leave out --target or --place"))
		case named && book == nil && f.dossier == "":
			warn(errors.New("--opponent does nothing without --dossier or --learn"))
		case named && book != nil && book.Find(f.opponent) == nil:
			warn(errors.New("the dossier has no rival " + f.opponent + ": it has " + cmp.Or(strings.Join(book.Names(), ", "), "none")))
		}
		return book, nil
	}

	learnt, journal, err := scout.Open(f.learn, f.opponent, book)
	warn(err)
	if journal == nil {
		return book, nil
	}
	warned := false
	return learnt, func(bot *strategy.Bot, over bool) {
		err := journal.Note(scout.Evidence{Shots: bot.Situation().Incoming, Answers: bot.Shots()}, over)
		if err != nil && !warned {
			warned = true
			warn(errors.New("this game cannot be stored: " + err.Error()))
		}
	}
}

func ownBinary() string {
	if path, err := os.Executable(); err == nil {
		return path
	}
	return os.Args[0]
}
