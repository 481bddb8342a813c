//go:build unix

package sandbox

import (
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

const (
	// filesPerProgram counts its three streams, and a socket and a process handle for its supervisor.
	filesPerProgram = 5
	// spareFiles are for programs that are starting, and for the caller's own files.
	spareFiles = 64
	// minOpenFiles is what a supervisor, a compiler and Java each fit in.
	minOpenFiles = 128
	// tasksPerProgram allows for a supervisor's threads and those of a Java program.
	tasksPerProgram = 24
)

// MaxPrograms returns how many programs may run at once within the limits on
// open files and on processes. It is at least the two that a game needs.
func MaxPrograms() int {
	tasks := taskLimit(softLimit(unix.RLIMIT_NPROC))
	return max(2, min(programCeiling, (softLimit(unix.RLIMIT_NOFILE)-spareFiles)/filesPerProgram, tasks/tasksPerProgram))
}

// softLimit returns a resource limit, or a million if there is none.
func softLimit(resource int) int {
	const plenty = 1 << 20
	limit := unix.Rlimit{Cur: plenty}
	_ = unix.Getrlimit(resource, &limit) // fails only for a wrong argument
	return int(min(limit.Cur, plenty))
}

// checkOpenFiles refuses a limit under which correct programs would fail.
func checkOpenFiles() error {
	if limit := softLimit(unix.RLIMIT_NOFILE); limit < minOpenFiles {
		return fmt.Errorf("only %d open files are allowed here, and running entries needs %d: raise the limit with ulimit -n, or use a new terminal", limit, minOpenFiles)
	}
	return nil
}

func meansDiskFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// checkDiskSpace returns an error if a folder's disk is too full for a program to count on.
func checkDiskSpace(dirs []string) error {
	const enough = 256 << 10
	for _, dir := range dirs {
		var disk unix.Statfs_t
		if unix.Statfs(dir, &disk) == nil && disk.Blocks > 0 && float64(disk.Bavail)*float64(disk.Bsize) < enough {
			return fmt.Errorf("the disk that holds %s is full: make room, and run again", dir)
		}
	}
	return nil
}
