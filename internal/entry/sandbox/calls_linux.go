package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// outwardCalls reach past Landlock and the namespaces on some or all kernels.
func outwardCalls() []callRule {
	const socketType = 0xf
	return slices.Concat(
		refuse.always("socket", "io_uring_setup"), // the network, and local services' sockets
		refuse.always("ptrace", "process_vm_readv", "process_vm_writev"),
		refuse.always("keyctl", "add_key", "request_key"), // the user's keys
		refuse.always("inotify_add_watch", "fanotify_mark"),
		refuse.always("memfd_create"), // memory that no limit counts
		// These are the user's, or would outlast a game.
		refuse.always("shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl"),
		refuse.always("msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"),
		disown.always("openat2"), // a filter cannot see its flags
		[]callRule{
			refuse.when("prlimit64", isNot(0, 0)), // 0 is the caller itself
			// Runtimes use connected pairs as pipes, but a datagram socket can be aimed elsewhere.
			refuse.when("socketpair", lacksBits(1, socketType, unix.SOCK_STREAM), lacksBits(1, socketType, unix.SOCK_SEQPACKET)),
			// Landlock lets any file be opened for neither reading nor writing, which is enough for ioctl.
			refuse.when("open", hasBits(1, unix.O_ACCMODE, unix.O_ACCMODE)),
			refuse.when("openat", hasBits(2, unix.O_ACCMODE, unix.O_ACCMODE)),
		})
}

// fileChangingCalls stand in for read-only mounts. A filter cannot see which file
// is meant, so a program cannot change its own files in these ways either.
func fileChangingCalls() []callRule {
	const (
		ioctlKind    = 0xff00
		terminalKind = 'T' << 8
		seccompKind  = '!' << 8 // the supervisor answers reports with these
		emptying     = unix.O_ACCMODE | unix.O_TRUNC
	)
	return slices.Concat(
		// Tools that copy files would stop at a refusal.
		ignore.always("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
		ignore.always("utime", "utimes", "futimesat", "utimensat"),
		ignore.always("setxattr", "fsetxattr", "lsetxattr", "removexattr", "fremovexattr", "lremovexattr"),
		[]callRule{
			(ignore | action(unix.ENOTTY)).when("ioctl", lacksBits(1, ioctlKind, terminalKind), lacksBits(1, ioctlKind, seccompKind)), // as chattr uses
			// Before Linux 6.2, Landlock lets these empty a file that cannot be written.
			refuse.when("truncate"),
			refuse.when("open", hasBits(1, emptying, unix.O_RDONLY|unix.O_TRUNC)),
			refuse.when("openat", hasBits(2, emptying, unix.O_RDONLY|unix.O_TRUNC)),
		})
}

// schedulingCalls stand in for a PID namespace, in which no rival can be named. A thread
// names itself by its ID, which a filter cannot tell from a rival's, and refusing
// would end some runtimes, such as Mono.
func schedulingCalls() []callRule {
	const ioPriorityOfProcess = 1
	return []callRule{
		ignore.when("sched_setaffinity", isNot(0, 0)),
		ignore.when("sched_setscheduler", isNot(0, 0)),
		ignore.when("sched_setparam", isNot(0, 0)),
		ignore.when("sched_setattr", isNot(0, 0)),
		ignore.when("setpriority", isNot(0, unix.PRIO_PROCESS)),
		ignore.when("setpriority", isNot(1, 0)),
		ignore.when("ioprio_set", isNot(0, ioPriorityOfProcess)),
		ignore.when("ioprio_set", isNot(1, 0)),
	}
}
