package record

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/roster"
	"battleship/internal/entry/builtin"
)

// A seat is the students who share a grade, with all the submissions that are theirs.
type seat struct {
	// number is 1 more than the place of its first submission, whose name and alias it has.
	number int
	Submission
	members  []gamelog.Member
	accepted *Acceptance
}

// Lineup returns the week as it stands.
func (w *Week) Lineup() gamelog.Lineup {
	lineup := gamelog.Lineup{Terms: w.Terms, Sizes: w.sizes, Final: w.IsFinal()}
	if lineup.Final {
		lineup.TimeLimit = w.final.Within
	}
	seats := w.seats()
	hasEntry := map[*seat]bool{}
	for place := range w.Programs {
		entry, s := w.programEntry(place, seats)
		hasEntry[s] = hasEntry[s] || !entry.Spare
		lineup.Entries = append(lineup.Entries, entry)
	}
	w.markCopies(lineup.Entries)
	hasStrays := !w.restIsNobodys && (slices.ContainsFunc(seats, func(s *seat) bool { return s.Unmatched }) ||
		slices.ContainsFunc(w.Submissions, func(s Submission) bool { return s.Shared }))
	for place, submission := range w.Submissions {
		s := seats[place]
		if submission.Forfeits || s.number == place+1 && !hasEntry[s] {
			entry := s.entryWithoutProgram(submission, hasStrays)
			entry.Spare = hasEntry[s] || w.isNobodys(s)
			lineup.Entries = append(lineup.Entries, entry)
		}
	}
	// An entry's place is public, and the order of the roster would tell whose an alias is.
	slices.SortStableFunc(lineup.Entries[len(w.Programs):], func(a, b gamelog.Entry) int { return strings.Compare(a.Alias, b.Alias) })
	return lineup
}

func (w *Week) isNobodys(s *seat) bool { return s.Unmatched && w.restIsNobodys }

// seats returns the seat of each submission. An acceptance gives partners, and the unmatched work that it takes, one seat.
func (w *Week) seats() []*seat {
	members := w.members()
	seats := make([]*seat, len(w.Submissions))
	for place, submission := range w.Submissions {
		seats[place] = &seat{number: place + 1, Submission: submission}
		for _, student := range submission.Students {
			seats[place].members = append(seats[place].members, members[student.Key-1])
		}
		seats[place].Name = correctedName(submission.Name, seats[place].members)
	}
	for _, student := range w.students {
		if a := student.accepted; a != nil && a.Students[0] == student.Key {
			s := seats[student.submission]
			s.accepted = a
			s.members = nil
			for _, key := range a.Students {
				s.members = append(s.members, members[key-1])
				seats[w.SubmissionOf(key)] = s
			}
			for _, place := range a.Takes {
				seats[place] = s
			}
		}
	}
	distinguish(seats)
	return seats
}

// members returns each student with what the roster says of them. It excuses only those who have no override.
func (w *Week) members() []gamelog.Member {
	excuses := gradebook.Excuses(w.Roster, cmp.Or(w.Terms.Assignment, w.Terms.Title))
	listed := map[roster.Student]bool{}
	if w.Roster != nil {
		for _, row := range w.Roster.Rows {
			listed[row.Student] = true
		}
	}
	var members []gamelog.Member
	for _, student := range w.students {
		member := student.Member
		if w.Roster != nil && w.Submissions[student.submission].Enrolled {
			member.Left = !listed[member.Student]
			if why, excused := excuses[member.Student]; excused && member.Override == nil {
				member.Override = &gamelog.Override{Excused: true, Why: why}
			}
		}
		members = append(members, member)
	}
	return members
}

func (s *seat) entry() gamelog.Entry {
	return gamelog.Entry{
		Name: s.Name, Seat: s.number, Role: gamelog.Outside, Students: s.members, Enrolled: s.Enrolled,
		Unmatched: s.Unmatched, Suggested: s.Suggested, Clues: s.Clues, Step: s.Step, Origin: s.Origin, Alias: s.Alias, Submitted: s.Submitted,
	}
}

