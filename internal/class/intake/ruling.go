package intake

import (
	"cmp"
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// A ruling is what becomes of a work, of an absent student or of a guest. It gives one entry.
type ruling struct {
	work
	// opened is the attempt that counts.
	opened
	// held or absent says why it does not play.
	held   hold
	absent string
	late   bool
	// shared is set if some of the work may be that of a student whom the roster does not tie to it.
	shared bool
	// alsoNames has the absent students whom a student's work names.
	alsoNames []int
	// lateWork is a later attempt that can be played, but that the deadline keeps out.
	lateWork  *opened
	students  []roster.Student
	unmatched bool
	guest     bool
	// folder names the entry's folder among the held work or the other attempts.
	folder string
}

func (r ruling) plays() bool { return !r.held.holds() && r.absent == "" }

// size returns the bytes that the ruling keeps in memory.
func (r ruling) size() (bytes int) {
	files := r.entry.Files()
	if r.lateWork != nil {
		files = slices.Concat(files, r.lateWork.entry.Files())
	}
	for _, file := range files {
		bytes += len(file.Data)
	}
	return bytes
}

// rule decides whether a work plays, waits or is late. An error is the whole download's.
func (c course) rule(w work) (r ruling, err error) {
	r = ruling{work: w, unmatched: c.Roster != "" && len(w.rows) == 0}
	senderDoubt := c.doubtOfSender(w)
	r.shared = senderDoubt != "" || len(r.strangers()) > 0
	inTime := only(w.attempts, func(s submission) bool { return !c.isKeptOut(s) })
	if r.opened, err = c.latestOf(w.attempts); err != nil {
		return r, err
	}
	latest := r.opened
	if len(inTime) > 0 && len(inTime) < len(w.attempts) {
		r.opened, err = c.latestOf(inTime)
	}
	var timeDoubt string
	r.late, timeDoubt = r.attempt.arrival.against(c.Deadline)
	if len(inTime) == 0 {
		r.absent = c.whyLate(r.attempt)
	} else {
		// What cannot be played must be mended, whoever sent it and whenever.
		r.held = cmp.Or(r.problem, holdIf(senderDoubt, choose(r.attempt)), holdIf(timeDoubt, ifInTime))
		r.held.why = cmp.Or(senderDoubt, r.held.why)
	}
	isNew := !r.plays() || latest.entry.Fingerprint() != r.entry.Fingerprint()
	if c.isKeptOut(latest.attempt) && !latest.problem.holds() && isNew && !r.unmatched && senderDoubt == "" {
		r.lateWork = &latest
	}
	return r, err
}

func (c course) isKeptOut(s submission) bool {
	late, _ := s.arrival.against(c.Deadline)
	return late && !c.Deadline.IsZero()
}

func (c course) whyLate(s submission) string {
	why := "it is late, by the course system's own mark"
	if a := s.arrival; !a.at.IsZero() {
		deadline := a.due(c.Deadline)
		why = fmt.Sprintf("it is late: it came at %s, after the deadline of %s", timeText(a.at.In(deadline.Location())), timeText(deadline))
	}
	return why + ", and late work does not compete"
}

// doubtOfSender says so if two accounts of one system bear a student's name, since one may be somebody else's.
func (c course) doubtOfSender(w work) string {
	first := map[string]sender{}
	for _, who := range w.senders() {
		key := fmt.Sprint(who.System, who.rows)
		if other, seen := first[key]; seen && len(who.rows) > 0 && who.System != roster.Plain {
			return fmt.Sprintf("work in the name of %s came from both %s and %s",
				c.names(who.rows), cmp.Or(other.Identifier(), other.number), cmp.Or(who.Identifier(), who.number))
		}
		first[key] = who
	}
	return ""
}

// absences returns a ruling for each student who has no work.
func (c course) absences(rulings []ruling) (absent []ruling) {
	present := map[int]bool{}
	for _, r := range rulings {
		for _, place := range r.rows {
			present[place] = true
		}
	}
	byEntry := map[string]int{}
	for place, row := range c.roster.Rows {
		name := row.Student.Name
		if c.roster.System == roster.Plain && row.Entry != "" {
			name = row.Entry
		}
		partner, hasPartner := byEntry[names.Key(name)]
		switch {
		case present[place]:
		case hasPartner && name == row.Entry:
			absent[partner].rows = append(absent[partner].rows, place)
		default:
			byEntry[names.Key(row.Entry)] = len(absent)
			r := ruling{work: work{rows: []int{place}}, held: holdIf(c.worksheetDoubt(row), askFor)}
			r.entry.Name = names.Clean(name)
			if !r.held.holds() {
				r.absent = "it is on the roster, and nothing was handed in under that name"
			}
			absent = append(absent, r)
		}
	}
	return absent
}

func absentRows(rulings []ruling) (rows []int) {
	for _, r := range only(rulings, func(r ruling) bool { return r.absent != "" }) {
		rows = append(rows, r.rows...)
	}
	return rows
}

// markShared marks a student's work that names an absent student, and unmatched work that names several students.
func (c course) markShared(rulings []ruling) {
	absent := absentRows(rulings)
	for i, r := range rulings {
		var mentions [][]int
		for _, s := range r.attempts {
			mentions = append(mentions, c.students.mentions(s)...)
		}
		if r.unmatched {
			rulings[i].shared = slices.ContainsFunc(mentions, func(rows []int) bool { return len(both(rows, c.students.withPartners(mentions[0]))) == 0 })
			continue
		}
		others := only(mentions, func(rows []int) bool { return len(both(rows, r.rows)) == 0 })
		if len(others) > 0 {
			rulings[i].alsoNames = both(distinct(slices.Concat(others...)), absent)
			rulings[i].shared = r.shared || len(rulings[i].alsoNames) > 0
		}
	}
}

// strangers returns the senders of a student's work who are not on the roster, or who may be a group.
func (r ruling) strangers() []sender {
	return only(r.senders(), func(who sender) bool { return len(r.rows) > 0 && (len(who.rows) == 0 || who.mayBeGroup) })
}

// isStray reports whether the work may be that of a student who seems absent.
func (r ruling) isStray() bool { return r.unmatched || r.shared }

func (r ruling) notes() []string {
	notes := slices.Clone(r.attempt.notes)
	for _, s := range r.attempts {
		if r.plays() && r.attempt.arrival.isBefore(s.arrival) {
			notes = append(notes, s.label+" came later, but is late or holds no program")
		}
	}
	return notes
}

// record returns what the week keeps about the entry. Its students get the keys after lastKey.
func (c course) record(r ruling, lastKey gamelog.Key) record.Submission {
	s := record.Submission{
		Name: r.entry.Name, Enrolled: len(r.students) > 0, Visitor: r.guest, Unmatched: r.unmatched, Shared: r.shared,
		Absent: r.absent, Held: r.held.why, Step: r.step(), Origin: r.origin(), Submitted: r.attempt.arrival.at, Late: r.late, Notes: r.notes(),
		Suggested: c.suggestionFor(r), Clues: c.cluesTo(r),
	}
	students := r.students
	if !s.Enrolled {
		students = []roster.Student{{Name: r.entry.Name}}
	}
	for i, student := range students {
		s.Students = append(s.Students, record.Student{Key: lastKey + gamelog.Key(i+1), Student: student})
	}
	if r.waits() {
		for _, kept := range r.keptAttempts() {
			s.Kept = append(s.Kept, kept.folder)
		}
	}
	return s
}

func (r ruling) origin() gamelog.Origin {
	s := r.attempt
	origin := gamelog.Origin{System: s.system}
	switch {
	case s.isPlain() || s.noReturn:
	case s.system != roster.Email:
		origin.Item = s.label
		origin.Group = slices.ContainsFunc(r.attempts, s.sharesAnUploadWith)
	case len(r.students) == 1 && len(r.senders()) == 1: // only then is the address surely the student's own
		origin.Item = s.senders[0].Email
	}
	return origin
}
