//go:build unix && !linux

package sandbox

import (
	"time"

	"golang.org/x/sys/unix"
)

// poll waits until a file is ready, a signal arrives or the time is up.
func poll(files []unix.PollFd, wait time.Duration) error {
	_, err := unix.Poll(files, int(wait.Milliseconds()))
	return err
}

func read(file int, data []byte) (int, error)  { return unix.Read(file, data) }
func write(file int, data []byte) (int, error) { return unix.Write(file, data) }

func yieldProcessor() {}
