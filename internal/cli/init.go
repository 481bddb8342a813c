package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/entry/starter"
)

func newInitCommand() *cobra.Command {
	languages := strings.Join(starter.Languages(), ", ")
	return &cobra.Command{
		Use:   "init LANGUAGE [FILE]",
		Short: "Write a small, correct entry to start from",
		Long: `Write an entry that plays correctly and shoots at random, for you to improve.
LANGUAGE is one of ` + languages + `.

The file's name is the entry's name in a tournament. It is "starter" unless you
give a FILE; a FILE that is a folder gets the starter inside it. No file is
ever overwritten.`,
		Example: `  battleship init fortran
  battleship init python sharpshooter`,
		Args:      takes(1, 2, "a language ("+languages+") and, if you like, a file name"),
		ValidArgs: starter.Languages(),
		RunE:      runInit,
	}
}

func runInit(cmd *cobra.Command, args []string) error {
	path, source, err := starter.For(args[0])
	if err != nil {
		return err
	}
	if len(args) == 2 {
		if info, err := os.Stat(args[1]); err == nil && info.IsDir() {
			path = filepath.Join(args[1], path)
		} else {
			path = strings.TrimSuffix(args[1], filepath.Ext(path)) + filepath.Ext(path)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists: give another name, as in: battleship init %s second", draw.Safe(path), args[0])
	}
	if err != nil {
		return err
	}
	_, err = file.Write(source)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Next:\n  battleship check %[1]s\n  battleship bench --with %[1]s\n", draw.ShellWord(draw.Safe(path)))
	return nil
}
