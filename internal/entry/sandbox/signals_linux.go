package sandbox

import (
	"os"
	"strconv"
	"syscall"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"
)

// A signalWatch tells a program that kills itself from one that is killed. The
// kernel does not say who sent the signal that ended a child, so a seccomp filter
// reports each call by which a program sends one of the endingSignals.
type signalWatch struct {
	listener   int    // closed if the kernel refuses one, as it does under another sandbox that has its own
	seen, sent uint64 // a bit for each signal, as in /proc
}

func watchSignals() signalWatch {
	var calls []seccomp.NameWithConditions
	// Go's runtime signals its own process when the supervisor exits, and nothing would answer
	// the filter's report.
	notSupervisor := argument(0, seccomp.NotEqual, uint64(os.Getpid()))
	for _, signal := range endingSignals() {
		second, third := argument(1, seccomp.Equal, uint64(signal)), argument(2, seccomp.Equal, uint64(signal))
		calls = append(calls, when("kill", notSupervisor, second), when("tkill", second), when("tgkill", notSupervisor, third),
			when("rt_sigqueueinfo", second), when("pidfd_send_signal", second))
	}
	listener, _ := loadFilter([]seccomp.SyscallGroup{{Action: unix.SECCOMP_RET_USER_NOTIF, NamesWithCondtions: calls}},
		unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
	return signalWatch{listener: listener}
}

// kill sends SIGKILL without a report, which the supervisor could not answer while
// it waits in the call. The filter compares 64 bits, and the kernel reads only 32.
func kill(pid int) {
	signal := uint64(unix.SIGKILL) | 1<<32
	_, _, _ = unix.RawSyscall(unix.SYS_KILL, uintptr(pid), uintptr(signal), 0) // fails if nothing is left
}

// file is readable when a program is waiting for record.
func (w *signalWatch) file() int { return w.listener }

func (w *signalWatch) reset() { w.seen, w.sent = 0, 0 }

// record notes one call and lets it go ahead.
func (w *signalWatch) record() {
	var call struct { // seccomp_notif
		id        uint64
		thread, _ uint32
		number, _ uint32
		_         uint64
		arguments [6]uint64
	}
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(w.listener), unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&call))); errno != 0 {
		return // the caller has been killed meanwhile
	}
	signal := call.arguments[1]
	if call.number == unix.SYS_TGKILL {
		signal = call.arguments[2]
	}
	// A runtime that has a handler, as Go's has, passes an outside signal on to itself.
	if bit := uint64(1) << (signal - 1); w.seen&bit == 0 {
		w.seen |= bit
		w.sent |= bit &^ handledSignals(strconv.Itoa(int(call.thread)))
	}
	reply := struct { // seccomp_notif_resp
		id, _    uint64
		_, flags uint32
	}{id: call.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
	_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(w.listener), unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&reply))) // fails in the same case
}

// clears reports whether the program is known not to have sent a signal.
func (w *signalWatch) clears(signal syscall.Signal) bool {
	return w.listener != closed && w.sent&(1<<(signal-1)) == 0
}
