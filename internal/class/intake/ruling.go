package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/internal/names"
	"battleship/referee"
)

// A ruling is what becomes of a work, of an absent student or of a guest. It gives one entry.
type ruling struct {
	work
	verdict
	chosen    int // among the attempts
	notes     []string
	students  []roster.Student
	unmatched bool
	guest     bool
	// folder names the entry's folder among the held work or the other attempts.
	folder string
	// lateWork is a later attempt that can be played, but that the deadline keeps out.
	lateWork *verdict
	// undecided is set for an absent student whose work may be another's. If it is among the unmatched, doubts has their places.
	undecided bool
	doubts    []int
	// held and absent are the reason, if the entry has no games.
	held, absent string
}

func (r ruling) handedIn() bool { return len(r.attempts) > 0 }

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
			v := verdict{status: noProgram, reason: "it is on the roster, and nothing was handed in under that name"}
			v.entry = unread(names.Clean(name))
			absent = append(absent, ruling{work: work{match: match{rows: []int{place}}}, verdict: v})
		}
	}
	return absent
}

// named adds the guests, and gives each ruling its students and each entry a name of its own.
func (c course) named(rulings []ruling, said *remarks) []ruling {
	works := only(rulings, ruling.handedIn)
	slices.SortStableFunc(works, func(a, b ruling) int { return strings.Compare(a.attempt.label, b.attempt.label) })
	rulings = append(works, rulings[len(works):]...)
	sendersAreStudents := c.Roster == "" && slices.ContainsFunc(rulings, func(r ruling) bool { return !r.attempt.isPlain() })
	makeDistinct(rulings, said, func(r ruling) bool { return r.handedIn() && r.attempt.isPlain() })
	holders := map[string]int{}
	for i, r := range rulings {
		rulings[i].students = c.students.at(r.rows)
		for _, who := range r.attempt.senders {
			if sendersAreStudents {
				who.OtherID = who.lastingID
				rulings[i].students = append(rulings[i].students, who.Student)
			}
		}
		rulings[i].entry.Name = c.entryName(r)
		holders[names.Key(rulings[i].entry.Name)]++
	}
	for i, r := range rulings {
		identifier := ""
		if len(r.rows) > 0 {
			identifier = r.students[0].Identifier()
		} else if !r.attempt.isPlain() {
			identifier = cmp.Or(r.attempt.senders[0].Identifier(), r.attempt.senders[0].number, "unmatched")
		}
		if holders[names.Key(r.entry.Name)] > 1 && identifier != "" {
			rulings[i].entry.Name += " (" + names.Clean(identifier) + ")"
		}
	}
	for _, guest := range c.Guests {
		rulings = append(rulings, ruling{guest: true, verdict: verdict{status: plays, entry: guest}})
	}
	makeDistinct(rulings, said, func(ruling) bool { return true })
	taken := record.NameSet{}
	for i, r := range rulings {
		rulings[i].folder = taken.Take(record.FolderName(r.entry.Name))
	}
	return rulings
}

// makeDistinct renames those of the wanted entries that share a name.
func makeDistinct(rulings []ruling, said *remarks, wanted func(ruling) bool) {
	var (
		places  []int
		entries []entry.Entry
	)
	for i, r := range rulings {
		if wanted(r) {
			places = append(places, i)
			entries = append(entries, r.entry)
		}
	}
	said.notes = append(said.notes, entry.Distinct(entries)...)
	for n, i := range places {
		rulings[i].entry = entries[n]
	}
}

// entryName returns the students' name. An entry from a plain folder keeps its own spelling of that.
func (c course) entryName(r ruling) string {
	s := r.attempt
	e := r.entry
	switch {
	case !r.handedIn(), len(r.rows) == 0 && s.isPlain():
		return e.Name
	case len(r.rows) == 0:
		return names.Clean(s.senderName())
	}
	name := c.names(r.rows)
	row := c.roster.Rows[r.rows[0]]
	switch {
	case s.isPlain() && row.Entry != "" && c.roster.System == roster.Plain:
		name = row.Entry
	case len(r.rows) > 1 && (!s.isPlain() || names.Match(cmp.Or(row.Team, row.Group), s.senderName())):
		name = cmp.Or(row.Team, name)
	}
	if s.isPlain() && (names.Match(name, e.Name) || names.Match(name, s.senderName()) && e.Name != e.ChosenName()) {
		return e.Name
	}
	return names.Clean(name)
}

// withHolds marks each entry that does not play as held or absent, and gives it the foul that says why.
func (c course) withHolds(rulings []ruling) []ruling {
	var mayBeAnyones []int
	doubts := map[int][]int{}
	forwarded := map[int]bool{}
	for i, r := range rulings {
		for _, place := range c.forwardedClassmates(r) {
			forwarded[place] = true
		}
		if !r.unmatched {
			continue
		}
		// An archive that cannot be opened may be the download of a whole section.
		isClosed := r.status == unplayable && len(r.entry.Files()) == 0 && source.IsArchive(r.attempt.label)
		if r.attempt.senders[0].unknown || isClosed {
			mayBeAnyones = append(mayBeAnyones, i)
		}
		for _, place := range r.mayBe {
			doubts[place] = append(doubts[place], i)
		}
	}
	rulings = slices.Clone(rulings)
	for i := range rulings {
		r := &rulings[i]
		if r.status == plays {
			continue
		}
		if doubt := c.worksheetDoubt(*r); doubt != "" {
			r.status = unplayable
			r.reason = doubt
		}
		if r.status == noProgram || r.status == onlyLate {
			r.absent = r.reason
		} else {
			r.held = r.reason
		}
		if r.absent != "" && len(r.rows) > 0 {
			r.doubts = distinct(slices.Concat(mayBeAnyones, doubts[r.rows[0]]))
			r.undecided = len(r.doubts) > 0 || forwarded[r.rows[0]]
			if forwarded[r.rows[0]] {
				r.doubts = nil // giving the unmatched work to others would not settle that
			}
		}
		if r.undecided {
			r.held = "work was handed in that may be this student's or another's"
		}
		r.entry.Foul = &referee.Foul{Fault: referee.NoShow, Reason: cmp.Or(r.held, r.absent)}
	}
	return rulings
}

// forwardedClassmates returns the other students whose messages are a part of a student's work.
func (c course) forwardedClassmates(r ruling) (places []int) {
	for _, address := range r.attempt.firstSenders {
		places = append(places, c.students.byKey[roster.Key(address)]...)
	}
	return only(distinct(places), func(place int) bool { return !slices.Contains(r.rows, place) })
}

// worksheetDoubt returns what a grading worksheet says against a 0 for a student who has no program, or "".
func (c course) worksheetDoubt(r ruling) string {
	if r.status != noProgram || len(r.rows) == 0 {
		return ""
	}
	row := c.roster.Rows[r.rows[0]]
	extension := c.arrivalIn(row).extension
	switch {
	case extension != nil && extension.unreadable:
		return "no program has come yet, and the date of the student's extension cannot be read"
	case extension != nil && extension.at.After(time.Now()):
		return "no program has come yet, and the student has an extension until " + timeInWords(extension.at)
	case !r.handedIn() && strings.HasPrefix(c.roster.Cell(row, "Status"), "Submitted"):
		return "the worksheet says that work was submitted, but the download has none"
	}
	return ""
}

func (r ruling) matchNotes() []string {
	if !r.rule.guess || len(r.rows) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s was matched by %s", r.attempt.label, r.rule.by)}
}

// record returns what the week keeps about the entry. Its students get the keys after lastKey.
func (r ruling) record(lastKey gamelog.Key) record.Submission {
	s := record.Submission{
		Name: r.entry.Name, Enrolled: len(r.students) > 0, Visitor: r.guest, Unmatched: r.unmatched,
		Absent: r.absent, Held: r.held, Doubts: r.doubts, Origin: r.origin(), Submitted: r.attempt.arrival.at, Late: r.late,
		Notes: slices.Concat(r.notes, r.matchNotes()),
	}
	students := r.students
	if !s.Enrolled {
		students = []roster.Student{{Name: r.entry.Name}}
	}
	for i, student := range students {
		s.Students = append(s.Students, record.Student{Key: lastKey + gamelog.Key(i+1), Student: student})
	}
	if r.waits() && !r.undecided {
		for _, kept := range r.keptAttempts() {
			s.Kept = append(s.Kept, kept.folder)
		}
	}
	return s
}

func (r ruling) origin() gamelog.Origin {
	s := r.attempt
	if s.isPlain() {
		return gamelog.Origin{}
	}
	if !s.senders[0].unverified {
		return gamelog.Origin{System: s.system, Item: s.label}
	}
	// Feedback may go back to the address only if that is surely the student's own.
	isFromElsewhere := func(other submission) bool { return !strings.EqualFold(other.senders[0].Email, s.senders[0].Email) }
	if len(r.students) != 1 || r.rule.inTitle || slices.ContainsFunc(r.attempts, isFromElsewhere) {
		return gamelog.Origin{System: s.system}
	}
	return gamelog.Origin{System: s.system, Item: s.senders[0].Email}
}
