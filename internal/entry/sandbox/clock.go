package sandbox

import "time"

// Tick is the shortest time between a Clock's looks at a program.
const Tick = 20 * time.Millisecond

// maxInterval is the longest time between looks at a program that is asleep.
const maxInterval = 250 * time.Millisecond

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
// until a Tick has passed, and looks less often the longer a program sleeps.
type Clock struct {
	sample       func() usage
	looked       time.Time
	interval     time.Duration // from the last look to the next
	passed       time.Duration // of the interval, when Look was last called
	sampled      bool
	cpu          time.Duration // the program's total at the last look
	used, asleep time.Duration
	watched      time.Duration // all the time, its own or not
}

// NewClock starts a clock on the process.
func (p *Process) NewClock() Clock {
	return Clock{sample: p.sample, looked: time.Now(), interval: Tick}
}

// Interval returns how long to wait in a Read before the next Look.
// It is rounded up, since a wait is counted in milliseconds.
func (c *Clock) Interval() time.Duration {
	return (c.interval - c.passed).Truncate(time.Millisecond) + time.Millisecond
}

// Look brings the clock up to date. Call it at least once an Interval.
func (c *Clock) Look() {
	passed := time.Since(c.looked)
	if passed < c.interval {
		c.passed = passed
		return
	}
	c.looked = c.looked.Add(passed)
	c.passed = 0
	// A long gap means that the caller was held up, and perhaps the program too.
	seen := min(passed, c.interval+Tick)
	c.watched += seen
	c.interval = Tick
	now := c.sample()
	switch {
	case !now.runnable:
		c.asleep += seen
		c.used += seen
		c.interval = min(max(Tick, c.asleep/4), maxInterval)
	case c.sampled:
		c.used += min(passed, max(0, now.cpu-c.cpu))
	}
	c.cpu = now.cpu
	c.sampled = true
}

// Used returns the program's own time, as of the last look.
func (c *Clock) Used() time.Duration { return c.used }

// Asleep returns how long the program has had nothing to do.
func (c *Clock) Asleep() time.Duration { return c.asleep }

// Exceeds reports whether the program has had more than limit. However busy the
// machine, that is so after twenty times the limit and half a minute.
func (c *Clock) Exceeds(limit time.Duration) bool {
	return c.used > limit || c.watched > 20*limit+30*time.Second
}
