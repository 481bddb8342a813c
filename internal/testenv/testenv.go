// Package testenv lets a test ask for what only some machines have. A test
// that lacks it is skipped by name, except in CI, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

// Program returns the path of a program, found on PATH by the first of its
// names that is there. A test that runs other programs is Slow.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	Slow(t)
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, strings.Join(names, " or "))
	return ""
}

// Missing ends a test that cannot run without the named thing.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("needs %s, which CI must provide", what)
	}
	t.Skipf("needs %s", what)
}

// Slow skips a test under -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

// UndoNohup lets SIGHUP end the programs that a test starts. Under nohup they
// would inherit an order to ignore it, unless it is caught here.
func UndoNohup() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}
