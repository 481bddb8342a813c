//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// A Process is a running program. It is for one goroutine, which must Stop it.
//
// It waits in poll(2), not in Go's poller, so that what a program prints while
// its opponent is thinking wakes nobody.
type Process struct {
	Exit   Exit // set once Read has returned io.EOF
	Stderr Tail

	pool                  *Pool
	supervisor            *post
	stdin, stdout, stderr int
	ended                 bool
	talking               bool  // it has written since it was last sent a line
	failure               error // the supervisor's
	spent                 bool  // the supervisor cannot be used again
}

// Start runs a command. A program that cannot be started ends at once.
func (p *Pool) Start(command Command) (*Process, error) {
	w, err := p.acquire(command.Writable)
	if err != nil {
		return nil, err
	}
	ours, theirs, err := newStreams(command.Terminal)
	defer closeFiles(theirs[:]...)
	if err == nil {
		err = w.send(message{Run: &command, files: theirs[:]})
	}
	if err != nil {
		closeFiles(ours[:]...)
		p.dismiss(w)
		return nil, fmt.Errorf("cannot start a process: %w", err)
	}
	p.running.Add(1)
	return &Process{pool: p, supervisor: w, stdin: ours[0], stdout: ours[1], stderr: ours[2]}, nil
}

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
		if ours[i], theirs[i] = pair[0], pair[1]; i == unix.Stdin {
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

// Send writes a short line to standard input. A program that does not read it loses it.
func (p *Process) Send(line []byte) {
	p.talking = false
	_, _ = write(p.stdin, line)
}

// CloseInput closes standard input.
func (p *Process) CloseInput() {
	closeFiles(p.stdin)
	p.stdin = closed
}

// Read waits a while at most, and returns some standard output or none. The
// bytes last until the next call. After the last of them the error is io.EOF;
// any other is not the program's doing.
func (p *Process) Read(wait time.Duration) ([]byte, error) {
	if p.talking {
		// Otherwise each line of a board wakes the caller, which takes the writer's processor.
		giveWay()
	}
	if !p.ended {
		files := [...]unix.PollFd{
			{Fd: int32(p.stdout), Events: unix.POLLIN},
			{Fd: int32(p.stderr), Events: unix.POLLIN},
			{Fd: int32(p.supervisor.link), Events: unix.POLLIN},
		}
		if err := poll(files[:], wait, p.pool.hasSpareProcessor()); err != nil && !errors.Is(err, unix.EINTR) {
			return nil, err
		}
		if files[1].Revents != 0 {
			p.Stderr.Add(p.take(&p.stderr))
		}
		if files[2].Revents == 0 {
			data := p.take(&p.stdout)
			p.talking = len(data) > 0
			return data, nil
		}
		p.awaitExit()
	}
	if data := p.take(&p.stdout); len(data) > 0 {
		return data, nil
	}
	if p.failure != nil {
		return nil, p.failure
	}
	return nil, io.EOF
}

// take returns what a stream holds now, and closes it at its end.
func (p *Process) take(file *int) []byte {
	if *file == closed {
		return nil
	}
	n, err := read(*file, p.supervisor.buffer[:])
	if n <= 0 && !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR) {
		closeFiles(*file)
		*file = closed
	}
	return p.supervisor.buffer[:max(n, 0)]
}

func (p *Process) awaitExit() {
	reply, err := p.supervisor.receive()
	p.ended, p.Exit, p.spent = true, reply.Exit, reply.Spent || err != nil
	if err != nil {
		p.failure = fmt.Errorf("%w: its supervisor was killed", ErrEndedFromOutside)
	} else if reply.Error != "" {
		p.failure = errors.New("cannot start a process: " + reply.Error)
	}
	// A pipe holds at most 1 MiB.
	for range 1 << 20 / chunkSize {
		data := p.take(&p.stderr)
		if len(data) == 0 {
			break
		}
		p.Stderr.Add(data)
	}
}

// Stop returns when the program and all that it started are gone.
func (p *Process) Stop() {
	if p.supervisor == nil {
		return
	}
	if !p.ended {
		_ = p.supervisor.send(message{}) // a supervisor that is gone shows in awaitExit
		p.awaitExit()
	}
	closeFiles(p.stdin, p.stdout, p.stderr)
	p.stdin, p.stdout, p.stderr = closed, closed, closed
	if p.spent {
		p.pool.dismiss(p.supervisor)
	} else {
		p.pool.release(p.supervisor)
	}
	p.pool.running.Add(-1)
	p.supervisor = nil
}

func (p *Process) survey() usage { return surveyChildren(strconv.Itoa(p.supervisor.process.Pid)) }
