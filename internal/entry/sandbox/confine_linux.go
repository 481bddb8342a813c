package sandbox

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Confinement uses what Linux offers to a user who is not root: Landlock for
// files and signals, namespaces for process trees and a scratch disk, seccomp for
// the network and for what those lack here, and resource limits. A supervisor calls confineSelf once, and then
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
	ids := []syscall.SysProcIDMap{{HostID: nobody, Size: 1}, {ContainerID: 1, HostID: 0, Size: nobody}}
	return append([]*syscall.SysProcAttr{inNamespaces(ids, ids)}, ways...)
}

// A confinement is what a confined supervisor needs to start programs.
type confinement struct {
	landlock landlock
	signals  signalWatch
	// dropPrivileges is called on the thread that starts each program.
	dropPrivileges  func() error
	hasSharedMemory bool
}

// confineSelf confines the calling process for good, and says what it could not
// prevent. Its programs can be given no writable folders but those of the setup.
func confineSelf(s setup) (*confinement, readiness) {
	// A new PID namespace is the sign that the other namespaces are ours too.
	inNamespaces := os.Getpid() == 1
	mounted := inNamespaces && mountReadOnly(s.Scratch, s.Writable) == nil
	c := &confinement{landlock: newLandlock(s.LandlockABI), dropPrivileges: dropCapabilities}
	// The machine's /proc shows the command lines, and so the seeds, of the referee and of rivals.
	if mounted && unix.Mount("proc", "/proc", "proc", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "") == nil {
		c.landlock.grantAlways("/proc", readRights)
	}
	if c.hasSharedMemory = mounted && mountSharedMemory(s.Scratch) == nil; c.hasSharedMemory {
		c.landlock.grantAlways(sharedMemory, c.landlock.allRights())
	}

	calls := outwardCalls()
	if !mounted {
		calls = append(calls, fileChangingCalls()...)
	}
	if !inNamespaces {
		calls = append(calls, schedulingCalls()...)
	}
	_, unfiltered := loadFilter(calls, 0)
	signalsAreKeptIn := inNamespaces || c.landlock.guardsSignals()
	c.signals = watchSignals(!signalsAreKeptIn)

	var gaps []Gap
	if !c.landlock.guardsFiles() || !mounted && unfiltered != nil {
		gaps = append(gaps, gapFiles)
	}
	if unfiltered != nil {
		gaps = append(gaps, gapNetwork)
	}
	if !signalsAreKeptIn && !c.signals.guards {
		gaps = append(gaps, gapSignals)
	}
	if setLimits(resourceLimits(s.ReservesMemory, inNamespaces, kernelRelease())) != nil {
		gaps = append(gaps, "write files of any size")
	}
	// A root who may not become another user has lost its powers already, and is guarded against as any user is.
	if !inNamespaces && os.Geteuid() == 0 && onThrowawayThread(leaveRoot) == nil {
		c.dropPrivileges = leaveRoot
	}
	// Programs may run as the same user as this process, and must not reach into it.
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) // fails only for a wrong argument
	return c, readiness{Gaps: gaps, OutOfReach: c.landlock.guardsSignals() || c.signals.guards}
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
// process inherits. The caller closes the held files once the program has ended.
func (c *confinement) start(command Command, stdout int, fork func()) (held []int, err error) {
	ruleset, held, err := c.landlock.newRuleset(command, stdout)
	defer closeFiles(ruleset)
	if err != nil {
		return held, fmt.Errorf("preparing Landlock: %w", err)
	}
	return held, onThrowawayThread(func() error {
		if err := errors.Join(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), c.dropPrivileges()); err != nil {
			return fmt.Errorf("giving up privileges: %w", err)
		}
		if err := applyRuleset(ruleset); err != nil {
			return fmt.Errorf("applying Landlock: %w", err)
		}
		fork()
		return nil
	})
}

// tidy removes what a program has left for the next to find, apart from its scratch folder.
func (c *confinement) tidy() error {
	if c == nil || !c.hasSharedMemory {
		return nil
	}
	return emptyFolder(sharedMemory)
}
