//go:build unix

package sandbox

import (
	"errors"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// newStreams returns both ends of standard input, output and error. Ours never block.
func newStreams(terminal bool) (ours, theirs [3]int, err error) {
	ours, theirs = [3]int{closed, closed, closed}, [3]int{closed, closed, closed}
	if terminal {
		if err := openTerminal(&ours, &theirs); err != nil {
			return ours, theirs, err
		}
	}
	for i := range ours {
		if ours[i] == closed {
			pair, err := newPair(func(pair *[2]int) error { return unix.Pipe(pair[:]) })
			if err != nil {
				return ours, theirs, err
			}
			ours[i], theirs[i] = pair[0], pair[1]
			if i == unix.Stdin {
				ours[i], theirs[i] = pair[1], pair[0]
			}
		}
		if err := unix.SetNonblock(ours[i], true); err != nil {
			return ours, theirs, err
		}
	}
	return ours, theirs, nil
}

// endOfInput is Ctrl-D, which ends one read of a terminal.
const endOfInput = "\x04"

// openTerminal sets both ends of standard input and output to a new terminal. It passes
// on whole lines, as a console does, but echoes nothing and leaves output as it is.
func openTerminal(ours, theirs *[3]int) error {
	keyboard, console, err := pty.Open()
	if err != nil {
		return err
	}
	defer keyboard.Close() //nolint:errcheck // nothing was written
	defer console.Close()  //nolint:errcheck // nothing was written
	modes, err := unix.IoctlGetTermios(int(console.Fd()), getTermios)
	if err != nil {
		return err
	}
	modes.Lflag &^= unix.ECHO
	modes.Oflag &^= unix.OPOST
	err = errors.Join(unix.IoctlSetTermios(int(console.Fd()), setTermios, modes), pty.Setsize(console, &pty.Winsize{Rows: 24, Cols: 80}))
	for _, stream := range []int{unix.Stdin, unix.Stdout} {
		var ourErr, theirErr error
		ours[stream], ourErr = unix.FcntlInt(keyboard.Fd(), unix.F_DUPFD_CLOEXEC, 0)
		theirs[stream], theirErr = unix.FcntlInt(console.Fd(), unix.F_DUPFD_CLOEXEC, 0)
		err = errors.Join(err, ourErr, theirErr)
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
