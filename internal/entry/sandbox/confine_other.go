//go:build !linux

package sandbox

import "syscall"

// Attributes returns the one way to start a process here.
func Attributes() []*syscall.SysProcAttr { return []*syscall.SysProcAttr{{}} }

// A Cell confines nothing on this system.
type Cell struct{}

// Enter returns a cell and all that it fails to prevent.
func Enter(string, []string) (*Cell, []Gap) {
	return &Cell{}, []Gap{gapFiles, gapNetwork, gapSignals, "use any amount of memory"}
}

// Start calls start.
func (*Cell) Start(_ Access, start func() error) error { return start() }
