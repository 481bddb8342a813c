// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Write makes what fill writes the content of a file. After an error, a kill
// or a full disk, the file is as it was.
func Write(path string, fill func(io.Writer) error) error {
	draft := filepath.Join(filepath.Dir(path), draftPrefix(path)+rand.Text()[:8])
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err = fill(buffered); err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the first error is the one that matters
	}
	return err
}

// RemoveDrafts removes what kills in mid-write have left beside a file. The
// caller must know that nobody is writing it.
func RemoveDrafts(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // litter that cannot be listed stays
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix(path)) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

func draftPrefix(path string) string { return "." + filepath.Base(path) + ".draft-" }
