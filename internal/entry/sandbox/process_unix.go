//go:build unix

package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sys/unix"
)

// A Process is a running program. It is for one goroutine, which must Stop it.
//
// It waits in poll(2), not in Go's poller, so that what a program prints while
// its opponent is thinking wakes nobody.
type Process struct {
	Exit   Exit // set once Read has returned io.EOF
	Stderr ErrorStream

	pool                  *Pool
	command               Command
	supervisor            *helper
	stdin, stdout, stderr int
	group                 int      // its process group, if that can outlive the supervisor
	pids                  []string // the supervisor's children, once they have been looked up
	talking               bool     // it has written since it was last sent a line
	slowWaits             int      // how often it has been silent for longer than quickAnswer
	ended                 bool
	outcome               outcome
	supervisorDied        bool
	end                   error // what Read returns after the last output
}

// Start runs a command, on the processors that the caller may use. A program that cannot be started ends at once.
func (p *Pool) Start(command Command) (*Process, error) {
	on := callersProcessors()
	h, err := p.acquire(command, on)
	if err != nil {
		return nil, err
	}
	h.lastOn = on
	ours, theirs, err := newStreams(command.Terminal)
	defer closeFiles(theirs[:]...)
	if err != nil {
		err = fmt.Errorf("cannot open the pipes for a program: %w", err)
	} else if err = h.send(message{Run: &command, On: on, files: theirs[:]}); err != nil {
		err = linkError(err)
	}
	if err != nil {
		closeFiles(ours[:]...)
		p.discard(h)
		return nil, err
	}
	return &Process{pool: p, command: command, supervisor: h, stdin: ours[0], stdout: ours[1], stderr: ours[2]}, nil
}

// Send writes a short line to standard input. A program that does not read it loses it.
func (p *Process) Send(line []byte) {
	p.talking = false
	_, _ = write(p.stdin, line)
}

// CloseInput closes standard input.
func (p *Process) CloseInput() {
	if p.command.Terminal {
		// Closing a terminal would lose its output too, so each of many reads is given an end.
		const reads = 256
		p.Send(bytes.Repeat([]byte(endOfInput), reads))
	}
	closeFiles(p.stdin)
	p.stdin = closed
}

// Read waits a while at most, and returns some standard output or none. The
// bytes last until the next call. After the last of them the error is io.EOF;
// any other, such as ErrEndedFromOutside, is not the program's doing.
func (p *Process) Read(wait time.Duration) ([]byte, error) {
	if p.talking {
		// Otherwise each line of a board wakes the caller, which takes the writer's processor.
		yieldProcessor()
	} else if data := p.take(&p.stdout); len(data) > 0 {
		// A quick program often takes the caller's processor in Send, and has answered already.
		p.talking = true
		return data, nil
	}
	if !p.ended {
		if err := p.await(wait); err != nil {
			return nil, err
		}
	}
	if data := p.take(&p.stdout); len(data) > 0 || !p.ended {
		p.talking = len(data) > 0
		return data, nil
	}
	if p.end == nil {
		p.end = p.explainEnd()
	}
	return nil, p.end
}

// await waits for standard output, and takes whatever else comes first.
func (p *Process) await(wait time.Duration) error {
	files := [...]unix.PollFd{
		{Fd: int32(p.stdout), Events: unix.POLLIN},
		{Fd: int32(p.stderr), Events: unix.POLLIN},
		{Fd: int32(p.supervisor.link), Events: unix.POLLIN},
	}
	if err := p.poll(files[:], wait); err != nil && !errors.Is(err, unix.EINTR) {
		return err
	}
	if files[1].Revents != 0 {
		p.Stderr.Add(p.take(&p.stderr))
	}
	if files[2].Revents != 0 {
		p.receive()
	}
	return nil
}

// quickAnswer is longer than the kernel's timer tick, so that waiting for it sets no hardware timer.
const quickAnswer = 5 * time.Millisecond

// poll first waits briefly, which is cheaper, until the program has twice been
// slow to answer. The first slow wait is usually its start-up.
func (p *Process) poll(files []unix.PollFd, wait time.Duration) error {
	if p.slowWaits < 2 && wait > quickAnswer {
		if ready, err := pollBriefly(files, quickAnswer); ready || err != nil {
			return err
		}
		p.slowWaits++
		wait -= quickAnswer
	}
	_, err := poll(files, wait)
	return err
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

// receive takes the supervisor's next message.
func (p *Process) receive() {
	reply, err := p.supervisor.receive()
	if reply.Group != 0 {
		p.group = reply.Group
		return
	}
	p.ended = true
	p.outcome = reply.Outcome
	p.supervisorDied = err != nil
	if p.supervisorDied {
		p.outcome.Exit.How = "was killed along with the process that watched it"
		if p.group == 0 && !p.command.Terminal {
			// The supervisor may have died after it started the program and before it said so.
			p.group = groupReading(p.stdin)
		}
		if p.group != 0 {
			kill(-p.group)
		}
	}
	p.Exit = p.outcome.Exit
	// A pipe holds at most 1 MiB.
	for range 1 << 20 / chunkSize {
		data := p.take(&p.stderr)
		if len(data) == 0 {
			break
		}
		p.Stderr.Add(data)
	}
}

// explainEnd returns io.EOF if the program's end is its own doing, and else the cause.
func (p *Process) explainEnd() error {
	if p.outcome.Killer == killerUnknown {
		// A signal to the whole process tree reaches its members one by one.
		const signalSpread = 100 * time.Millisecond
		p.supervisorDied = p.supervisor.endsWithin(signalSpread)
	}
	switch {
	case p.outcome.Error != "":
		return errors.New("cannot run a program: " + p.outcome.Error)
	case p.Exit.Failed() && p.pool.ranOutOfMemory():
		return fmt.Errorf("%w: the machine ran out of memory, so close other programs or run fewer at once", ErrEndedFromOutside)
	case p.supervisorDied && p.pool.ready.OutOfReach:
		return fmt.Errorf("%w: it %s", ErrEndedFromOutside, p.Exit)
	case p.supervisorDied || p.outcome.Killer == killerOutside:
		return cmp.Or(p.pool.outside.excuse(p.command, p.Exit), io.EOF)
	}
	return io.EOF
}

// Stop returns when the program and all that it started are gone.
func (p *Process) Stop() {
	if p.supervisor == nil {
		return
	}
	if !p.ended {
		_ = p.supervisor.send(message{}) // a supervisor that is gone shows in receive
	}
	// On macOS a program cannot end until all that it wrote to its terminal has been read.
	for p.command.Terminal && !p.ended && p.await(Tick) == nil {
		p.take(&p.stdout)
	}
	for !p.ended {
		p.receive()
	}
	closeFiles(p.stdin, p.stdout, p.stderr)
	p.stdin, p.stdout, p.stderr = closed, closed, closed
	if p.supervisorDied || p.outcome.Unfit {
		p.pool.discard(p.supervisor)
	} else {
		p.pool.release(p.supervisor)
	}
	p.supervisor = nil
	p.end = cmp.Or(p.end, io.EOF)
}
