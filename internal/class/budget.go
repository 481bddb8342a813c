package class

import (
	"runtime"
	"time"
)

// A budget shares a run's time limit between its phases. All its times are zero if there is no limit.
type budget struct {
	// buildUntil keeps an entry that is slow to build from taking the time for games.
	buildUntil time.Time
	// playUntil leaves time to write the results.
	playUntil time.Time
	end       time.Time
}

func newBudget(began time.Time, t tournament) budget {
	if t.within == 0 {
		return budget{}
	}
	// Each processor plays games, but one reads them all back. Each entry's page takes time too.
	reading := t.within * time.Duration(runtime.GOMAXPROCS(0)) / 50
	pages := min(time.Duration(len(t.entries))*250*time.Millisecond, time.Minute)
	writing := min(crashDelay+time.Second+reading+pages, t.within/3)
	return budget{
		buildUntil: began.Add(t.within / 2),
		playUntil:  began.Add(t.within - writing),
		end:        began.Add(t.within),
	}
}

// spareUntil returns when games that are forecast to take a time must begin, allowing for them to take twice as long.
func (b budget) spareUntil(games time.Duration) time.Time { return b.playUntil.Add(-games).Add(-games) }

// auditUntil gives the test for ships that move half of the time that is left for games.
func (b budget) auditUntil() time.Time {
	if b.playUntil.IsZero() {
		return time.Time{}
	}
	return time.Now().Add(time.Until(b.playUntil) / 2)
}
