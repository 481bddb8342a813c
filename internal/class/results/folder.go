// Package results keeps the folder that a tournament or a season is written to:
// its lock, the instructor's overrides, and the CSV files that are computed there.
package results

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
)

// The files that are computed from logs.
const (
	StandingsFile = "standings.csv"
	GradebookFile = "gradebook.csv"
	SeasonFile    = "season.csv"
	ReportFile    = "report.html"
)

// The files that hold, with the log, all that grades are computed from.
const (
	rosterFile    = "roster-copy.csv"
	overridesFile = "overrides.json"
)

// The copies of students' work: what was judged, what could not be, and what the instructor accepted, which AcceptedFile lists.
const (
	SourcesFolder  = "sources"
	HeldFolder     = "held"
	AcceptedFolder = "accepted"
	AcceptedFile   = "accepted.json"
)

// gradesFile records the grades that were last written.
const gradesFile = "grades.json"

// lockFile also marks a folder as results, and so as no entry, before it has a log.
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

// Open locks a folder, making it if needed. It is refused with ErrTaken if it
// holds any of the unwanted files.
func Open(dir string, unwanted ...string) (*Folder, error) {
	_, absent := os.Stat(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, UnusableError{fmt.Errorf("cannot make the results folder (%w)", err)}
	}
	f := &Folder{dir, flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o666)), absent != nil}
	locked, err := f.lock.TryLock()
	switch {
	case err != nil:
		return nil, UnusableError{fmt.Errorf("cannot write to %s (%w)", dir, err)}
	case !locked:
		return nil, UnusableError{fmt.Errorf("another run is writing to %s, and must end first", dir)}
	}
	for _, name := range append(resultFiles(), gamelog.ExtraFileName, SeasonFile, rosterFile, gradesFile) {
		atomicfile.RemoveDrafts(f.Path(name))
	}
	if err := refuseAny(dir, unwanted); err != nil {
		f.Close()
		return nil, err
	}
	// Whatever reads a damaged file next will report it, and the earlier gradebook is kept even without a record.
	_ = f.recordIfMissing()
	return f, nil
}

// OpenStored locks a folder in which a tournament has begun. It makes nothing.
func OpenStored(dir string) (*Folder, error) {
	if _, err := gamelog.ReadHeader(dir); err != nil {
		return nil, err
	}
	return Open(folderOf(dir))
}

// resultFiles lists the files that keep a folder from being used for new results.
func resultFiles() []string {
	return []string{gamelog.FileName, StandingsFile, ReportFile, GradebookFile, overridesFile}
}

// RefuseTaken returns ErrTaken if a folder holds results. It makes and locks nothing.
func RefuseTaken(dir string) error { return refuseAny(dir, resultFiles()) }

func refuseAny(dir string, unwanted []string) error {
	for _, name := range unwanted {
		if exists(filepath.Join(dir, name)) {
			return taken(dir, name)
		}
	}
	return nil
}

func taken(dir, file string) error {
	return UnusableError{fmt.Errorf("%s %w (%s), which are never overwritten", dir, ErrTaken, file)}
}

// Create opens a folder that holds no results. With no dir it makes the next
// of STEM, STEM-2, STEM-3 and so on.
func Create(dir, stem string) (*Folder, error) {
	if dir != "" {
		return Open(dir, resultFiles()...)
	}
	for n := lastNumber(stem) + 1; ; n++ {
		// Of several runs that start at once, only one can make each name.
		if err := os.Mkdir(numbered(stem, n), 0o777); errors.Is(err, fs.ErrExist) {
			continue
		}
		f, err := Open(numbered(stem, n))
		if err == nil {
			f.made = true
		}
		return f, err
	}
}

// Latest returns the last folder that Create made for a stem.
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

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// write replaces a file in the folder, whole or not at all.
func (f *Folder) write(name string, content []byte) error {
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
