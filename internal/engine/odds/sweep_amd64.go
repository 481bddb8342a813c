//go:build !purego

package odds

import "golang.org/x/sys/cpu"

func fastestSweep() sweepFunc {
	if cpu.X86.HasAVX2 {
		return sweepAVX2
	}
	return sweepPortable
}

// sweepAVX2 is sweepPortable, eight lanes at a time.
//
//go:noescape
func sweepAVX2(s *sweep) (doubled int32, total tally)
