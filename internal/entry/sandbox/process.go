// Package sandbox runs untrusted programs so that none can hang the caller,
// fill its memory or outlive it.
//
// On Unix each program is the child of a supervisor: a long-lived copy of this
// binary that runs one program at a time, confines it, and kills all that it
// started when it ends or the caller dies. The caller holds the program's pipes
// itself, so a turn never passes through the supervisor. On Windows a job object
// does the killing.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Self is the name under which this binary runs itself.
const Self = "battleship"

// ErrEndedFromOutside is the error for a program that was killed through no
// fault of its own: at a shutdown, by hand, along with its supervisor, or by
// the system for lack of memory. What it was doing should be done again.
var ErrEndedFromOutside = errors.New("a program was ended from outside the referee")

// Retry calls run again for as long as it fails with ErrEndedFromOutside, within
// reason. A Pool charges a program that keeps ending itself well before that.
func Retry(ctx context.Context, run func() error) error {
	const maxTries = 30
	for try := 1; ; try++ {
		err := run()
		switch {
		case !errors.Is(err, ErrEndedFromOutside):
			return err
		case try == maxTries:
			return fmt.Errorf("%w, in each of %d tries", err, maxTries)
		}
		// The pause lets a signal that is meant for the caller too arrive, and memory come free.
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Duration(try) * Tick):
		}
	}
}

// programCeiling bounds the programs that run at once, whatever the machine allows.
const programCeiling = 2048

// A Command is a program to run. It gets an empty scratch folder, which is also
// its temporary folder and, if it is confined, its home.
type Command struct {
	Path     string   // absolute, or relative to the working folder
	Args     []string // with the program's name first
	Env      []string
	Dir      string // the working folder; by default the scratch folder
	CopyFrom string // a folder whose contents are to appear in the scratch folder
	Furnish  string // the old name of CopyFrom
	Terminal bool   // make standard output a raw pseudo-terminal, where there are any
	// MergeOutput sends standard error to standard output.
	MergeOutput bool
	// ReservesMemory lets it map more than MaxMemory, as AddressSanitizer does. It still may not use more.
	ReservesMemory bool
	Access
}

// An Exit is how a program ended.
type Exit struct {
	Status int
	// How says what happened if the program did not end by itself, as in "was
	// killed by a signal".
	How string
}

// Failed reports whether the program ended with anything but status 0.
func (e Exit) Failed() bool { return e != Exit{} }

// String completes a sentence that starts with "it".
func (e Exit) String() string {
	if e.How != "" {
		return e.How
	}
	return fmt.Sprintf("ended with status %d", e.Status)
}

func failedStart(err error) Exit {
	return Exit{How: "could not be started (" + err.Error() + ")"}
}

// chunkSize is the most that one Read returns.
const chunkSize = 16 << 10

// A Tail keeps the end of a stream.
type Tail struct{ kept []byte }

const tailSize = 4 << 10

// Add appends to the stream.
func (t *Tail) Add(data []byte) {
	data = data[max(0, len(data)-tailSize):]
	if len(t.kept)+len(data) > 2*tailSize {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-tailSize:]...)
	}
	t.kept = append(t.kept, data...)
}

// String returns the last few thousand bytes.
func (t *Tail) String() string { return string(t.kept[max(0, len(t.kept)-tailSize):]) }
