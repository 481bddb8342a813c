package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// sharedMemory is where the C library keeps named semaphores and memory, as Python's multiprocessing needs.
const sharedMemory = "/dev/shm"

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

// mountSharedMemory puts a part of the scratch disk in place of the machine's shared memory.
func mountSharedMemory(scratch string) error {
	if path, _ := filepath.EvalSymlinks(scratch); strings.HasPrefix(path, sharedMemory+"/") {
		return errors.New("it would hide the temporary folder")
	}
	own := filepath.Join(scratch, "shm")
	if err := os.Mkdir(own, 0o700); err != nil {
		return err
	}
	return unix.Mount(own, sharedMemory, "", unix.MS_BIND, "")
}

// emptyFolder removes all that is in a folder.
func emptyFolder(dir string) error {
	items, err := os.ReadDir(dir)
	for _, item := range items {
		err = errors.Join(err, RemoveAll(filepath.Join(dir, item.Name())))
	}
	return err
}
