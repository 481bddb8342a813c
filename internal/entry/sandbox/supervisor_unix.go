//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	supervisorFlag = "--supervisor"
	supervisorLink = link(3)
)

// ServeIfSupervisor does a supervisor's work and exits, if this process was started to
// be one. A binary that uses a Pool calls it before anything else.
func ServeIfSupervisor() {
	if len(os.Args) != 2 || os.Args[0] != Self || os.Args[1] != supervisorFlag {
		return
	}
	runtime.LockOSThread() // as onThrowawayThread asks
	failure := make(chan error)
	go func() { failure <- serve() }()
	if err := <-failure; err != nil {
		fmt.Fprintln(os.Stderr, Self+": supervisor:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

// A supervisor is a helper process that starts one program at a time and kills what
// it leaves behind. It works in one goroutine: handing work from one to another
// around blocking calls would cost a tenth of a short game.
type supervisor struct {
	scratch     string
	confinement *confinement // nil if programs run unconfined
}

func serve() error {
	closeOnExec(int(supervisorLink))
	closeInheritedFiles()
	first, err := supervisorLink.receive()
	if errors.Is(err, unix.ENOTSOCK) || errors.Is(err, unix.EBADF) {
		return errors.New("only the referee starts one")
	}
	if err != nil || first.Setup == nil {
		return nil //nolint:nilerr // the caller has gone already
	}
	if err := adoptOrphans(); err != nil {
		return err
	}
	leaveTerminal()
	s := supervisor{scratch: first.Setup.Scratch}
	var reply message
	if first.Setup.Confined {
		s.confinement, reply.Ready = confineSelf(*first.Setup)
	}
	// A send fails only if the caller is gone, which the next receive shows.
	_ = supervisorLink.send(reply)
	for {
		request, err := supervisorLink.receive()
		if err != nil {
			return nil //nolint:nilerr // closing the link is how the caller ends a supervisor
		}
		if request.Run != nil {
			_ = supervisorLink.send(message{Outcome: s.run(*request.Run, request.On, request.files)})
		}
	}
}

// closeInheritedFiles closes what the user's shell, or a race in the caller, left
// open, so that programs get descriptors 0, 1 and 2 only. Files that this process
// opened itself are all closed on exec.
func closeInheritedFiles() {
	open, _ := os.ReadDir("/dev/fd") // every supported system has it
	for _, item := range open {
		file, _ := strconv.Atoi(item.Name())
		if flags, err := unix.FcntlInt(uintptr(file), unix.F_GETFD, 0); file > unix.Stderr && err == nil && flags&unix.FD_CLOEXEC == 0 {
			closeFiles(file)
		}
	}
}

// leaveTerminal keeps programs from the user's keyboard and screen. A session of
// their own would too, but Linux schedules each session apart, which slows every turn.
func leaveTerminal() {
	if terminal, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_NONBLOCK, 0); err == nil {
		_ = unix.IoctlSetInt(terminal, unix.TIOCNOTTY, 0) // fails if it is not ours
		closeFiles(terminal)
	}
}

// run returns when nothing is left of the program.
func (s supervisor) run(command Command, on processors, streams []int) outcome {
	folders := append([]string{s.scratch}, command.Writable...)
	var result outcome
	scratch, err := command.makeScratch(s.scratch, s.confinement != nil)
	if err == nil {
		result, err = s.execute(command, on, streams)
	} else {
		closeFiles(streams...)
	}
	result.Unfit = errors.Join(err, RemoveAll(scratch), s.confinement.tidy()) != nil
	if !result.Unfit && result.Exit.Failed() && result.Exit.How != stopped {
		// What the program wrote is gone, so a disk that is still full is not its doing.
		err = checkDiskSpace(folders)
	}
	if err != nil {
		result.Error = err.Error()
	}
	return result
}

// execute starts a program with the streams, which it closes, and waits for its end.
func (s supervisor) execute(command Command, on processors, streams []int) (result outcome, err error) {
	files := []uintptr{uintptr(streams[0]), uintptr(streams[1]), uintptr(streams[2])}
	if command.MergeOutput {
		files[2] = files[1]
	}
	var (
		pid     int
		refusal error
		held    []int
	)
	grouping := syscall.SysProcAttr{Setpgid: true}
	if command.Terminal {
		grouping = syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: unix.Stdin}
	}
	fork := func() {
		// The program inherits the processors of the thread that starts it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		runOn(on)
		pid, refusal = syscall.ForkExec(command.Path, command.Args, &syscall.ProcAttr{
			Dir: command.Dir, Env: command.Env, Files: files, Sys: &grouping,
		})
	}
	if s.confinement == nil {
		fork()
	} else {
		held, err = s.confinement.start(command, streams[1], fork)
		defer closeFiles(held...)
	}
	closeFiles(streams...)
	switch {
	case err != nil:
		return result, err
	case slices.Contains([]error{unix.EAGAIN, unix.ENOMEM, unix.ENFILE, unix.EMFILE, unix.EIO}, refusal):
		return result, fmt.Errorf("this machine cannot start another process: %w", refusal)
	case refusal != nil:
		return outcome{Exit: failedStart(refusal)}, nil
	}
	if os.Getpid() != 1 {
		_ = supervisorLink.send(message{Group: pid}) // a caller that is gone shows in watch
	}
	defer killLeftovers(pid)
	return s.watch(pid), nil
}
