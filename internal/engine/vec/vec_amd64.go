//go:build !purego

package vec

import "golang.org/x/sys/cpu"

func mulAdd(sums, x, matrix []float32) {
	if cpu.X86.HasAVX2 {
		mulAddAVX2(sums, x, matrix)
	} else {
		mulAddPortable(sums, x, matrix)
	}
}

//go:noescape
func mulAddAVX2(sums, x, matrix []float32)
