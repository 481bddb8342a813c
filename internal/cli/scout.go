package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/study/scout"
)

func newScoutCommand() *cobra.Command {
	var from, out string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "scout OUT... --out FILE",
		Short: "Study tournament logs and write a dossier of each rival's habits",
		Long: `Scout reads the game logs of tournaments, oldest first, and shows where each
entry hides its ships and in what order it searches. With --out it stores that
as a dossier, for battleship --dossier. With --dossier it starts from one, or
just shows it.`,
		Example: `  battleship scout week1 week2 --out rivals.dossier
  battleship scout --dossier rivals.dossier`,
		RunE: func(cmd *cobra.Command, logs []string) error {
			if len(logs) == 0 && from == "" {
				return errors.New("scout needs a tournament's results folder, or --dossier: see battleship scout --help")
			}
			if !sameFile(from, out) && scout.Learnt(out) {
				return errors.New(out + " holds games learnt in play, which would be lost: name it as --dossier too, or give --out another name")
			}
			book := new(scout.Book)
			if from != "" {
				var err error
				if book, err = loadDossier(cmd, from); err != nil {
					return err
				}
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
				defer remark(cmd, "Wrote "+out+": play with it by battleship --dossier "+out)
			}
			return printResult(cmd, book.Gallery(), asJSON)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "dossier `FILE` to write")
	cmd.Flags().StringVar(&from, "dossier", "", "`FILE` of rivals' habits to start from")
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func newPackCommand() *cobra.Command {
	var from, out string
	cmd := &cobra.Command{
		Use:   "pack [BINARY] --dossier FILE --out FILE",
		Short: "Write a copy of this program that carries a dossier",
		Long: `Pack writes one file to hand in: run with no arguments, it plays as if it were
given --dossier. Name a BINARY to pack a battleship built for another system.`,
		Example: `  battleship pack --dossier rivals.dossier --out my-entry`,
		Args:    takes(0, 1, "at most one BINARY"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if from == "" || out == "" {
				return errors.New("pack needs both --dossier and --out: see battleship pack --help")
			}
			book, err := loadDossier(cmd, from)
			if err != nil {
				return err
			}
			if err := scout.Pack(append(args, ownBinary())[0], out, book); err != nil {
				return err
			}
			remark(cmd, "Wrote "+out+", which knows "+draw.Plural(len(book.Rivals), "rival")+".")
			return nil
		},
	}
	cmd.Flags().StringVar(&from, "dossier", "", "`FILE` of rivals' habits to carry")
	cmd.Flags().StringVar(&out, "out", "", "program `FILE` to write")
	return cmd
}

// loadDossier reads a dossier, making do with one that is damaged.
func loadDossier(cmd *cobra.Command, path string) (*scout.Book, error) {
	book, err := scout.Load(path)
	if errors.Is(err, scout.ErrDamaged) {
		remark(cmd, err.Error())
		return book, nil
	}
	return book, err
}
