//go:build !linux

package sandbox

// HoldProcessor holds none on this system.
func HoldProcessor(func(processor int) bool) (processor int, release func(), ok bool) {
	return 0, nil, false
}

type processors struct{}

func callersProcessors() processors { return processors{} }

func runOn(processors) bool { return false }
