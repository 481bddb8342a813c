package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class/gamelog"
	"battleship/internal/study/scout"
	"battleship/internal/ui/report"
)

func newScoutCommand() *cobra.Command {
	var from, out string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "scout OUT... --out FILE",
		Short: "Study tournament logs and write a dossier of each rival's habits",
		Long: `Scout studies the games of tournaments, and shows where each entry hides its
ships and where it fires first. Each OUT is a tournament's results folder, or
the public.html that the class gets.

With --out, scout stores what it learnt in a file called a dossier. Give that
file to battleship --dossier, and the champion plays by its rivals' habits.

With --dossier, scout adds to an existing dossier. With no OUT, it only shows it.`,
		Example: `  battleship scout week1 week2 --out rivals.dossier
  battleship scout --dossier rivals.dossier`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 && from == "" {
				return errors.New("scout needs a tournament's results folder or public.html, or --dossier: see battleship scout --help")
			}
			if err := scout.CheckReplace(out, from); err != nil {
				return fmt.Errorf("%w: name it as --dossier too, or give --out another name", err)
			}
			book, err := loadDossier(cmd, from)
			if err != nil {
				return err
			}
			book = cmp.Or(book, new(scout.Book))
			logs, err := openLogs(paths)
			if err != nil {
				return err
			}
			stale, err := book.Study(logs)
			if err != nil {
				return err
			}
			for _, log := range stale {
				remark(cmd, log+" has no game that was not studied before")
			}
			if out != "" {
				if err := scout.Save(out, book); err != nil {
					return err
				}
				defer remark(cmd, "Wrote "+out+". To play with it, run: battleship --dossier "+out)
			}
			return printResult(cmd, book.Profiles(), asJSON)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "dossier `FILE` to write")
	cmd.Flags().StringVar(&from, "dossier", "", "`FILE` of rivals' habits to start from")
	addJSONFlag(cmd, &asJSON)
	return cmd
}

// openLogs opens results folders, game logs and public pages.
func openLogs(paths []string) (logs []scout.Log, err error) {
	for _, path := range paths {
		log := scout.Log{Path: path}
		if extension := strings.ToLower(filepath.Ext(path)); extension == ".html" || extension == ".htm" {
			var games []gamelog.Game
			log.Lineup, games, err = report.ReadPublic(path)
			log.Games = scout.Numbered(games)
		} else {
			log.Lineup, log.Games, err = readGames(path)
		}
		if err != nil {
			return nil, err
		}
		logs = append(logs, log)
	}
	return logs, nil
}

// loadDossier reads a dossier, if one is named, and uses what it can of a damaged one.
func loadDossier(cmd *cobra.Command, path string) (*scout.Book, error) {
	if path == "" {
		return nil, nil
	}
	book, err := scout.Load(path)
	if errors.Is(err, scout.ErrDamaged) {
		remark(cmd, err.Error())
		return book, nil
	}
	return book, err
}
