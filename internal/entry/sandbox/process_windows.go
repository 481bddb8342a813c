package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// ServeIfSupervisor does nothing: Windows needs no supervisors.
func ServeIfSupervisor() {}

// A Pool starts programs. It is safe for concurrent use.
type Pool struct {
	dir     string
	gaps    []Gap
	outside outsideEndings
}

// NewPool returns a pool that keeps its scratch folders in dir.
func NewPool(dir string, confined bool) (*Pool, error) {
	pool := &Pool{dir: dir}
	if confined {
		pool.gaps = allGaps()
	}
	return pool, nil
}

// Gaps returns what confined programs can still do on this machine.
func (p *Pool) Gaps() []Gap { return p.gaps }

// Close does nothing: programs that were not stopped die with the caller.
func (*Pool) Close() {}

// A Process is a running program. It is for one goroutine, which must Stop it.
type Process struct {
	Exit   Exit // set once Read has returned io.EOF
	Stderr ErrorStream

	job     job
	scratch string
	input   chan []byte
	output  chan chunk // closed after exit and failure are set
	exit    Exit
	failure error
	cpu     time.Duration // at the last sample
	stop    sync.Once
}

type chunk struct {
	data     []byte
	isStderr bool
}

// Start runs a command. A program that cannot be started ends at once.
func (p *Pool) Start(command Command) (*Process, error) {
	asked := command
	scratch, err := command.makeScratch(p.dir, false)
	if err != nil {
		return nil, err
	}
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	const maxLines = 2048 // more than a game has
	process := &Process{job: job, scratch: scratch, input: make(chan []byte, maxLines), output: make(chan chunk, 4)}
	cmd := newCmd(command, scratch)
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	stderr, errErr := cmd.StderrPipe()
	if command.MergeOutput {
		cmd.Stderr = cmd.Stdout
	}
	refusal := cmd.Start()
	if err = errors.Join(inErr, outErr, errErr); err == nil && refusal == nil {
		err = job.adopt(cmd.Process)
	}
	if isOutOfRoom(refusal) {
		err = refusal
	}
	if err != nil || refusal != nil {
		if refusal == nil {
			_ = cmd.Process.Kill() // it is suspended, and has done nothing
			refusal = cmd.Wait()
		}
		process.exit = failedStart(refusal)
		if err != nil {
			process.failure = fmt.Errorf("this machine cannot start another process: %w", err)
		}
		close(process.output)
		return process, nil
	}

	go feed(stdin, process.input)
	var readers sync.WaitGroup
	readers.Go(func() { process.collect(stdout, false) })
	readers.Go(func() { process.collect(stderr, true) })
	go func() {
		// Unlike cmd.Wait, this leaves the pipes open until they have been read.
		state, err := cmd.Process.Wait()
		job.kill() // a child may hold them
		readers.Wait()
		process.failure = err
		if err == nil {
			var fromOutside bool
			process.exit, fromOutside = exitOf(state.ExitCode())
			if fromOutside {
				process.failure = p.outside.excuse(asked, process.exit)
			}
		}
		close(process.output)
	}()
	return process, nil
}

func newCmd(command Command, scratch string) *exec.Cmd {
	cmd := &exec.Cmd{
		Path: command.Path, Args: command.Args, Dir: command.Dir, Env: WithEnv(command.Env, "TMP="+scratch, "TEMP="+scratch),
		SysProcAttr: &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED},
	}
	if args := command.Args; len(args) == 3 && args[0] == "cmd" && args[1] == "/C" {
		// The shell has quoting rules of its own. With /S it removes the outermost quotes, and no others.
		cmd.SysProcAttr.CmdLine = `cmd /D /S /C "` + args[2] + `"`
	}
	return cmd
}

func isOutOfRoom(err error) bool {
	return slices.ContainsFunc([]error{
		windows.ERROR_NOT_ENOUGH_MEMORY, windows.ERROR_OUTOFMEMORY, windows.ERROR_COMMITMENT_LIMIT, windows.ERROR_NO_SYSTEM_RESOURCES,
	}, func(cause error) bool { return errors.Is(err, cause) })
}

func feed(stdin io.WriteCloser, lines <-chan []byte) {
	for line := range lines {
		_, _ = stdin.Write(line) // a program that does not read loses it
	}
	_ = stdin.Close()
}

// collect passes on what a stream holds, up to its end.
func (p *Process) collect(stream io.ReadCloser, isStderr bool) {
	defer stream.Close() //nolint:errcheck // only read
	buffer := make([]byte, chunkSize)
	for {
		n, err := stream.Read(buffer)
		if n > 0 {
			p.output <- chunk{bytes.Clone(buffer[:n]), isStderr}
		}
		if err != nil {
			return
		}
	}
}

// Send writes a short line to standard input. A program that does not read it loses it.
func (p *Process) Send(line []byte) {
	select {
	case p.input <- bytes.Clone(line):
	default:
	}
}

// CloseInput closes standard input.
func (p *Process) CloseInput() {
	if p.input != nil {
		close(p.input)
		p.input = nil
	}
}

// Read waits a while at most, and returns some standard output or none. After
// the last of it the error is io.EOF; any other is not the program's doing.
func (p *Process) Read(wait time.Duration) ([]byte, error) {
	var timeUp <-chan time.Time
	if len(p.output) == 0 { // output that is waiting comes first, even with no time left
		timeUp = time.After(wait)
	}
	select {
	case next, more := <-p.output:
		if !more {
			p.Exit = p.exit
			return nil, cmp.Or(p.failure, io.EOF)
		}
		if !next.isStderr {
			return next.data, nil
		}
		p.Stderr.Add(next.data)
	case <-timeUp:
	}
	return nil, nil
}

// Stop returns when the program and all that it started are gone.
func (p *Process) Stop() {
	p.stop.Do(func() {
		p.CloseInput()
		p.job.kill()
		for err := error(nil); err == nil; {
			_, err = p.Read(Tick)
		}
		p.job.close()
		_ = RemoveAll(p.scratch) // what is left goes with the pool's folder
	})
}

// sample takes a program that has used a processor since the last sample to be computing.
func (p *Process) sample() usage {
	last := p.cpu
	p.cpu = p.job.cpu()
	return usage{cpu: p.cpu, runnable: p.cpu > last}
}
