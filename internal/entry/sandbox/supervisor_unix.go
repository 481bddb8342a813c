//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	supervisorFlag = "--supervisor"
	supervisorLink = link(3)
	// patrolEvery is how often a supervisor adds up what a confined program uses.
	patrolEvery = 100 * time.Millisecond
)

// ServeIfSupervisor does a supervisor's work and exits, if this process was started to
// be one. A binary that uses a Pool calls it before anything else.
func ServeIfSupervisor() {
	if len(os.Args) != 2 || os.Args[0] != Self || os.Args[1] != supervisorFlag {
		return
	}
	runtime.LockOSThread() // as Cell.Start asks
	failure := make(chan error)
	go func() { failure <- serve() }()
	if err := <-failure; err != nil {
		fmt.Fprintln(os.Stderr, Self+": supervisor:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

// A supervisor does one thing at a time: handing work from one goroutine to another
// around blocking calls would cost a tenth of a short game.
type supervisor struct {
	scratch string
	cell    *Cell // nil if programs run unconfined
}

func serve() error {
	closeOnExec(int(supervisorLink))
	first, err := supervisorLink.receive()
	if err != nil || first.Setup == nil {
		return errors.New("only the referee starts one")
	}
	if err := adoptOrphans(); err != nil {
		return err
	}
	leaveTerminal()
	w := supervisor{scratch: first.Setup.Scratch}
	var reply message
	if first.Setup.Confined {
		w.cell, reply.Gaps = Enter(w.scratch, first.Setup.Writable)
	}
	if err := supervisorLink.send(reply); err != nil {
		return err
	}
	for {
		order, err := supervisorLink.receive()
		if err != nil {
			return nil //nolint:nilerr // the caller is gone, which is how a supervisor is dismissed
		}
		if order.Run != nil {
			_ = supervisorLink.send(w.run(*order.Run, order.files)) // if the caller is gone, so are the orders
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
func (w supervisor) run(command Command, files []int) (reply message) {
	scratch, err := command.moveInto(w.scratch, w.cell != nil)
	defer func() { reply.Spent = err != nil || RemoveAll(scratch) != nil }()
	stderr := files[2]
	if command.MergeOutput {
		stderr = files[1]
	}
	var pid int
	var refusal error
	if err == nil {
		err = w.confine(command.Access, func() error {
			pid, refusal = syscall.ForkExec(command.Path, command.Args, &syscall.ProcAttr{
				Dir:   command.Dir,
				Env:   command.Env,
				Files: []uintptr{uintptr(files[0]), uintptr(files[1]), uintptr(stderr)},
				Sys:   &syscall.SysProcAttr{Setpgid: true},
			})
			return nil
		})
	}
	closeFiles(files...)
	switch {
	case err != nil:
		return message{Error: err.Error()}
	case errors.Is(refusal, unix.EAGAIN), errors.Is(refusal, unix.ENOMEM), errors.Is(refusal, unix.ENFILE):
		return message{Error: "this machine has no room for another process: " + refusal.Error()}
	case refusal != nil:
		return message{Exit: failedStart(refusal)}
	}
	defer sweep(pid)
	return message{Exit: w.watch(pid)}
}

func (w supervisor) confine(access Access, start func() error) error {
	if w.cell == nil {
		return start()
	}
	return w.cell.Start(access, start)
}

// watch returns when the program has ended, been stopped, or broken a limit.
// Whatever the caller says meanwhile, or its going, means stop.
func (w supervisor) watch(pid int) Exit {
	notice, wait := exitNotice(pid), patrolEvery
	defer closeFiles(notice)
	if notice == closed {
		wait = time.Millisecond
	}
	var how string
	for patrolled := time.Now(); how == ""; {
		files := []unix.PollFd{{Fd: int32(supervisorLink), Events: unix.POLLIN}, {Fd: int32(notice), Events: unix.POLLIN}}
		_, _ = unix.Poll(files, int(wait.Milliseconds())) // a signal only brings the next look forward
		if exit, ended := bury(pid, unix.WNOHANG); ended {
			return exit
		}
		if files[0].Revents != 0 {
			how = "was stopped"
		} else if w.cell != nil && time.Since(patrolled) >= patrolEvery {
			how, patrolled = brokenLimit(), time.Now()
		}
	}
	_ = unix.Kill(pid, unix.SIGKILL) // fails if it has just ended
	bury(pid, 0)
	return Exit{How: how}
}

// brokenLimit looks at the sum of the program's processes: the kernel limits only each one's memory.
func brokenLimit() (how string) {
	switch now := surveyChildren("self"); {
	case now.memory > MaxMemory:
		return fmt.Sprintf("was stopped for using more than %d GiB of memory", MaxMemory>>30)
	case now.tasks > MaxTasks:
		return fmt.Sprintf("was stopped for running more than %d processes and threads", MaxTasks)
	}
	return ""
}

// bury waits, with the options of wait4, for the program and for the orphans that end before it.
func bury(pid, options int) (exit Exit, ended bool) {
	// A program that makes orphans without end must not keep the supervisor from its other duties.
	for buried := 0; options != unix.WNOHANG || buried < MaxTasks; buried++ {
		var status unix.WaitStatus
		switch child, err := unix.Wait4(-1, &status, options, nil); {
		case errors.Is(err, unix.ECHILD):
			return Exit{How: "vanished"}, true
		case child == 0:
			return Exit{}, false
		case child != pid:
		case status.Signaled():
			return Exit{How: describeSignal(status.Signal())}, true
		default:
			return Exit{Status: status.ExitStatus()}, true
		}
	}
	return Exit{}, false
}

// sweep kills and buries whatever the program has left behind.
func sweep(pid int) {
	if runtime.GOOS != "linux" {
		killDescendants(pid) // they are not this process's children, so none is waited for
	}
	for {
		switch ended, err := unix.Wait4(-1, nil, unix.WNOHANG, nil); {
		case errors.Is(err, unix.ECHILD):
			return
		case ended == 0:
			killDescendants(pid)
			time.Sleep(time.Millisecond)
		}
	}
}

func describeSignal(signal syscall.Signal) string {
	text := "was killed by " + unix.SignalName(signal)
	switch signal {
	case unix.SIGSEGV, unix.SIGBUS:
		return text + " (a bad memory access: look for an array index out of range)"
	case unix.SIGFPE:
		return text + " (an arithmetic error: look for a division by zero)"
	case unix.SIGABRT:
		return text + " (it aborted: look for an uncaught exception or an overrun array)"
	case unix.SIGXFSZ:
		return text + fmt.Sprintf(" (it wrote a file of more than %d MiB)", MaxFileSize>>20)
	default:
		return text
	}
}
