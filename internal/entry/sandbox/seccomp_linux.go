package sandbox

import (
	"errors"
	"runtime"
	"slices"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// actionIgnore makes a call succeed and do nothing. The library has no such
// action, so loadFilter puts it in place of one that we do not use.
const actionIgnore = seccomp.ActionTrace

// filterSystemCalls refuses, to this process and all that it starts, the calls
// that reach past Landlock and the namespaces on some or all kernels.
func filterSystemCalls(inNamespaces bool) error {
	groups := []seccomp.SyscallGroup{{
		Action: seccomp.ActionErrno,
		Names: []string{
			"socket", "io_uring_setup", // the network, and local services' sockets
			"ptrace", "process_vm_readv", "process_vm_writev",
			"keyctl", "add_key", "request_key", // the user's keys
			"shmget", "semget", "msgget", "mq_open", // what would outlast a game
			"memfd_create", // memory that no limit counts
		},
		NamesWithCondtions: []seccomp.NameWithConditions{
			when("prlimit64", argument(0, seccomp.NotEqual, 0)), // 0 is the caller itself
			// Runtimes use connected pairs as pipes, but a datagram socket can be aimed
			// elsewhere. These leave SOCK_STREAM (1) and SOCK_SEQPACKET (5).
			when("socketpair", argument(1, seccomp.BitsNotSet, 0b0001)),
			when("socketpair", argument(1, seccomp.BitsSet, 0b1010)),
		},
	}}
	if !inNamespaces {
		// A thread names itself by its ID, which a filter cannot tell from a rival's.
		// Refusing would end some runtimes, such as Mono. In a PID namespace no rival
		// can be named, and the kernel protects the supervisor, which has more capabilities.
		const ioPriorityOfProcess = 1
		groups = append(groups, seccomp.SyscallGroup{Action: actionIgnore, NamesWithCondtions: []seccomp.NameWithConditions{
			when("sched_setaffinity", argument(0, seccomp.NotEqual, 0)),
			when("sched_setscheduler", argument(0, seccomp.NotEqual, 0)),
			when("sched_setparam", argument(0, seccomp.NotEqual, 0)),
			when("sched_setattr", argument(0, seccomp.NotEqual, 0)),
			when("setpriority", argument(0, seccomp.NotEqual, unix.PRIO_PROCESS)),
			when("setpriority", argument(1, seccomp.NotEqual, 0)),
			when("ioprio_set", argument(0, seccomp.NotEqual, ioPriorityOfProcess)),
			when("ioprio_set", argument(1, seccomp.NotEqual, 0)),
		}})
	}
	_, err := loadFilter(groups, 0)
	return err
}

// when matches a call that meets all the conditions.
func when(call string, conditions ...seccomp.Condition) seccomp.NameWithConditions {
	return seccomp.NameWithConditions{Name: call, Conditions: conditions}
}

func argument(index uint32, test seccomp.Operation, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: index, Operation: test, Value: value}
}

// loadFilter applies to all threads a filter that allows whatever the groups do
// not match, and returns the kernel's result, which the library's own loader drops.
func loadFilter(groups []seccomp.SyscallGroup, flags uintptr) (result int, err error) {
	native, err := arch.GetInfo("")
	if err != nil || unsafe.Sizeof(uintptr(0)) < 8 {
		return closed, errors.ErrUnsupported // 32-bit systems have other calls for sockets
	}
	policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: groups}
	steps, err := policy.Assemble()
	if err != nil {
		return closed, err
	}
	if i := slices.Index(steps, bpf.Instruction(bpf.RetConstant{Val: uint32(actionIgnore)})); i >= 0 {
		steps[i] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO} // with error number 0
	}
	// The library gives another architecture's calls the default action, which would allow them all.
	const architectureOffset = 4
	code, err := bpf.Assemble(append([]bpf.Instruction{
		bpf.LoadAbsolute{Off: architectureOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(native.ID), SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
	}, steps...))
	if err != nil {
		return closed, err
	}

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := seccomp.SetNoNewPrivs(); err != nil {
		return closed, err
	}
	program := unix.SockFprog{Len: uint16(len(code)), Filter: (*unix.SockFilter)(unsafe.Pointer(&code[0]))}
	flags |= unix.SECCOMP_FILTER_FLAG_TSYNC | unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH
	returned, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return closed, errno
	}
	return int(returned), nil
}
