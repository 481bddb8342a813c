package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/entry/builtin"
	"battleship/internal/study/pack"
	"battleship/internal/study/scout"
)

type packFlags struct {
	player       builtin.Player
	dossier, out string
	asSource     bool
}

func newPackCommand() *cobra.Command {
	var f packFlags
	cmd := &cobra.Command{
		Use:   "pack [BINARY] --out FILE",
		Short: "Write the champion, or another built-in player, as one file to hand in",
		Long: `Pack writes one file to hand in. Run with no arguments, that file plays as
battleship does with the --target, --place and --dossier that you give to pack.

With --source the file is Go source, which builds with nothing but Go ` + pack.OldestGo + ` or
later. It plays the same games as battleship for the same --seed.

Without --source the file is a copy of this program. To make one for another
system, name the battleship BINARY for that system.`,
		Example: `  battleship pack --source --out entry.go
  battleship pack --source --target solver --place hidden --out entry.go
  battleship pack --dossier rivals.dossier --out my-entry`,
		Args: takes(0, 1, "at most one BINARY"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd, args); err != nil {
				return err
			}
			return f.write(cmd, args)
		},
	}
	addPlayerFlags(cmd, &f.player)
	cmd.Flags().BoolVar(&f.asSource, "source", false, "write Go source, not a binary")
	cmd.Flags().StringVar(&f.dossier, "dossier", "", "`FILE` of rivals' habits to carry")
	cmd.Flags().StringVar(&f.out, "out", "", "`FILE` to write")
	return cmd
}

func (f *packFlags) check(cmd *cobra.Command, args []string) error {
	if _, _, err := f.player.Parts(); err != nil {
		return err
	}
	choosesPlayer := cmd.Flags().Changed("target") || cmd.Flags().Changed("place")
	switch {
	case f.out == "":
		return errors.New("pack needs --out, the file to write: see battleship pack --help")
	case !f.asSource && f.dossier == "" && !choosesPlayer:
		return errors.New("pack needs --source, --dossier, --target or --place: without any, hand in battleship itself")
	case f.asSource && len(args) > 0:
		return errors.New("--source writes Go for every system, and takes no BINARY: leave it out")
	case f.dossier != "" && !scout.CanUse(f.player):
		return scout.ErrNotChampion
	}
	return nil
}

func (f *packFlags) write(cmd *cobra.Command, args []string) error {
	book, err := loadDossier(cmd, f.dossier)
	if err != nil {
		return err
	}
	entry := pack.Entry{Player: f.player}
	description := "plays as the champion"
	if f.player != builtin.Default() {
		description = "plays as " + f.player.String()
	}
	if book != nil {
		entry.Dossier = book.Portable()
		description += " and knows " + draw.Plural(len(book.Rivals), "rival")
	}
	if f.asSource {
		if err := pack.Source(f.out, entry); err != nil {
			return err
		}
		remark(cmd, fmt.Sprintf("Wrote %s, which %s. It builds with Go %s or later.", f.out, description, pack.OldestGo))
		return nil
	}
	binary := pack.OwnBinary()
	if len(args) > 0 {
		binary = args[0]
	}
	written, err := pack.Binary(binary, f.out, entry)
	if err != nil {
		return err
	}
	remark(cmd, fmt.Sprintf("Wrote %s, which %s.", written, description))
	return nil
}
