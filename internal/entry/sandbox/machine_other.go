//go:build !linux && !windows

package sandbox

import "time"

func busyTime() (busy time.Duration, processors float64, known bool) { return 0, 0, false }

func taskLimit(most int) int { return most }

func outOfMemoryKills() int64 { return 0 }

// FreeMemory is not known on this system.
func FreeMemory() (bytes int64, known bool) { return 0, false }
