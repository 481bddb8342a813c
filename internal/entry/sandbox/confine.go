package sandbox

// This file limits what untrusted programs can do, with what Linux offers
// to a user who is not root: Landlock for files and signals, namespaces for
// process trees and a scratch disk, seccomp for the network, and resource limits.
//
// A long-lived process, started with one of Attributes, calls Enter once and
// then Cell.Start for each program. Only Landlock is applied for each program,
// so that a start costs little more than a plain one.

// The limits on one program with all its children.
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
