//go:build unix && !linux

package sandbox

import "syscall"

func confinedAttributes() []*syscall.SysProcAttr { return []*syscall.SysProcAttr{{}} }

// A confinement does nothing on this system.
type confinement struct{ signals signalWatch }

func confineSelf(setup) (*confinement, readiness) {
	return &confinement{}, readiness{Gaps: allGaps()}
}

func (*confinement) start(_ Command, _ int, fork func()) (held []int, err error) {
	fork()
	return nil, nil
}

func (*confinement) tidy() error { return nil }

// A signalWatch sees nothing on this system.
type signalWatch struct{}

func (signalWatch) file() int                  { return closed }
func (signalWatch) answer()                    {}
func (signalWatch) reset()                     {}
func (signalWatch) clears(syscall.Signal) bool { return false }
