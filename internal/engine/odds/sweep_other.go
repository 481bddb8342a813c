//go:build !amd64 || purego

package odds

func fastestSweep() sweepFunc { return sweepPortable }
