//go:build unix && !linux

package sandbox

import (
	"time"

	"golang.org/x/sys/unix"
)

// The requests for a terminal's modes.
const (
	getTermios = unix.TIOCGETA
	setTermios = unix.TIOCSETA
)

func pollBriefly(files []unix.PollFd, wait time.Duration) (ready bool, err error) {
	return poll(files, wait)
}

func read(file int, data []byte) (int, error)  { return unix.Read(file, data) }
func write(file int, data []byte) (int, error) { return unix.Write(file, data) }

func yieldProcessor() {}
