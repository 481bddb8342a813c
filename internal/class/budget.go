package class

import (
	"runtime"
	"time"
)

// A budget shares a run's time limit between its phases. All its times are zero if there is no limit.
type budget struct {
	limit time.Duration
	// gamesUntil leaves time to test the leader, and testUntil to write the results.
	gamesUntil, testUntil, end time.Time
}

func newBudget(began time.Time, limit time.Duration, submissions int) budget {
	if limit == 0 {
		return budget{}
	}
	// Each processor plays games, but one reads them all back, twice. Each student's page takes time too.
	reading := limit * time.Duration(runtime.GOMAXPROCS(0)) / 25
	pages := min(time.Duration(submissions)*250*time.Millisecond, time.Minute)
	until := began.Add(limit - min(crashDelay+time.Second+reading+pages, limit/3))
	return budget{limit: limit, gamesUntil: until, testUntil: until, end: began.Add(limit)}
}

// auditUntil gives the test for ships that move half of the time that is left for games.
func (b budget) auditUntil() time.Time {
	if b.limit == 0 {
		return time.Time{}
	}
	return time.Now().Add(time.Until(b.gamesUntil) / 2)
}

// spareUntil returns when games that are forecast to take a time must begin, allowing for them to take twice as long.
func (b budget) spareUntil(games time.Duration) time.Time {
	return b.gamesUntil.Add(-games).Add(-games)
}

// reserve sets time aside for the leader's test, up to a third of what is left.
func (b *budget) reserve(test time.Duration) {
	if b.limit != 0 {
		b.gamesUntil = b.testUntil.Add(-min(test, max(time.Until(b.testUntil)/3, 0)))
	}
}

func (b budget) gamesAreOver() bool { return b.limit != 0 && !time.Now().Before(b.gamesUntil) }
