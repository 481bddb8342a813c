package sandbox

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A signalWatch has a seccomp filter report each signal that a program sends. That
// tells a program that kills itself from one that is killed, which the kernel does not
// say. Where nothing else does, it also keeps a program's signals to its own processes.
type signalWatch struct {
	listener   int // closed if the kernel refuses one, as it does under another sandbox that has its own
	guards     bool
	seen, sent uint64 // a bit for each signal, as in /proc
}

// ownMark is a secret that tells the supervisor's calls from those of its programs.
var ownMark = [2]uint32{rand.Uint32(), rand.Uint32()}

func watchSignals(guards bool) signalWatch {
	rules := []callRule{
		// The supervisor could not answer a report of its own call, or of its runtime's.
		allow.when("kill", is(4, ownMark[0]), is(5, ownMark[1])),
		allow.when("tgkill", is(2, uint32(unix.SIGURG))), // Go's runtime sends many, and they end nothing
		refuse.when("tgkill", is(0, uint32(os.Getpid()))),
	}
	if guards {
		// These aim a signal in ways that a report would not show.
		rules = append(rules,
			disown.when("pidfd_send_signal"),
			refuse.when("fcntl", is(1, unix.F_SETOWN)),
			refuse.when("fcntl", is(1, unix.F_SETOWN_EX)),
			refuse.when("setpgid", isNot(1, 0)))
	}
	rules = append(rules, report.always("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_send_signal")...)
	listener, err := loadFilter(rules, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
	return signalWatch{listener: listener, guards: guards && err == nil}
}

// kill sends SIGKILL without a report. It fails only if nothing is left.
func kill(pid int) {
	_, _, _ = unix.RawSyscall6(unix.SYS_KILL, uintptr(pid), uintptr(unix.SIGKILL), 0, 0, uintptr(ownMark[0]), uintptr(ownMark[1]))
}

// file is readable when a program is waiting for answer.
func (w *signalWatch) file() int { return w.listener }

func (w *signalWatch) reset() { w.seen, w.sent = 0, 0 }

// A reportedCall is the kernel's seccomp_notif.
type reportedCall struct {
	id        uint64
	thread, _ uint32
	number, _ uint32
	_         uint64
	arguments [6]uint64
}

// A callReply is the kernel's seccomp_notif_resp.
type callReply struct {
	id, _ uint64
	errno int32
	flags uint32
}

// answer takes one reported call, and lets it go ahead or refuses it.
func (w *signalWatch) answer() {
	var call reportedCall
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(w.listener), unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&call))); errno != 0 {
		return // the caller has been killed meanwhile
	}
	reply := callReply{id: call.id, errno: -int32(unix.ESRCH)}
	// A target of 0 is the caller's own group, and a negative one is the group of that leader.
	target := int(int32(call.arguments[0]))
	if !w.guards || target == 0 || isDescendant(max(target, -target)) {
		reply = callReply{id: call.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
		w.note(call)
	}
	_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(w.listener), unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&reply))) // fails in the same case
}

func (w *signalWatch) note(call reportedCall) {
	signal := syscall.Signal(int32(call.arguments[1]))
	if call.number == unix.SYS_TGKILL || call.number == unix.SYS_RT_TGSIGQUEUEINFO {
		signal = syscall.Signal(int32(call.arguments[2]))
	}
	if !slices.Contains(endingSignals(), signal) {
		return
	}
	// A runtime that has a handler, as Go's has, passes an outside signal on to itself.
	if bit := uint64(1) << (signal - 1); w.seen&bit == 0 {
		w.seen |= bit
		w.sent |= bit &^ handledSignals(strconv.Itoa(int(call.thread)))
	}
}

// clears reports whether the program is known not to have sent a signal.
func (w *signalWatch) clears(signal syscall.Signal) bool {
	return w.listener != closed && w.sent&(1<<(signal-1)) == 0
}
