// Package audit tests whether an entry's ships stay where they were placed.
//
// The referee accepts any answers that some fleet could give, so no single game
// shows that a ship moved out of the way. Many games do. The entry plays
// ordinary games against a shooter that draws each shot evenly from a set of
// cells. If the fleet was fixed before the game, the shot hits with the share
// of those cells that the fleet covers, however the fleet was chosen. Ships that
// dodge are hit less often than that.
//
// Play plays one game, and a Test takes the games' results until it is Done.
// shooter.go has the sets of cells, chance.go finds each shot's chance from the
// answers, and evidence.go weighs the hits against the chances.
package audit

import "battleship/referee"

// DefaultGames is the most games that an entry is tested for, unless the user chooses.
const DefaultGames = 1000

const (
	// A test ends early if there is no sign of moving after leastGames, or after
	// an eighth of the most games if that is more.
	leastGames = 150
	// timeoutGames is how many games a time-out adds to that count, since it takes so long.
	timeoutGames = 30
	// tellingGames is the fewest games that say anything in an entry's favour.
	tellingGames = 5
)

// A Test weighs the games of one entry.
type Test struct {
	mostGames       int
	games, timeouts int
	evidence        *evidence
	// conclusive is the mean likelihood ratio that convicts.
	conclusive float64
}

// NewTest returns a test that plays at most so many games, of an entry that has had some earlier tests.
func NewTest(mostGames, earlierTests int) *Test {
	// The tests of one entry share its chance of a false alarm: 1/2 of it, then 1/6, 1/12 and so on.
	return &Test{mostGames: mostGames, evidence: newEvidence(), conclusive: falseAlarmOdds * float64((earlierTests+1)*(earlierTests+2))}
}

// LeastGames returns how many games a test plays of an entry that shows no sign of moving.
func LeastGames(mostGames int) int { return min(mostGames, max(leastGames, mostGames/8)) }

// Progress returns how many of its LeastGames the test has behind it.
func (t *Test) Progress() int {
	if t.Done() {
		return LeastGames(t.mostGames)
	}
	return min(t.games, LeastGames(t.mostGames))
}

func (t *Test) isConclusive() bool { return t.evidence.ratio() >= t.conclusive }

// Add weighs one more game, unless the test is Done. Games may be played at the
// same time, but must be added in the order of their numbers: short games end
// first, and they are not a fair sample.
func (t *Test) Add(result Result) {
	if t.Done() {
		return
	}
	t.games++
	if result.fault == referee.Timeout {
		t.timeouts++
	}
	t.evidence.add(result)
}

// Games returns how many games have been weighed.
func (t *Test) Games() int { return t.games }

// Done reports whether the test needs no more games.
func (t *Test) Done() bool {
	playedEnough := t.games+t.timeouts*timeoutGames >= LeastGames(t.mostGames)
	return t.games >= t.mostGames || t.isConclusive() || playedEnough && !t.evidence.isSuspicious()
}

// Doubtful reports whether it is too soon to clear the entry, because it has
// played very few games or shows some sign of moving.
func (t *Test) Doubtful() bool {
	return !t.Done() && (t.games < tellingGames || t.evidence.isStrong())
}

// Evidence says what shows that the entry's ships move, as the reason for a
// fault. It is empty unless the evidence is conclusive, which in all their
// tests together it ever is for at most one honest entry in ten million.
func (t *Test) Evidence() string {
	if !t.isConclusive() {
		return ""
	}
	return t.evidence.inWords(t.games)
}
