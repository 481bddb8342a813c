//go:build !linux && !windows

package sandbox

import "time"

func busyTime() (busy time.Duration, known bool) { return 0, false }

// FreeMemory is not known on this system.
func FreeMemory() (bytes int64, known bool) { return 0, false }
