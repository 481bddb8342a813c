//go:build !amd64 || purego

package count

func fastestSweep() sweepFunc { return sweepPortable }
