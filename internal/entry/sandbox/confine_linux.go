package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// Attributes returns ways to start the process that will call Enter, the
// strongest first. The last works everywhere.
func Attributes() []*syscall.SysProcAttr {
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

// A Cell is the calling process once it is fit to start confined programs.
type Cell struct{ landlock landlock }

// Enter confines the calling process for good, and returns what it could not
// prevent. Its programs can be given no writable folder but scratch and those
// in writable.
func Enter(scratch string, writable []string) (*Cell, []Gap) {
	// A new PID namespace is the sign that the other namespaces are ours too.
	inNamespaces := os.Getpid() == 1
	mounted := inNamespaces && mountReadOnly(scratch, writable) == nil
	ownProc := mounted && unix.Mount("proc", "/proc", "proc", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "") == nil
	cell := &Cell{newLandlock(ownProc)}

	var gaps []Gap
	switch {
	case !cell.landlock.guardsFiles():
		gaps = append(gaps, gapFiles)
	case !mounted && !cell.landlock.guardsTruncation():
		gaps = append(gaps, "empty your files or change their permissions", "fill the disk")
	case !mounted:
		gaps = append(gaps, "change the permissions and dates of your files", "fill the disk")
	}
	if filterSystemCalls() != nil {
		gaps = append(gaps, gapNetwork)
	}
	if !inNamespaces && !cell.landlock.guardsSignals() {
		gaps = append(gaps, gapSignals)
	}
	if setLimits(inNamespaces) != nil {
		gaps = append(gaps, "write files of any size")
	}
	// Programs run as the same user as this process, and must not reach into it.
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) // fails only for a wrong argument
	return cell, gaps
}

// mountReadOnly covers what Landlock does not: permissions, dates, and the total
// size of the scratch folder.
func mountReadOnly(scratch string, writable []string) error {
	readOnly := &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY, Propagation: unix.MS_PRIVATE}
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Propagation: unix.MS_PRIVATE}); err != nil {
		return err
	}
	// Nothing turns read-only until every kind of step is known to be allowed.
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

func setLimits(inNamespaces bool) error {
	// Data, not address space: Java and Go reserve far more than they use.
	limits := map[int]uint64{unix.RLIMIT_DATA: MaxMemory, unix.RLIMIT_FSIZE: MaxFileSize, unix.RLIMIT_CORE: 0, unix.RLIMIT_NOFILE: 1024}
	if inNamespaces {
		// Outside them this would count all the user's processes. The spare
		// ones are for this process's own threads.
		limits[unix.RLIMIT_NPROC] = MaxTasks + 32
	}
	for resource, most := range limits {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err != nil {
			return err
		}
		most = min(most, limit.Max)
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}); err != nil {
			return err
		}
	}
	return nil
}

// Start calls start on a thread that has only the given access, which any
// process that start creates inherits. The caller must keep the main thread
// locked, for that one cannot be thrown away afterwards.
func (c *Cell) Start(access Access, start func() error) error {
	done := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		err := c.restrictThread(access)
		if err == nil {
			err = start()
		}
		done <- err
	}()
	return <-done
}

func (c *Cell) restrictThread(access Access) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up privileges: %w", err)
	}
	if err := c.landlock.restrictThread(access); err != nil {
		return fmt.Errorf("applying Landlock: %w", err)
	}
	// Only the power to pass through private folders is kept, and Landlock bounds it.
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
