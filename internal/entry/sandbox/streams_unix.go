//go:build unix

package sandbox

import (
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// newStreams returns both ends of standard input, output and error. Ours never block.
func newStreams(terminal bool) (ours, theirs [3]int, err error) {
	ours, theirs = [3]int{closed, closed, closed}, [3]int{closed, closed, closed}
	for i := range ours {
		create := func(pair *[2]int) error { return unix.Pipe(pair[:]) }
		if i == unix.Stdout && terminal {
			create = openTerminal
		}
		pair, err := newPair(create)
		if err != nil {
			return ours, theirs, err
		}
		ours[i], theirs[i] = pair[0], pair[1]
		if i == unix.Stdin {
			ours[i], theirs[i] = pair[1], pair[0]
		}
		if err := unix.SetNonblock(ours[i], true); err != nil {
			return ours, theirs, err
		}
	}
	return ours, theirs, nil
}

func openTerminal(pair *[2]int) error {
	reader, writer, err := pty.Open()
	if err != nil {
		return err
	}
	defer reader.Close() //nolint:errcheck // nothing was written
	defer writer.Close() //nolint:errcheck // nothing was written
	if _, err := term.MakeRaw(int(writer.Fd())); err != nil {
		return err
	}
	if pair[0], err = unix.Dup(int(reader.Fd())); err != nil {
		return err
	}
	if pair[1], err = unix.Dup(int(writer.Fd())); err != nil {
		closeFiles(pair[0])
	}
	return err
}

// poll waits until a file is ready, a signal arrives or the time is up.
func poll(files []unix.PollFd, wait time.Duration) (ready bool, err error) {
	count, err := unix.Poll(files, int(wait.Milliseconds()))
	return count > 0, err
}

// newPair returns the two files that create makes, closed on exec.
func newPair(create func(*[2]int) error) (pair [2]int, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err = create(&pair); err == nil {
		closeOnExec(pair[:]...)
	}
	return pair, err
}

func closeOnExec(files ...int) {
	for _, file := range files {
		unix.CloseOnExec(file)
	}
}

// closed stands for a file that is not open. Poll passes over it.
const closed = -1

func closeFiles(files ...int) {
	for _, file := range files {
		if file != closed {
			_ = unix.Close(file) // pipes and sockets have nothing to flush
		}
	}
}