// entryWithoutProgram returns the entry of one of the seat's submissions. While there is stray work, it may be any absent student's.
func (s *seat) entryWithoutProgram(submission Submission, hasStrays bool) gamelog.Entry {
	entry := s.entry()
	entry.Late = s.Late
	entry.Notes = s.Notes
	if len(s.Kept) > 0 {
		entry.HeldIn, entry.AlsoHeldIn = s.Kept[0], s.Kept[1:]
	}
	switch {
	case submission.Forfeits:
		entry.State, entry.Reason, entry.Role = gamelog.Absent, submission.Absent, gamelog.InField
	case s.Joined:
		entry.State, entry.Reason = gamelog.Joined, "the student was not on the roster when the work was read"
	case s.Absent != "" && s.Held == "" && hasStrays && !s.Unmatched:
		entry.State, entry.Reason = gamelog.Held, "nothing under that name came in time, but some work matches nobody"
		entry.MayBeAbsent = true
	case s.Absent != "" && s.Held == "":
		entry.State, entry.Reason = gamelog.Absent, s.Absent
	default:
		entry.State, entry.Reason = gamelog.Held, cmp.Or(s.Held, "the work that was accepted has been withdrawn, and the folder has no other")
	}
	return entry
}

func (w *Week) programEntry(place int, seats []*seat) (gamelog.Entry, *seat) {
	p := w.Programs[place]
	s := seats[p.Submission]
	entry := s.entry()
	entry.Program = p.Name
	entry.Fingerprint = p.Fingerprint
	entry.BuiltIn = strings.HasPrefix(p.Command, builtin.Prefix)
	entry.Fault = p.Fault
	entry.Audit = p.Audit
	entry.Spars = p.spars
	entry.Submitted = cmp.Or(p.Submitted, s.Submitted)
	entry.Late = p.Late
	entry.Starter = p.Starter
	entry.Notes = p.Notes
	if p.Kind == HandedIn {
		entry.Notes = slices.Concat(s.Notes, p.Notes)
	}
	if p.Build != nil {
		entry.Notes = withNotes(entry.Notes, p.Build.Notes)
		if entry.Reason = p.Build.Unjudged; entry.Reason != "" {
			entry.State = gamelog.NotJudged
		}
	}
	entry.Role = w.roleOf(p)
	entry.Guest = (s.Visitor || s.Unmatched) && !p.Candidate
	if s.Unmatched && len(s.Kept) > 0 {
		entry.HeldIn, entry.AlsoHeldIn = s.Kept[0], s.Kept[1:]
	}

	a := s.accepted
	isOwn := !w.Submissions[p.Submission].Unmatched || s.Unmatched
	isInPlay := isOwn && (a != nil || s.Held == "") && !w.isNobodys(s)
	switch {
	case a != nil && a.Program == place:
		entry.Accepted = a.Why
		entry.Penalty = a.Penalty
		entry.InTime = a.InTime || p.Candidate
	case p.Kind == HandedIn && isInPlay && (a == nil || a.Besides):
		entry.InTime = p.Candidate
		entry.Penalty = w.penaltyOn(p)
	case p.Kind == LateWork && isInPlay && w.Terms.Grading.LatePenalty > 0:
		entry.Penalty = w.Terms.Grading.LatePenalty
	default:
		entry.Spare = p.Kind != Partner
	}
	return entry, s
}

func withNotes(notes, more []string) []string {
	notes = slices.Clone(notes)
	for _, note := range more {
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// penaltyOn returns what a program that was handed in loses. Only rules that have forfeits let late work into the field.
func (w *Week) penaltyOn(p ProgramState) float64 {
	if !p.Late || w.Terms.Deadline.IsZero() {
		return 0
	}
	return w.Terms.Grading.LatePenalty
}

// roleOf puts in the field, until that is closed, each candidate that has not been found to fail.
func (w *Week) roleOf(p ProgramState) gamelog.Role {
	isUnjudged := p.Build != nil && !p.IsJudged()
	hasFailed := !w.Terms.Rules.Policy().Forfeits && (p.Fault != nil || p.Audit.Moved != "")
	switch {
	case p.Kind == Partner:
		return gamelog.Sparring
	case w.IsFinal() && p.inClosedField, !w.IsFinal() && p.Candidate && !isUnjudged && !hasFailed:
		return gamelog.InField
	}
	return gamelog.Outside
}

// markCopies names, in the entry of each program that plays, the others that are the same program.
func (w *Week) markCopies(entries []gamelog.Entry) {
	// Naming them all would make the results grow with the square of a large group's size.
	const maxNamed = 10
	holders := map[string][]string{}
	var compared []int
	for place, p := range w.Programs {
		if p.Shape != "" && !p.Starter && !entries[place].Spare {
			holders[p.Shape] = append(holders[p.Shape], entries[place].Name)
			compared = append(compared, place)
		}
	}
	for shape, names := range holders {
		slices.Sort(names)
		names = slices.Compact(names)
		holders[shape] = names[:min(len(names), maxNamed)]
	}
	for _, place := range compared {
		for _, name := range holders[w.Programs[place].Shape] {
			if name != entries[place].Name {
				entries[place].SameAs = append(entries[place].SameAs, name)
			}
		}
	}
}
