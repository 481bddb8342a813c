package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"

	"battleship/internal/atomicfile"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/journal"
)

// The files that are computed from what a folder stores.
const (
	StandingsFile = "standings.csv"
	GradebookFile = "gradebook.csv"
	SeasonFile    = "season.csv"
	ReportFile    = "report.html"
)

// lockFile also marks a folder as results, and so as no entry, before it has a record.
const lockFile = ".battleship-lock"

// Marks reports whether a file of this name shows its folder to be results.
func Marks(name string) bool { return name == gamelog.FileName || name == lockFile }

// ErrTaken marks a folder that holds earlier results.
var ErrTaken = errors.New("already holds results")

// An UnusableError says why results cannot be written to a folder. Another folder may do.
type UnusableError struct{ error }

func (e UnusableError) Unwrap() error { return e.error }

// A Folder is a results folder that no other run can write while it is open.
type Folder struct {
	Dir  string
	lock *flock.Flock
	made bool // by this run
}

// Lock locks a folder, making it if needed, and clears away the drafts of any run that was killed.
func Lock(dir string) (*Folder, error) {
	isNew := !exists(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, UnusableError{fmt.Errorf("cannot make the results folder (%w)", err)}
	}
	f := &Folder{dir, flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o666)), isNew}
	locked, err := f.lock.TryLock()
	switch {
	case err != nil:
		return nil, UnusableError{fmt.Errorf("cannot write to %s (%w)", dir, err)}
	case !locked:
		return nil, UnusableError{fmt.Errorf("another run is writing to %s, and must end first", dir)}
	}
	files, _ := os.ReadDir(dir) // drafts that cannot be listed or removed stay
	for _, file := range files {
		if atomicfile.IsDraft(file.Name()) {
			_ = os.RemoveAll(f.Path(file.Name()))
		}
	}
	return f, nil
}

// RefuseTaken returns ErrTaken if a folder holds results. It makes and locks nothing.
func RefuseTaken(dir string) error {
	for _, name := range []string{FileName, gamelog.FileName, StandingsFile, ReportFile, GradebookFile} {
		path := filepath.Join(dir, name)
		if exists(path) && !isLeftByCopy(path) {
			return UnusableError{fmt.Errorf("%s %w (%s), which are never overwritten", dir, ErrTaken, name)}
		}
	}
	return nil
}

// isLeftByCopy reports whether a file is a log that is nothing without its record, as a copy that was stopped leaves.
func isLeftByCopy(path string) bool {
	if filepath.Base(path) != gamelog.FileName {
		return false
	}
	stamp, _, _ := journal.Head(path) // a log that cannot be read is kept
	return stamp == gamelog.Stamp()
}

// LockNew locks a folder for new results. With no dir it makes the next of STEM, STEM-2, STEM-3 and so on.
func LockNew(dir, stem string) (*Folder, error) {
	if dir != "" {
		return Lock(dir)
	}
	for n := lastNumber(stem) + 1; ; n++ {
		// Of several runs that start at once, only one can make each name.
		if err := os.Mkdir(numbered(stem, n), 0o777); errors.Is(err, fs.ErrExist) {
			continue
		}
		f, err := Lock(numbered(stem, n))
		if err == nil {
			f.made = true
		}
		return f, err
	}
}

// Latest returns the last folder that LockNew made for a stem.
func Latest(stem string) string { return numbered(stem, lastNumber(stem)) }

func numbered(stem string, n int) string {
	if n <= 1 {
		return stem
	}
	return stem + "-" + strconv.Itoa(n)
}

func lastNumber(stem string) (last int) {
	matches, _ := filepath.Glob(stem + "*")
	for _, match := range matches {
		if match == stem {
			last = max(last, 1)
		} else if n, err := strconv.Atoi(match[len(stem)+1:]); err == nil && match == numbered(stem, n) {
			last = max(last, n)
		}
	}
	return last
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// Has reports whether the folder holds a file.
func (f *Folder) Has(name string) bool { return exists(f.Path(name)) }

// Write replaces a file in the folder, whole or not at all.
func (f *Folder) Write(name string, content []byte) error {
	return atomicfile.Write(f.Path(name), func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Close unlocks the folder, and removes it if nothing was written there.
func (f *Folder) Close() {
	_ = f.lock.Unlock() // the lock ends with the process in any case
	files, _ := os.ReadDir(f.Dir)
	if len(files) != 1 {
		return
	}
	if err := os.Remove(f.Path(lockFile)); err == nil && f.made {
		_ = os.Remove(f.Dir)
	}
}
