package sandbox

import (
	"errors"
	"fmt"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A job is a Windows job object: a program and all that it starts. Closing it kills them.
type job windows.Handle

func newJob() (job, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	// Without the second flag, a crash waits for somebody to close a dialog.
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(handle, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(handle))
	}
	return job(handle), nil
}

// adopt adds a process that was started suspended, so that no child of it can be missed, and lets it run.
func (j job) adopt(process *os.Process) (err error) {
	held := process.WithHandle(func(handle uintptr) {
		if err = windows.AssignProcessToJobObject(windows.Handle(j), windows.Handle(handle)); err != nil {
			return
		}
		if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(handle); status != 0 {
			err = windows.NTStatus(status)
		}
	})
	return errors.Join(held, err)
}

func (j job) kill() {
	_ = windows.TerminateJobObject(windows.Handle(j), 1) // the handle is ours and open
}

func (j job) close() {
	_ = windows.CloseHandle(windows.Handle(j)) // the handle is ours and open
}

// cpu returns the processor time that the job has used, or 0 if that is not known.
func (j job) cpu() time.Duration {
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64
		_            [4]int64
	}
	_ = windows.QueryInformationJobObject(windows.Handle(j), windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	return time.Duration(accounts.user+accounts.kernel) * windowsTick
}

// exitOf explains the statuses by which Windows reports a crash, and says whether
// this one is given to programs at a shutdown or when the machine is out of room.
func exitOf(status int) (exit Exit, fromOutside bool) {
	const endedAtShutdown = 0x40010004 // DBG_TERMINATE_PROCESS
	code := windows.NTStatus(status)
	var cause string
	switch code {
	case windows.STATUS_ACCESS_VIOLATION, windows.STATUS_ARRAY_BOUNDS_EXCEEDED, windows.STATUS_HEAP_CORRUPTION:
		cause = badAccess
	case windows.STATUS_INTEGER_DIVIDE_BY_ZERO, windows.STATUS_FLOAT_DIVIDE_BY_ZERO, windows.STATUS_INTEGER_OVERFLOW:
		cause = badArithmetic
	case windows.STATUS_STACK_BUFFER_OVERRUN:
		cause = aborted
	case windows.STATUS_STACK_OVERFLOW:
		cause = "a stack overflow: look for endless recursion or a very large local array"
	case windows.STATUS_DLL_NOT_FOUND, windows.STATUS_ENTRYPOINT_NOT_FOUND, windows.STATUS_INVALID_IMAGE_FORMAT:
		cause = "a DLL that it needs is missing or of the wrong version"
	case windows.STATUS_CONTROL_C_EXIT, endedAtShutdown, windows.STATUS_DLL_INIT_FAILED,
		windows.STATUS_DLL_INIT_FAILED_LOGOFF, windows.STATUS_COMMITMENT_LIMIT:
		return Exit{How: fmt.Sprintf("was ended by Windows with code 0x%X", uint32(code))}, true
	default:
		const exceptions = 0xC0000000 >> 24
		if code>>24 != exceptions {
			return Exit{Status: int(int32(code))}, false // so that exit(-1) reads as -1
		}
		cause = "an exception that it did not handle"
	}
	return Exit{How: fmt.Sprintf("crashed with code 0x%X (%s)", uint32(code), cause)}, false
}
