// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces a file with what fill writes. After an error, a kill
// or a full disk, the file is as it was. A file that is replaced keeps its permissions.
func Write(path string, fill func(io.Writer) error) error {
	draft := filepath.Join(filepath.Dir(path), draftPrefix(path)+rand.Text()[:8])
	err := replace(path, draft, fill)
	// The draft's name would mean nothing to the user.
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == draft {
		return &fs.PathError{Op: "write", Path: path, Err: failure.Err}
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok && failure.Old == draft {
		return &fs.PathError{Op: "replace", Path: path, Err: failure.Err}
	}
	return err
}

func replace(path, draft string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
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

// RemoveDrafts removes the temporary files that interrupted writes have left
// beside a file. The caller must know that nobody is writing it.
func RemoveDrafts(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // drafts that cannot be listed stay
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix(path)) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

// IsDraft reports whether a file is the temporary file of a write to any other.
// With it, one listing clears a folder of thousands of files.
func IsDraft(path string) bool {
	return strings.HasPrefix(filepath.Base(path), ".") && strings.HasPrefix(filepath.Ext(path), draftExtension)
}

const draftExtension = ".draft-"

func draftPrefix(path string) string { return "." + filepath.Base(path) + draftExtension }
