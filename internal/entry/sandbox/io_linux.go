package sandbox

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The requests for a terminal's modes.
const (
	getTermios = unix.TCGETS
	setTermios = unix.TCSETS
)

// Most answers come within microseconds. Telling Go's scheduler of so short a
// wait keeps its monitor thread busy handing processors about, which costs a
// tenth of a short game. So these system calls are made without telling it.

// pollBriefly is poll for a wait that should be short: no other goroutine can
// use this one's share of GOMAXPROCS meanwhile.
func pollBriefly(files []unix.PollFd, wait time.Duration) (ready bool, err error) {
	timeout := unix.NsecToTimespec(int64(wait))
	count, _, errno := unix.RawSyscall6(unix.SYS_PPOLL,
		uintptr(unsafe.Pointer(&files[0])), uintptr(len(files)), uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
	if errno != 0 {
		return false, errno
	}
	return count > 0, nil
}

// read and write are for files that never block.

func read(file int, data []byte) (int, error)  { return transfer(unix.SYS_READ, file, data) }
func write(file int, data []byte) (int, error) { return transfer(unix.SYS_WRITE, file, data) }

func transfer(call uintptr, file int, data []byte) (int, error) {
	n, _, errno := unix.RawSyscall(call, uintptr(file), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

// yieldProcessor lets whatever else is ready on this processor run first.
func yieldProcessor() { unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }
