package sandbox

import (
	"errors"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// windowsTick is the unit of Windows's processor times.
const windowsTick = 100 * time.Nanosecond

func kernel32(name string) *windows.LazyProc {
	return windows.NewLazySystemDLL("kernel32.dll").NewProc(name)
}

// busyTime returns the number of processors, and the total time for which they have worked.
func busyTime() (busy time.Duration, processors float64, known bool) {
	var idle, kernel, user int64 // the kernel's time includes the idle time
	ok, _, _ := kernel32("GetSystemTimes").Call(uintptr(unsafe.Pointer(&idle)), uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return time.Duration(kernel+user-idle) * windowsTick, float64(runtime.NumCPU()), ok != 0
}

// FreeMemory returns how many more bytes programs can use without swapping.
func FreeMemory() (bytes int64, known bool) {
	var status struct { // MEMORYSTATUSEX
		size, _      uint32
		_, available uint64
		_            [5]uint64
	}
	status.size = uint32(unsafe.Sizeof(status))
	ok, _, _ := kernel32("GlobalMemoryStatusEx").Call(uintptr(unsafe.Pointer(&status)))
	return int64(status.available), ok != 0
}

// MaxPrograms returns how many programs may run at once.
func MaxPrograms() int { return programCeiling }

func meansDiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}
