package sandbox

import (
	"runtime"
	"time"
)

// An IdleMeter measures how much processor time goes unused. It is for one goroutine.
type IdleMeter struct {
	at   time.Time
	busy time.Duration
}

// Idle returns how many processors were idle, on average, since the last call.
// The system counts in steps of about 10 ms, so call it at most ten times a
// second. It is not known at the first call, nor on systems other than Linux
// and Windows.
func (m *IdleMeter) Idle() (processors float64, known bool) {
	last := *m
	m.at = time.Now()
	m.busy, known = busyTime()
	if !known || last.at.IsZero() {
		return 0, false
	}
	used := float64(m.busy-last.busy) / float64(m.at.Sub(last.at))
	// GOMAXPROCS follows a container's share of the processors.
	return max(0, float64(runtime.GOMAXPROCS(0))-used), true
}
