package sandbox

import "time"

// programCeiling bounds the programs that run at once, whatever the machine allows.
const programCeiling = 2048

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
	var total float64
	m.busy, total, known = busyTime()
	if !known || last.at.IsZero() {
		return 0, false
	}
	used := float64(m.busy-last.busy) / float64(m.at.Sub(last.at))
	return max(0, total-used), true
}
