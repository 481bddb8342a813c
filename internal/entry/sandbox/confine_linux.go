package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// Confinement uses what Linux offers to a user who is not root: Landlock for
// files and signals, namespaces for process trees and a scratch disk, seccomp for
// the network, and resource limits. A supervisor calls confineSelf once, and then
// start for each program. Only Landlock is applied each time, so that a start
// costs little more than a plain one.

// confinedAttributes returns the ways to start a supervisor, the strongest first.
// The last works everywhere.
func confinedAttributes() []*syscall.SysProcAttr {
	inNamespaces := func(uids, gids []syscall.SysProcIDMap) *syscall.SysProcAttr {
		return &syscall.SysProcAttr{
			Cloneflags: unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNS |
				unix.CLONE_NEWNET | unix.CLONE_NEWIPC,
			UidMappings: uids,
			GidMappings: gids,
			Credential:  &syscall.Credential{NoSetGroups: true},
		}
	}
	ways := []*syscall.SysProcAttr{
		inNamespaces(
			[]syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
			[]syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}),
		{},
	}
	if os.Geteuid() != 0 {
		return ways
	}
	// The kernel does not limit root's processes, so they become nobody's. The
	// other users stay mapped, which keeps a toolchain in root's home in reach.
	const nobody = 65534
	ids := []syscall.SysProcIDMap{{HostID: nobody, Size: 1}, {ContainerID: 1, HostID: 0, Size: nobody}}
	return append([]*syscall.SysProcAttr{inNamespaces(ids, ids)}, ways...)
}

// A confinement is what a confined supervisor needs to start programs.
type confinement struct {
	landlock landlock
	signals  signalWatch
}

// confineSelf confines the calling process for good, and says what it could not
// prevent. Its programs can be given no writable folders but those of the setup.
func confineSelf(s setup) (*confinement, readiness) {
	// A new PID namespace is the sign that the other namespaces are ours too.
	inNamespaces := os.Getpid() == 1
	mounted := inNamespaces && mountReadOnly(s.Scratch, s.Writable) == nil
	ownProc := mounted && unix.Mount("proc", "/proc", "proc", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "") == nil
	c := &confinement{landlock: newLandlock(ownProc)}

	var gaps []Gap
	switch {
	case !c.landlock.guardsFiles():
		gaps = append(gaps, gapFiles)
	case !mounted && !c.landlock.guardsTruncation():
		gaps = append(gaps, "empty your files or change their permissions", "fill the disk")
	case !mounted:
		gaps = append(gaps, "change the permissions and dates of your files", "fill the disk")
	}
	if filterSystemCalls(inNamespaces) != nil {
		gaps = append(gaps, gapNetwork)
	}
	c.signals = watchSignals()
	if !inNamespaces && !c.landlock.guardsSignals() {
		gaps = append(gaps, gapSignals)
	}
	if setLimits(resourceLimits(s.ReservesMemory, inNamespaces, kernelRelease())) != nil {
		gaps = append(gaps, "write files of any size")
	}
	// Programs run as the same user as this process, and must not reach into it.
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) // fails only for a wrong argument
	return c, readiness{Gaps: gaps, OutOfReach: c.landlock.guardsSignals()}
}

// mountReadOnly covers what Landlock does not: permissions, dates, and the total
// size of the scratch folder.
func mountReadOnly(scratch string, writable []string) error {
	readOnly := &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY, Propagation: unix.MS_PRIVATE}
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Propagation: unix.MS_PRIVATE}); err != nil {
		return err
	}
	// The mounts are made read-only last, once each kind of mount call is known to be allowed.
	if err := unix.Mount("tmpfs", scratch, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, fmt.Sprintf("size=%d,nr_inodes=65536", MaxScratch)); err != nil {
		return err
	}
	for _, dir := range writable {
		if err := unix.Mount(dir, dir, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
			return err
		}
	}
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", unix.AT_RECURSIVE, readOnly); err != nil {
		return err
	}
	for _, dir := range append([]string{scratch}, writable...) {
		if err := unix.MountSetattr(unix.AT_FDCWD, dir, 0, &unix.MountAttr{Attr_clr: unix.MOUNT_ATTR_RDONLY}); err != nil {
			return err
		}
	}
	return nil
}

func resourceLimits(reservesMemory, inNamespaces bool, kernel string) map[int]uint64 {
	limits := map[int]uint64{
		unix.RLIMIT_FSIZE: MaxFileSize, unix.RLIMIT_CORE: 0, unix.RLIMIT_NOFILE: 1024,
		unix.RLIMIT_NICE: 0, unix.RLIMIT_RTPRIO: 0, // a priority can only be lowered
	}
	if !reservesMemory {
		// Data, not address space: Java and Go reserve far more than they use.
		limits[unix.RLIMIT_DATA] = MaxMemory
	}
	// Outside a user namespace, and before Linux 5.14 inside one too, this limit
	// counts all the user's threads, a browser's included.
	var major, minor int
	_, _ = fmt.Sscanf(kernel, "%d.%d", &major, &minor) // an odd name counts as old
	if inNamespaces && (major > 5 || major == 5 && minor >= 14) {
		limits[unix.RLIMIT_NPROC] = MaxTasks + 32 // with room for the supervisor's threads
	}
	return limits
}

func kernelRelease() string {
	var name unix.Utsname
	_ = unix.Uname(&name) // fails only for a bad pointer
	return unix.ByteSliceToString(name.Release[:])
}

func setLimits(limits map[int]uint64) error {
	for resource, value := range limits {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err != nil {
			return err
		}
		value = min(value, limit.Max)
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: value, Max: value}); err != nil {
			return err
		}
	}
	return nil
}

// start calls fork on a thread that has only the command's access, which the new
// process inherits. The caller must keep the main thread locked, for that one
// cannot be thrown away afterwards. It closes the held files once the program has ended.
func (c *confinement) start(command Command, stdout int, fork func()) (held []int, err error) {
	ruleset, held, err := c.landlock.newRuleset(command, stdout)
	defer closeFiles(ruleset)
	if err != nil {
		return held, fmt.Errorf("preparing Landlock: %w", err)
	}
	done := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		err := restrictThread(ruleset)
		if err == nil {
			fork()
		}
		done <- err
	}()
	return held, <-done
}

func restrictThread(ruleset int) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up privileges: %w", err)
	}
	if err := applyRuleset(ruleset); err != nil {
		return fmt.Errorf("applying Landlock: %w", err)
	}
	// Only the capability to pass through private folders is kept, and Landlock limits what
	// that reaches.
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return fmt.Errorf("reading capabilities: %w", err)
	}
	keep := held[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
	kept := [2]unix.CapUserData{{Effective: keep, Permitted: keep}}
	if err := unix.Capset(&header, &kept[0]); err != nil {
		return fmt.Errorf("dropping capabilities: %w", err)
	}
	return nil
}
