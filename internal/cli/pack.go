package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/study/pack"
	"battleship/internal/study/scout"
)

func newPackCommand() *cobra.Command {
	var from, out string
	var asSource bool
	cmd := &cobra.Command{
		Use:   "pack [BINARY] --out FILE",
		Short: "Write the champion as one file to hand in",
		Long: `Pack writes one file to hand in. With --source it is a Go file that builds with
nothing but Go, and plays the same games as this program for the same --seed.

Without --source it is a copy of this program that carries a dossier. Name a
BINARY to pack a battleship built for another system.

Run with no arguments, either plays as if it were given --dossier.`,
		Example: `  battleship pack --source --out entry.go
  battleship pack --source --dossier rivals.dossier --out entry.go
  battleship pack --dossier rivals.dossier --out my-entry`,
		Args: takes(0, 1, "at most one BINARY"),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case out == "" || from == "" && !asSource:
				return errors.New("pack needs --out, and --source or --dossier or both: see battleship pack --help")
			case asSource && len(args) > 0:
				return errors.New("--source writes Go for every system, and takes no BINARY: leave it out")
			}
			book, err := loadDossier(cmd, from)
			if err != nil {
				return err
			}
			if asSource {
				err = pack.Source(out, book)
			} else {
				out, err = pack.Binary(append(args, scout.OwnBinary())[0], out, book)
			}
			if err != nil {
				return err
			}
			if book == nil {
				remark(cmd, fmt.Sprintf("Wrote %s.", out))
			} else {
				remark(cmd, fmt.Sprintf("Wrote %s, which knows %s.", out, draw.Plural(len(book.Rivals), "rival")))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asSource, "source", false, "write Go source, not a binary")
	cmd.Flags().StringVar(&from, "dossier", "", "`FILE` of rivals' habits to carry")
	cmd.Flags().StringVar(&out, "out", "", "`FILE` to write")
	return cmd
}
