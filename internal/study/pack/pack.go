// Package pack writes a built-in player as one file to hand in: a binary, or Go source.
package pack

import (
	"errors"
	"io"
	"os"

	"battleship/internal/atomicfile"
	"battleship/internal/entry/builtin"
)

// An Entry is what a packed file plays as when it is run with no arguments.
type Entry struct {
	Player builtin.Player
	// Dossier is the text of a dossier, or empty.
	Dossier string
}

func create(path string, data []byte, mode os.FileMode) error {
	if _, err := os.Lstat(path); err == nil {
		return errors.New(path + " already exists: remove it, or choose another name")
	}
	err := atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	return os.Chmod(path, mode)
}
