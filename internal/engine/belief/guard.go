package belief

import (
	_ "embed" // for the guard's table
	"sync"
)

//go:generate go run ../../cmd/train guard -rounds 360 -allowed 44.3 -step 0.08 -out guard.txt
//go:embed guard.txt
var guardTable string

// Guard returns the habit of a rival that has studied the champion: it favours
// the fleets that the champion would otherwise sink slowest.
var Guard = Trained(guardTable)

// GuardShare is the chance that the champion gives to meeting such a rival.
const GuardShare = 0.27

// Guarded returns the champion's prior.
var Guarded = sync.OnceValue(func() *Prior { return Guarding(Guard(), GuardShare) })

// Guarding returns the prior of Programs, with a share given to a guard.
//
// The guard is a guess of its own, and not a tilt of the others, so it counts
// for more once the ships found look like a hard fleet's, and costs little when
// they do not. Only it is noisy, since only such fleets need an unpredictable search.
func Guarding(guard *Habit, share float64) *Prior {
	return NewPrior(append(programs(1-share), Guess{Mass: share, Habit: guard, Guard: true}), families()...)
}
