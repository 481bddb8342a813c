package sandbox

import (
	"errors"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Offsets in the kernel's struct seccomp_data, on little-endian machines.
const (
	callNumber     = 0
	callArch       = 4
	firstArgument  = 16
	secondArgument = 24
)

// filterSystemCalls refuses, to this process and all that it starts, the calls
// that reach past Landlock and the namespaces on some or all kernels.
func filterSystemCalls() error {
	arch, known := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !known {
		return errors.ErrUnsupported
	}
	type step = unix.SockFilter
	load := func(offset uint32) step { return step{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset} }
	ifEqual := func(value uint32, skipIfSo, skipIfNot uint8) step {
		return step{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jt: skipIfSo, Jf: skipIfNot}
	}
	allow := step{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}
	refuse := step{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)}

	// Another architecture's calls, and x32's, have other numbers.
	const x32 = 1 << 30
	steps := []step{
		load(callArch), ifEqual(arch, 1, 0), refuse,
		load(callNumber), {Code: unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K, K: x32, Jf: 1}, refuse,
	}
	for _, call := range []uint32{
		unix.SYS_SOCKET, unix.SYS_IO_URING_SETUP, // the network, and local services' sockets
		unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET,
		unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, // the user's keys
		unix.SYS_SHMGET, unix.SYS_SEMGET, unix.SYS_MSGGET, unix.SYS_MQ_OPEN, // what would outlast a game
		unix.SYS_MEMFD_CREATE, // memory that no limit counts
	} {
		steps = append(steps, ifEqual(call, 0, 1), refuse)
	}
	// These are allowed on the caller itself, which is process 0.
	for _, call := range []uint32{
		unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR,
	} {
		steps = append(steps, ifEqual(call, 0, 4), load(firstArgument), ifEqual(0, 0, 1), allow, refuse)
	}
	// Runtimes use connected pairs as pipes, but a datagram socket can be aimed elsewhere.
	const socketType = 0xf
	steps = append(steps,
		ifEqual(unix.SYS_SOCKETPAIR, 0, 5), load(secondArgument), step{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: socketType},
		ifEqual(unix.SOCK_STREAM, 2, 0), ifEqual(unix.SOCK_SEQPACKET, 1, 0), refuse, allow)

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	program := unix.SockFprog{Len: uint16(len(steps)), Filter: &steps[0]}
	const flags = unix.SECCOMP_FILTER_FLAG_TSYNC | unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}
