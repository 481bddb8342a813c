package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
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
	// team is equal for partners, and empty for a student who has none.
	team string
	// folder names the entry's folder among the sources or the held work.
	folder string
	// accepted is the instructor's reason, if the entry is one that they accepted.
	accepted string
	// undecided is set for an absent student whose work may be among the unmatched.
	undecided bool
	// held and absent are the reason, if the entry has no games.
	held, absent string
}

func (r ruling) handedIn() bool { return len(r.attempts) > 0 }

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
			rulings[i].team = c.students.team(r.rows[0])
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
	taken := map[string]bool{}
	for i, r := range rulings {
		rulings[i].folder = freeName(folderName(r.entry.Name), taken)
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
	doubtful := map[int]bool{}
	mayBeAnyones := false
	for _, r := range only(rulings, func(r ruling) bool { return r.unmatched }) {
		// An archive that cannot be opened may be the download of a whole section.
		isClosed := r.status == unplayable && len(r.entry.Files()) == 0 && source.IsArchive(r.attempt.label)
		mayBeAnyones = mayBeAnyones || (r.attempt.senders[0].unknown || isClosed) && !c.Version2
		for _, place := range r.mayBe {
			doubtful[place] = true
		}
	}
	for _, r := range rulings {
		for _, place := range c.forwardedClassmates(r) {
			doubtful[place] = true
		}
	}
	rulings = slices.Clone(rulings)
	for i := range rulings {
		r := &rulings[i]
		if r.status == plays || r.status == playsLate {
			continue
		}
		if doubt := c.worksheetDoubt(*r); doubt != "" {
			r.status = unplayable
			r.reason = doubt
		}
		isAbsent := r.status == noProgram || r.status == onlyLate
		if isAbsent && len(r.rows) > 0 && (mayBeAnyones || doubtful[r.rows[0]]) && (!r.handedIn() || !c.Version2) {
			r.undecided = true
			r.reason = "work was handed in that may be this student's or another's"
		}
		r.entry.Foul = &referee.Foul{Fault: referee.NoShow, Reason: r.reason}
		switch {
		case c.Version2:
		case isAbsent && !r.undecided:
			r.absent = r.reason
		default:
			r.held = r.reason
		}
	}
	return rulings
}

// forwardedClassmates returns the other students whose messages are a part of a student's work.
func (c course) forwardedClassmates(r ruling) (places []int) {
	for _, address := range r.attempt.firstSenders {
		places = append(places, c.students.byKey[roster.Key(address)]...)
	}
	return only(distinct(places), func(place int) bool { return !slices.Contains(r.rows, place) && !c.Version2 })
}

// worksheetDoubt returns what a grading worksheet says against a 0 for a student who has no program, or "".
func (c course) worksheetDoubt(r ruling) string {
	if r.status != noProgram || len(r.rows) == 0 || c.Version2 {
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

// record returns what the log keeps about the entry.
func (r ruling) record() gamelog.Entry {
	s := r.attempt
	record := gamelog.Entry{
		Name: r.entry.Name, Fingerprint: r.entry.Fingerprint(), Students: r.students, Notes: r.notes,
		Absent: r.absent, Held: r.held, Accepted: r.accepted, Unmatched: r.unmatched, Undecided: r.undecided,
		Submitted: s.arrival.at, Late: r.late,
	}
	if r.rule.guess && len(r.rows) > 0 && r.accepted == "" {
		record.Notes = append(slices.Clip(r.notes), fmt.Sprintf("%s was matched by %s", s.label, r.rule.by))
	}
	if !r.undecided && slices.ContainsFunc(r.keptAttempts(), func(kept keptAttempt) bool { return kept.folder == r.folder }) {
		record.HeldIn = results.HeldFolder + "/" + r.folder
	}
	if !s.isPlain() {
		record.Origin = gamelog.Origin{System: s.system, Item: s.label}
	}
	if !s.isPlain() && s.senders[0].unverified {
		// Feedback may go back to the address only if that is surely the student's own.
		record.Origin.Item = ""
		isFromElsewhere := func(other submission) bool { return !strings.EqualFold(other.senders[0].Email, s.senders[0].Email) }
		if len(r.students) == 1 && !r.rule.inTitle && !slices.ContainsFunc(r.attempts, isFromElsewhere) {
			record.Origin.Item = s.senders[0].Email
		}
	}
	return record
}
