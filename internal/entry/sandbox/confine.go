package sandbox

// The limits on one confined program with all its children.
const (
	MaxMemory   = 2 << 30   // bytes
	MaxScratch  = 1 << 30   // bytes in its scratch folder
	MaxFileSize = 256 << 20 // bytes in any one file
	MaxTasks    = 256       // processes and threads
)

// Access is what a program may touch besides the system's programs and
// libraries. Each path is a file, or a folder with all that lies in it.
type Access struct {
	Readable []string
	Writable []string
}

// A Gap is something that confined programs can still do on this machine. It
// completes the sentence "Entries can ...".
type Gap string

const (
	gapFiles   Gap = "read and change your files"
	gapNetwork Gap = "use the network"
	gapSignals Gap = "signal your other programs"
)
