//go:build !linux

package sandbox

// allGaps is what programs can do on a system that has no confinement.
func allGaps() []Gap { return []Gap{gapFiles, gapNetwork, gapSignals, "use any amount of memory"} }
