package sandbox

import "time"

// Tick is how long to wait in a Read between looks at a Clock.
const Tick = 20 * time.Millisecond

// usage is what a program and its children are doing.
type usage struct {
	pids     []int
	tasks    int // processes and threads
	memory   int64
	cpu      time.Duration
	runnable bool // something is running, or waiting for a processor or the disk
}

// A Clock measures the time that is a program's own: what it spends computing or
// asleep, and not what it spends waiting for a busy machine. It costs nothing
// until a Tick has passed.
type Clock struct {
	survey       func() usage
	looked       time.Time
	sampled      bool
	cpu          time.Duration // the program's total at the last look
	used, asleep time.Duration
	watched      time.Duration // all the time, its own or not
}

// NewClock starts a clock on the process.
func (p *Process) NewClock() Clock { return Clock{survey: p.survey, looked: time.Now()} }

// Look brings the clock up to date. Call it about every Tick.
func (c *Clock) Look() {
	passed := time.Since(c.looked)
	if passed < Tick {
		return
	}
	c.looked = c.looked.Add(passed)
	// A long gap means that the caller was held up, and perhaps the program too.
	seen := min(passed, 2*Tick)
	c.watched += seen
	now := c.survey()
	switch {
	case !now.runnable:
		c.asleep += seen
		c.used += seen
	case c.sampled:
		c.used += min(passed, max(0, now.cpu-c.cpu))
	}
	c.cpu, c.sampled = now.cpu, true
}

// Asleep returns how long the program has had nothing to do.
func (c *Clock) Asleep() time.Duration { return c.asleep }

// Exceeds reports whether the program has had more than limit. However busy the
// machine, that is so after twenty times the limit and half a minute.
func (c *Clock) Exceeds(limit time.Duration) bool {
	return c.used > limit || c.watched > 20*limit+30*time.Second
}
