package publish

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"battleship/internal/class/record"
)

// writeGradebook replaces a folder's gradebook. If that is not one which the folder wrote, somebody's edits are in
// it, and it is kept under another name. Announce must store a hash, after which wrote knows that content.
func writeGradebook(folder *record.Folder, book []byte, wrote func([]byte) bool, announce func(hash string) error) (notes []string, err error) {
	old, err := os.ReadFile(folder.Path(record.GradebookFile))
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !wrote(old) && !bytes.Equal(old, book):
		aside := "gradebook-edited.csv"
		for n := 2; folder.Has(aside); n++ {
			aside = fmt.Sprintf("gradebook-edited-%d.csv", n)
		}
		if err := os.Rename(folder.Path(record.GradebookFile), folder.Path(aside)); err != nil {
			return nil, err
		}
		notes = []string{fmt.Sprintf("%s may have been edited, so it is kept as %s. To make a change last, use battleship grade.",
			record.GradebookFile, folder.Path(aside))}
	}
	if !wrote(book) {
		if err := announce(record.Hash(book)); err != nil {
			return nil, err
		}
	}
	return notes, folder.Write(record.GradebookFile, book)
}
