//go:build unix && !linux

package sandbox

import "golang.org/x/sys/unix"

// Without /proc and subreapers, a program is its process group.

func adoptOrphans() error { return nil }

func exitNotice(int) int { return closed }

func kill(pid int) {
	_ = unix.Kill(pid, unix.SIGKILL) // fails if nothing is left
}

func killDescendants(group int) { kill(-group) }

func groupReading(int) int { return 0 }

func childrenOf(string) (children []string, listed bool) { return nil, false }

func measure([]string) usage { return usage{} }
