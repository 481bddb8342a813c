package sandbox

import (
	"errors"
	"io"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ServeIfSupervisor does nothing: Windows needs no supervisors.
func ServeIfSupervisor() {}

// A Pool starts programs. It is safe for concurrent use.
type Pool struct {
	dir  string
	gaps []Gap
}

// NewPool returns a pool that keeps its scratch folders in dir.
func NewPool(dir string, confined bool) (*Pool, error) {
	pool := &Pool{dir: dir}
	if confined {
		_, pool.gaps = Enter(dir, nil)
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
	Stderr Tail

	job     windows.Handle // closing it kills all that the program started
	scratch string
	input   chan []byte
	output  chan chunk // closed after exit is set
	exit    Exit
	stop    sync.Once
}

type chunk struct {
	data     []byte
	isStderr bool
}

type chunkWriter struct {
	output   chan<- chunk
	isStderr bool
}

func (w chunkWriter) Write(data []byte) (int, error) {
	w.output <- chunk{append([]byte(nil), data...), w.isStderr}
	return len(data), nil
}

// Start runs a command. A program that cannot be started ends at once.
func (p *Pool) Start(command Command) (*Process, error) {
	scratch, err := command.moveInto(p.dir, false)
	if err != nil {
		return nil, err
	}
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	const maxLines = 2048 // more than a game has
	input := make(chan []byte, maxLines)
	process := &Process{job: job, scratch: scratch, input: input, output: make(chan chunk, 4)}
	cmd := exec.Command(command.Path)
	cmd.Args, cmd.Env, cmd.Dir, cmd.WaitDelay = command.Args, command.Env, command.Dir, 100*time.Millisecond
	cmd.Stdout, cmd.Stderr = chunkWriter{process.output, false}, chunkWriter{process.output, !command.MergeOutput}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if command.Args[0] == "cmd" {
		cmd.SysProcAttr.CmdLine = strings.Join(command.Args, " ") // it has quoting rules of its own
	}
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = startInJob(cmd, job)
	}
	if err != nil {
		process.exit = failedStart(err)
		close(process.output)
		return process, nil
	}
	go func() {
		for line := range input {
			_, _ = stdin.Write(line) // a program that does not read loses it
		}
		_ = stdin.Close()
	}()
	go func() {
		_ = cmd.Wait() // the status says it all
		process.exit = Exit{Status: cmd.ProcessState.ExitCode()}
		close(process.output)
	}()
	return process, nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

func startInJob(cmd *exec.Cmd, job windows.Handle) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	// This fails only for a program that has already ended.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return nil
}

// Send writes a short line to standard input. A program that does not read it loses it.
func (p *Process) Send(line []byte) {
	select {
	case p.input <- line:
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
// the last of it the error is io.EOF.
func (p *Process) Read(wait time.Duration) ([]byte, error) {
	select {
	case next, more := <-p.output:
		if !more {
			p.Exit = p.exit
			return nil, io.EOF
		}
		if !next.isStderr {
			return next.data, nil
		}
		p.Stderr.Add(next.data)
	case <-time.After(wait):
	}
	return nil, nil
}

// Stop returns when the program and all that it started are gone.
func (p *Process) Stop() {
	p.stop.Do(func() {
		p.CloseInput()
		_ = windows.CloseHandle(p.job) // the handle is ours and open
		for err := error(nil); err == nil; {
			_, err = p.Read(Tick)
		}
		_ = RemoveAll(p.scratch) // what is left goes with the pool's folder
	})
}

func (*Process) survey() usage { return usage{} }
