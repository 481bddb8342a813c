package sandbox

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// poll waits until a file is ready, a signal arrives or the time is up. An
// eager one keeps its processor busy for the first moments.
//
// Most answers come within microseconds. Telling Go's scheduler of so short a
// wait keeps its monitor thread busy handing processors about, which costs as
// much as the turn, so the first millisecond is spent without telling it.
func poll(files []unix.PollFd, wait time.Duration, eager bool) error {
	// Waking an idle processor can take longer than a quick answer.
	for start := time.Now(); eager && time.Since(start) < min(wait, eagerFor); {
		if ready, err := rawPoll(files, 0); ready || err != nil {
			return err
		}
	}
	if ready, err := rawPoll(files, min(wait, time.Millisecond)); ready || err != nil {
		return err
	}
	_, err := unix.Poll(files, int(wait.Milliseconds()))
	return err
}

const eagerFor = 40 * time.Microsecond

func rawPoll(files []unix.PollFd, wait time.Duration) (ready bool, err error) {
	timeout := unix.NsecToTimespec(int64(wait))
	count, _, errno := unix.RawSyscall6(unix.SYS_PPOLL,
		uintptr(unsafe.Pointer(&files[0])), uintptr(len(files)), uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
	if errno != 0 {
		return false, errno
	}
	return count > 0, nil
}

// read and write are for files that never block, and keep from the scheduler for the same reason.

func read(file int, data []byte) (int, error)  { return transfer(unix.SYS_READ, file, data) }
func write(file int, data []byte) (int, error) { return transfer(unix.SYS_WRITE, file, data) }

func transfer(call uintptr, file int, data []byte) (int, error) {
	n, _, errno := unix.RawSyscall(call, uintptr(file), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

// giveWay lets whatever else is ready on this processor run first.
func giveWay() { unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }
