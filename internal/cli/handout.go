package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/draw"
	"battleship/internal/ui/handout"
)

func newHandoutCommand() *cobra.Command {
	var config, out string
	cmd := &cobra.Command{
		Use:   "handout --out DIR",
		Short: "Write a printable page for the students, and the starters",
		Long: `Write one page with all that a student needs: the game and its rulings, a sample
exchange, your class's weights and limits, this machine's compilers and flags, and
the steps to handing in. The starters for your class's languages go beside it.

The settings come from --config, or else from a tournament.toml in this folder.
Run it on the machine that will play the tournaments.`,
		Example: `  battleship handout --out handout
  battleship handout --config tournament.toml --out handout`,
		Args: takes(0, 0, "no arguments (name the folder with --out)"),
		RunE: func(cmd *cobra.Command, _ []string) error { return writeHandout(cmd, config, out) },
	}
	cmd.Flags().StringVar(&config, "config", "", "the class's settings `FILE`")
	cmd.Flags().StringVar(&out, "out", "", "the folder `DIR` to write in")
	return cmd
}

func writeHandout(cmd *cobra.Command, config, out string) error {
	if out == "" {
		return errors.New("give the folder to write in, as in: battleship handout --out handout")
	}
	terms, languages, err := class.ReadTerms(config)
	if err != nil {
		return err
	}
	page := handout.New(terms, languages)
	starters, err := page.Write(out)
	if err != nil {
		return err
	}
	written := filepath.Join(out, handout.FileName)
	if len(starters) > 0 {
		written += ", and beside it " + strings.Join(starters, ", ")
	}
	settings := cmp.Or(terms.Source.Config, "the defaults")
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. The settings are from %s.\n", draw.Safe(written), draw.Safe(settings))
	fmt.Fprintln(cmd.OutOrStdout(), "Give your students that folder, and the battleship program for their system.")
	if missing := page.Missing(); len(missing) > 0 {
		remark(cmd, "This machine cannot judge "+strings.Join(missing, ", ")+", and the page says so. Install what you want to allow, and write it again.")
	}
	return nil
}
