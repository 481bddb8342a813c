//go:build unix && !linux

package sandbox

import "golang.org/x/sys/unix"

// Without /proc and subreapers, a program is its process group, and all the
// time that passes is its own.

func adoptOrphans() error { return nil }

func exitNotice(int) int { return closed }

func killDescendants(group int) {
	_ = unix.Kill(-group, unix.SIGKILL) // fails if nothing is left
}

func surveyChildren(string) usage { return usage{} }
