package sandbox

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// HoldProcessor keeps the calling goroutine on one processor until it calls
// release, and with it the programs that it starts meanwhile. It takes the first
// that is free, counting from the one that it is on, and reports false if there is none.
//
// That halves the time of a quick game. Left alone, Linux wakes each side on
// whichever processor is idle just then, which costs more than the turn itself.
func HoldProcessor(free func(processor int) bool) (processor int, release func(), ok bool) {
	runtime.LockOSThread()
	allowed := callersProcessors()
	var (
		current uint32
		one     processors
	)
	unix.RawSyscallNoError(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0) // if it fails, the count starts at 0
	const maxProcessors = int(8 * unsafe.Sizeof(allowed))
	for i := range maxProcessors {
		if processor = (int(current) + i) % maxProcessors; allowed.IsSet(processor) && free(processor) {
			one.Set(processor)
			break
		}
	}
	release = func() {
		runOn(allowed)
		runtime.UnlockOSThread()
	}
	if !runOn(one) {
		release()
		return 0, nil, false
	}
	return processor, release, true
}

// processors is a set of processors that a thread may run on.
type processors = unix.CPUSet

// callersProcessors returns the calling thread's set, which is empty if the system will not say.
func callersProcessors() (set processors) {
	_ = unix.SchedGetaffinity(0, &set)
	return set
}

// runOn limits the calling thread to a set, and reports whether it could. An empty set is refused.
func runOn(set processors) bool { return unix.SchedSetaffinity(0, &set) == nil }
