package dispatch

import (
	"cmp"
	"runtime"

	"battleship/internal/entry/sandbox"
)

// The bounds on games that overlap.
const (
	// MaxJobs is the most games at once.
	MaxJobs = 256
	// minFreeMemory, or a quarter of what was free at first if that is more, is left to others.
	minFreeMemory = 512 << 20
	// memoryPerStart is set aside for each new game until the next review.
	memoryPerStart = 128 << 20
)

// A machine is what the games run on.
type machine struct {
	processors, maxPrograms int
	idle                    func() (processors float64, known bool)
	freeMemory              func() (bytes int64, known bool)
}

func thisMachine() machine {
	return machine{runtime.GOMAXPROCS(0), sandbox.MaxPrograms(), new(sandbox.IdleMeter).Idle, sandbox.FreeMemory}
}

// A capacity says how many games may run.
type capacity struct {
	machine
	// jobs is how many games fill the processors, if none of them sleeps.
	jobs int
	// slots is the load that is allowed: jobs, and more while processors are idle.
	slots int
	// maxGames is how many games may run, asleep or not.
	maxGames int
	// ceiling is how many of those the free memory allows until the next review.
	ceiling int
	reserve int64 // memory that is left free
}

// newCapacity runs exactly jobs games at once, unless that is 0.
func newCapacity(m machine, jobs int) capacity {
	c := capacity{machine: m, jobs: cmp.Or(jobs, m.processors), maxGames: min(MaxJobs, m.maxPrograms/2)}
	free, known := m.freeMemory()
	if jobs > 0 || !known {
		c.maxGames = min(c.maxGames, c.jobs)
	}
	c.jobs = min(c.jobs, c.maxGames)
	c.slots = c.jobs
	c.ceiling = c.jobs
	c.reserve = max(minFreeMemory, free/4)
	return c
}

// overlaps reports whether there is room for games that are asleep.
func (c *capacity) overlaps() bool { return c.ceiling >= 2*c.jobs }

// admits reports whether another game may start.
func (c *capacity) admits(running int, load float64) bool {
	return running < c.ceiling && load < float64(c.slots)
}

// room returns how many games are expected to run at once, if they all sleep.
func (c *capacity) room(running int) int {
	if shortOfMemory := c.ceiling <= running+c.jobs; shortOfMemory {
		return c.ceiling
	}
	return c.maxGames
}

// review adds slots while they are all taken and processors are still idle, as
// with entries whose sleeps are too short to be seen, and removes them when none is idle.
func (c *capacity) review(running int, load float64) {
	if c.maxGames == c.jobs {
		return
	}
	free, _ := c.freeMemory()
	c.ceiling = min(max(running+int((free-c.reserve)/memoryPerStart), c.jobs), c.maxGames)
	step := max(c.slots/4, 1)
	switch idle, known := c.idle(); {
	case !known:
	case idle >= max(0.5, float64(c.processors)/4) && load >= float64(c.slots):
		c.slots = min(c.slots+step, c.ceiling)
	case idle < float64(c.processors)/10 || load < float64(c.slots/2):
		c.slots = max(c.slots-step, c.jobs)
	}
}
