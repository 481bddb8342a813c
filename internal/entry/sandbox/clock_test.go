package sandbox

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestClockChargesOnlyAProgramsOwnTime(t *testing.T) {
	const limit = time.Second
	for name, c := range map[string]struct {
		share    float64 // of a processor
		runnable bool
		gap      time.Duration // between looks
		want     time.Duration
	}{
		"asleep":                   {0, false, Tick, limit},
		"computing":                {1, true, Tick, limit},
		"computing on four cores":  {4, true, Tick, limit},
		"on a machine that's busy": {0.1, true, Tick, 10 * limit},
		"blocked in the kernel":    {0, true, Tick, 20*limit + 30*time.Second},
		"with the referee held up": {0, false, time.Second, 12 * limit},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			clock := Clock{looked: start, interval: Tick, sample: func() usage {
				return usage{runnable: c.runnable, cpu: time.Hour + time.Duration(c.share*float64(time.Since(start)))}
			}}
			for ; !clock.Exceeds(limit); clock.Look() {
				time.Sleep(c.gap)
			}
			assert.InEpsilon(t, c.want, time.Since(start), 0.2, name)
		})
	}
}

func TestClockCountsAllOfALongSleepInFewLooks(t *testing.T) {
	// A Read returns early when the program writes to standard error.
	for _, longestRead := range []time.Duration{time.Hour, 70 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			start, looks := time.Now(), 0
			clock := Clock{looked: start, interval: Tick, sample: func() usage { looks++; return usage{} }}
			for ; !clock.Exceeds(5 * time.Second); clock.Look() {
				time.Sleep(min(clock.Interval().Truncate(time.Millisecond), longestRead))
			}
			assert.Equal(t, time.Since(start), clock.Asleep())
			assert.Less(t, looks, 35)
		})
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	var tail Tail
	var all strings.Builder
	for i := range 200 {
		piece := strings.Repeat(string(rune('a'+i%26)), i*i%5000)
		tail.Add([]byte(piece))
		all.WriteString(piece)
	}
	assert.Equal(t, all.String()[all.Len()-tailSize:], tail.String())
	assert.LessOrEqual(t, len(tail.kept), 2*tailSize)
}
