//go:build unix

package sandbox

import "syscall"

const (
	// filesPerProgram counts its three streams and the socket to its supervisor.
	filesPerProgram = 4
	// spareFiles are for programs that are starting, idle supervisors, and the caller's own files.
	spareFiles = 64
)

// MaxPrograms returns how many programs may run at once within the limit on
// open files. It is at least the two that a game needs.
func MaxPrograms() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return 2
	}
	files := int(min(limit.Cur, spareFiles+filesPerProgram*programCeiling))
	return max(2, (files-spareFiles)/filesPerProgram)
}
