package intake

import (
	"fmt"
	"slices"

	"battleship/internal/class/roster"
)

// A work is all that came from one student, one team or one stranger. An absent student's has no attempts.
type work struct {
	// attempts has the earliest first, and last those that have no time.
	attempts []submission
	// rows are its students' places on the roster.
	rows []int
}

func (w work) handedIn() bool { return len(w.attempts) > 0 }

// senders returns each account from which any attempt came.
func (w work) senders() (all []sender) {
	seen := map[string]bool{}
	for _, s := range w.attempts {
		for _, who := range s.senders {
			if !seen[who.account()] {
				seen[who.account()] = true
				all = append(all, who)
			}
		}
	}
	return all
}

// works matches the submissions to the roster, and joins those of one student or of partners.
func (c course) works(submissions []submission, said *remarks) (works []work) {
	submissions = c.matched(submissions, said)
	owners := unions{}
	for _, s := range submissions {
		owners.join(c.ownersOf(s))
	}
	places := map[string]int{}
	for _, s := range submissions {
		owner := owners.root(c.ownersOf(s)[0])
		if _, known := places[owner]; !known {
			places[owner] = len(works)
			works = append(works, work{})
		}
		works[places[owner]].attempts = append(works[places[owner]].attempts, s)
	}
	for row := range c.roster.Rows {
		if place, found := places[owners.root(c.ownerAt(row))]; found {
			works[place].rows = append(works[place].rows, row)
		}
	}
	for i, w := range works {
		works[i].attempts = inOrder(joinLooseFiles(w.attempts))
	}
	return works
}

func inOrder(submissions []submission) (attempts []submission) {
	for _, s := range submissions {
		attempts = append(attempts, versionsIn(s)...)
	}
	slices.SortStableFunc(attempts, func(a, b submission) int { return a.arrival.compare(b.arrival) })
	for place := range attempts {
		attempts[place].place = place
	}
	return attempts
}

// matched gives each sender their match, and drops what is known to be no student's work.
func (c course) matched(submissions []submission, said *remarks) (kept []submission) {
	others := newMatcher(c.roster, c.roster.Skipped)
	for _, s := range submissions {
		for i, who := range s.senders {
			s.senders[i].match = c.students.match(s, who)
		}
		who := s.senders[0]
		switch {
		case len(who.rows) > 0:
			if s.system == roster.MoodleWorksheet {
				s.arrival = c.arrivalOf(who)
			}
		// An assistant's mail may pass on a student's work, but a course system takes only the account's own.
		case len(who.guesses) == 0 && !s.isPlain() && s.system != roster.Email:
			if other := others.match(s, who); len(other.rows) > 0 {
				said.leaveOut(s.label, "it is from "+c.roster.Skipped[other.rows[0]].Student.Name+", who is no student")
				continue
			}
		}
		kept = append(kept, s)
	}
	return kept
}

// ownersOf returns a word for each student, team or stranger whose work a submission is.
func (c course) ownersOf(s submission) (owners []string) {
	for _, who := range s.senders {
		for _, row := range who.rows {
			owners = append(owners, c.ownerAt(row))
		}
		switch {
		case len(who.rows) > 0:
		case s.isPlain():
			owners = append(owners, "file "+s.label)
		default: // one address, such as an assistant's, may pass on the work of many
			owners = append(owners, fmt.Sprint("sender ", who.account(), who.guesses))
		}
	}
	return append(owners, s.uploads...)
}

func (c course) ownerAt(row int) string {
	if team := c.roster.Rows[row].TeamKey(); team != "" {
		return "team " + team
	}
	return fmt.Sprint("row ", row)
}

// unions holds sets of words. Each word leads to the one that stands for its set.
type unions map[string]string

func (u unions) root(word string) string {
	if next, found := u[word]; found {
		u[word] = u.root(next)
		return u[word]
	}
	return word
}

func (u unions) join(words []string) {
	for _, word := range words {
		if from, to := u.root(word), u.root(words[0]); from != to {
			u[from] = to
		}
	}
}
