package sandbox

import (
	"errors"
	"runtime"

	"golang.org/x/sys/unix"
)

// nobody is the user whom root's programs run as.
const nobody = 65534

// onThrowawayThread runs work that changes its thread for good. The caller must keep
// the main thread locked, for that one cannot be thrown away.
func onThrowawayThread(work func() error) error {
	done := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		done <- work()
	}()
	return <-done
}

// dropCapabilities keeps only the capability to pass through private folders, for
// a toolchain in root's home. Landlock limits what that reaches.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	keep := held[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
	kept := [2]unix.CapUserData{{Effective: keep, Permitted: keep, Inheritable: keep}}
	return unix.Capset(&header, &kept[0])
}

// leaveRoot makes the calling thread nobody's, with what dropCapabilities keeps. Go's
// own calls for this would change every thread.
func leaveRoot() error {
	// Without this bit the capability would be lost now, and in each access(2).
	const noSetuidFixup = 1 << 2
	if err := unix.Prctl(unix.PR_SET_SECUREBITS, noSetuidFixup, 0, 0, 0); err != nil {
		return err
	}
	return errors.Join(
		callOnThread(unix.SYS_SETGROUPS, 0),
		callOnThread(unix.SYS_SETGID, nobody),
		callOnThread(unix.SYS_SETUID, nobody),
		dropCapabilities(),
		unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_RAISE, unix.CAP_DAC_OVERRIDE, 0, 0))
}

func callOnThread(call, argument uintptr) error {
	if _, _, errno := unix.RawSyscall(call, argument, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
