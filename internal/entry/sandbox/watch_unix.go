//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// How often a supervisor adds up what a confined program uses. Hundreds may be asleep at once.
const (
	busyCheckInterval = 100 * time.Millisecond
	idleCheckInterval = time.Second
)

// stopped is how a program ends at the caller's request.
const stopped = "was stopped"

// watch returns when the program has ended, been stopped, or broken a limit.
// Any message from the caller, or the caller's exit, stops the program.
func (s supervisor) watch(pid int) outcome {
	notice := exitNotice(pid)
	defer closeFiles(notice)
	files := []unix.PollFd{
		{Fd: int32(supervisorLink), Events: unix.POLLIN},
		{Fd: int32(notice), Events: unix.POLLIN},
		{Fd: closed, Events: unix.POLLIN},
	}
	if s.confinement != nil {
		s.confinement.signals.reset()
		files[2].Fd = int32(s.confinement.signals.file())
	}
	var (
		how  string
		last usage
	)
	started := time.Now()
	for interval, checked := busyCheckInterval, started; how == ""; {
		wait := interval
		if notice == closed {
			// Check often at first, since most programs end soon, and less often as time passes.
			wait = min(max(time.Millisecond, time.Since(checked)/4), Tick)
		}
		// If a signal interrupts the wait, the program is just checked sooner.
		if time.Since(started) < briefWait {
			_, _ = pollBriefly(files, min(wait, briefWait))
		} else {
			_, _ = poll(files, wait)
		}
		if files[2].Revents != 0 {
			s.confinement.signals.answer()
		}
		if status, ended := reap(pid, unix.WNOHANG); ended {
			return s.outcomeOf(status)
		}
		switch {
		case files[0].Revents != 0:
			how = stopped
		case time.Since(checked) < interval:
		case s.confinement == nil:
			interval = idleCheckInterval
		default:
			pids, _ := childrenOf("self")
			now := measure(pids)
			interval = busyCheckInterval
			if !now.runnable && now.cpu == last.cpu && now.tasks == last.tasks {
				interval = idleCheckInterval
			}
			how = brokenLimit(now)
			last = now
			checked = time.Now()
		}
	}
	kill(pid)
	reap(pid, 0)
	return outcome{Exit: Exit{How: how}}
}

// brokenLimit looks at the sum of the program's processes: the kernel limits only each one's memory.
func brokenLimit(now usage) (how string) {
	switch {
	case now.memory > MaxMemory:
		return fmt.Sprintf("was stopped for using more than %d GiB of memory", MaxMemory>>30)
	case now.tasks > MaxTasks:
		return fmt.Sprintf("was stopped for running more than %d processes and threads", MaxTasks)
	}
	return ""
}

// endingSignals are those by which people and systems end programs.
func endingSignals() []syscall.Signal {
	return []syscall.Signal{unix.SIGKILL, unix.SIGTERM, unix.SIGINT, unix.SIGHUP}
}

func (s supervisor) outcomeOf(status unix.WaitStatus) outcome {
	// Shells and Java report a signal as this plus its number.
	const signalStatus = 128
	result, signal := outcome{Exit: Exit{Status: status.ExitStatus()}}, syscall.Signal(status.ExitStatus()-signalStatus)
	if status.Signaled() {
		result.Exit, signal = Exit{How: describeSignal(status.Signal())}, status.Signal()
	}
	switch {
	case !slices.Contains(endingSignals(), signal):
	case status.Signaled() && s.confinement != nil && s.confinement.signals.clears(signal):
		result.Killer = killerOutside
	default:
		result.Killer = killerUnknown
	}
	return result
}

func describeSignal(signal syscall.Signal) string {
	text := "was killed by " + unix.SignalName(signal)
	switch signal {
	case unix.SIGSEGV, unix.SIGBUS:
		return text + " (" + badAccess + ")"
	case unix.SIGFPE:
		return text + " (" + badArithmetic + ")"
	case unix.SIGABRT:
		return text + " (" + aborted + ")"
	case unix.SIGXFSZ:
		return text + fmt.Sprintf(" (it wrote a file of more than %d MiB)", MaxFileSize>>20)
	default:
		return text
	}
}

// reap waits, with the options of wait4, for the program and for the orphans that end before it.
func reap(pid, options int) (status unix.WaitStatus, ended bool) {
	// The loop is bounded, since a program could create orphans for ever and so block the supervisor.
	for reaped := 0; options != unix.WNOHANG || reaped < MaxTasks; reaped++ {
		switch child, err := unix.Wait4(-1, &status, options, nil); {
		case child == pid, errors.Is(err, unix.ECHILD):
			return status, true
		case child == 0:
			return status, false
		}
	}
	return status, false
}

// killLeftovers kills and reaps whatever the program has left behind.
func killLeftovers(pid int) {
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
