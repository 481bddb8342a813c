package dossier

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"battleship/internal/atomicfile"
	"battleship/internal/scout"
	"battleship/internal/textfile"
)

// mostBytes bounds a file that is read. A full book takes 1.6 MB, or twice that as UTF-16.
const mostBytes = 8 << 20

// ErrDamaged marks a dossier of which some lines were lost. The rest is returned with it.
var ErrDamaged = errors.New("damaged")

// Load returns the book in a file, with all the games that were noted in it.
func Load(path string) (*scout.Book, error) {
	c, err := read(path)
	if err != nil {
		return nil, err
	}
	return c.whole(), c.damage(path)
}

// Save writes a book to a file, whole or not at all. It replaces nothing but another dossier.
func Save(path string, book *scout.Book) error {
	if _, err := read(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; it was left as it is", err)
	}
	return atomicfile.Write(path, writing((&contents{book: *book}).format()))
}

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func read(path string) (*contents, error) {
	// A pipe or a device could block for ever.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file: give the name of a dossier", path)
	}
	text, err := textfile.Read(path, mostBytes)
	if err != nil {
		return nil, err
	}
	c, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.recoded = int64(len(text)) < info.Size()
	return c, nil
}

func (c *contents) whole() *scout.Book {
	for _, g := range c.games {
		c.book.Meet(g.rival, g.Evidence)
	}
	return &c.book
}

func (c *contents) damage(path string) error {
	if c.damaged == 0 {
		return nil
	}
	return fmt.Errorf("%s is %w: %d of its lines cannot be read, and the rest is used", path, ErrDamaged, c.damaged)
}
