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
	"bytes"

	"battleship/internal/entry/convention"
)

// Self is the name under which this binary runs itself.
const Self = "battleship"

// A Command is a program to run. It gets an empty scratch folder, which is also
// its temporary folder and, if it is confined, its home.
type Command struct {
	Path     string   // absolute, or relative to the working folder
	Args     []string // with the program's name first
	Env      []string
	Dir      string // the working folder; by default the scratch folder
	CopyFrom string // a folder whose contents are to appear in the scratch folder
	Terminal bool   // make standard input and output a terminal of its own, where there are any
	// MergeOutput sends standard error to standard output.
	MergeOutput bool
	// ReservesMemory lets it map more than MaxMemory, as AddressSanitizer does. It still may not use more.
	ReservesMemory bool
	Access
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

// An ErrorStream keeps the end of standard error, and the first warning anywhere in it.
type ErrorStream struct {
	Tail
	// Warning is the first line that starts with convention.WarningPrefix, or is empty.
	Warning string

	line []byte // the start of the line that is being written
}

// Add appends to the stream.
func (s *ErrorStream) Add(data []byte) {
	const longestWarning = 1000
	s.Tail.Add(data)
	for piece := range bytes.Lines(data) {
		s.line = append(s.line, piece[:min(len(piece), longestWarning-len(s.line))]...)
		if !bytes.HasSuffix(piece, []byte("\n")) {
			return
		}
		if s.Warning == "" && bytes.HasPrefix(s.line, []byte(convention.WarningPrefix)) {
			s.Warning = string(bytes.TrimSpace(s.line))
		}
		s.line = s.line[:0]
	}
}
