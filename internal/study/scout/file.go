package scout

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"battleship/internal/atomicfile"
	"battleship/internal/textfile"
)

// maxBytes bounds a file that is read. A full book takes 1.6 MB, or twice that as UTF-16.
const maxBytes = 8 << 20

// ErrDamaged marks a dossier of which some lines were lost. The rest is returned with it.
var ErrDamaged = errors.New("damaged")

// Load returns the book in a file, with all the games that were noted in it.
func Load(path string) (*Book, error) {
	c, err := read(path)
	if err != nil {
		return nil, err
	}
	return c.whole(), c.damage(path)
}

// ErrLearnt marks a dossier that holds games learnt in play, which no log can give again.
var ErrLearnt = errors.New("holds games learnt in play, which would be lost")

// CheckReplace returns ErrLearnt unless the dossier at path can be replaced by
// one that starts from the dossier at from, which may be empty.
func CheckReplace(path, from string) error {
	c, err := read(path)
	if err != nil || len(c.games)+len(c.done) == 0 {
		return nil //nolint:nilerr // Save reports a file that cannot be read
	}
	old, _ := os.Stat(path)
	if start, _ := os.Stat(from); os.SameFile(old, start) {
		return nil
	}
	return fmt.Errorf("%s %w", path, ErrLearnt)
}

// Save writes a book to a file, whole or not at all. It replaces nothing but another dossier.
func Save(path string, book *Book) error {
	path = resolveLinks(path)
	c, err := read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case err == nil:
		if err = checkWritable(path); err == nil {
			err = c.keepIfDamaged(path)
		}
	}
	if err != nil {
		return fmt.Errorf("%w; it was left as it is", err)
	}
	return atomicfile.Write(path, (&contents{book: *book}).write)
}

// resolveLinks returns the file to replace, so that a link to it stays a link.
func resolveLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// checkWritable refuses a read-only file, which could be replaced but should not be.
func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// keepIfDamaged copies a damaged file aside, before it is replaced.
func (c *contents) keepIfDamaged(path string) error {
	if c.damaged == 0 {
		return nil
	}
	return atomicfile.Write(path+".damaged", func(w io.Writer) error {
		data, err := os.ReadFile(path)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}

func read(path string) (*contents, error) {
	// A pipe or a device could block for ever.
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w: battleship scout writes a dossier", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file: give the name of a dossier", path)
	}
	text, err := textfile.Read(path, maxBytes)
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

func (c *contents) whole() *Book {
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
