package intake

import (
	"fmt"
	"path"
	"slices"

	"battleship/internal/entry/source"
)

func (r *reader) isLate(s submission) bool {
	if r.Deadline.IsZero() || s.at.IsZero() {
		return s.marked
	}
	return s.at.After(r.Deadline)
}

// chooseAttempt picks the last attempt with a program that is in time, or says why none plays.
func (r *reader) chooseAttempt(w *work) {
	inTime := func(s submission) bool { return r.Deadline.IsZero() || !r.isLate(s) }
	for _, wanted := range []func(submission) bool{
		func(s submission) bool { return s.hasProgram() && inTime(s) },
		submission.hasProgram,
		func(s submission) bool { return looksLikeCode(s.text) },
		func(s submission) bool { return len(s.files) > 0 },
	} {
		if at := lastIndex(w.attempts, wanted); at >= 0 {
			w.chosen = at
			break
		}
	}
	w.addEarlierFiles()
	w.addMissingParts()
	s := w.attempt()
	w.late, w.notes = r.isLate(*s), append(w.notes, s.notes...)
	for _, later := range w.attempts[w.chosen+1:] {
		if later.hasProgram() {
			w.notes = append(w.notes, "the attempt of "+timeText(later.at)+" came after the deadline, so an earlier one plays")
		} else if s.hasProgram() && looksLikeCode(later.text) {
			w.notes = append(w.notes, "the code pasted in on "+timeText(later.at)+" is not a file, so an earlier attempt plays")
		}
	}
	switch {
	case s.isPlain():
	case !s.hasProgram() && looksLikeCode(s.text) && s.from == fromMail:
		w.noShow = "the program was pasted into the email's body: send it as an attachment"
	case !s.hasProgram() && looksLikeCode(s.text):
		w.noShow = "the program was pasted into the text box: upload it as a file"
	case len(s.files) == 0 && s.err == nil:
		w.noShow = "no file was attached, only text or a link: hand in the source code as a file"
	case !s.hasProgram():
		w.noShow = fmt.Sprintf("%s is not a program, and nothing else is: hand in the source code", s.files[0].name)
	case inTime(*s) || r.LateWorkPlays:
	case s.at.IsZero():
		w.noShow = "it is late, by " + s.from + "'s own mark, and late work does not compete"
	default:
		w.noShow = fmt.Sprintf("it is late: it came at %s, after the deadline of %s, and late work does not compete",
			timeText(s.at.In(r.Deadline.Location())), timeText(r.Deadline))
	}
}

// addEarlierFiles completes an attempt that is only a follow-up, such as a header
// that was forgotten, with the files of the attempts back to the last whole one.
func (w *work) addEarlierFiles() {
	isWhole := func(s submission) bool {
		return slices.ContainsFunc(s.files, func(i item) bool { return source.IsArchive(i.name) || hasMain(i) })
	}
	isPart := func(i item) bool {
		return isSource(i.name) || source.IsHeader(i.name) || i.name == entrySettingsFile || !mayBeProgram(i)
	}
	s := w.attempt()
	if w.chosen == 0 || !s.hasProgram() || s.err != nil || slices.ContainsFunc(s.files, func(i item) bool { return !isPart(i) }) || isWhole(*s) {
		return
	}
	whole := lastIndex(w.attempts[:w.chosen], isWhole)
	if whole < 0 {
		return
	}
	present := map[string]bool{}
	var files []item
	for _, attempt := range slices.Backward(w.attempts[whole : w.chosen+1]) {
		for _, file := range attempt.files {
			if !present[file.name] {
				present[file.name], files = true, append(files, file)
			}
		}
	}
	s.files = files
	w.notes = append(w.notes, "the latest attempt has no main program, so its files are added to those of "+w.attempts[whole].label)
}

// addMissingParts gives a main program that was sent again alone the modules and headers that it needs, from earlier attempts.
func (w *work) addMissingParts() {
	s := w.attempt()
	for _, earlier := range slices.Backward(w.attempts[:w.chosen]) {
		present := map[string]bool{}
		for _, file := range s.files {
			present[path.Base(file.name)] = true
		}
		parts := slices.DeleteFunc(slices.Clone(earlier.files), func(i item) bool {
			return present[path.Base(i.name)] || !isSource(i.name) && !source.IsHeader(i.name) || hasMain(i)
		})
		// One part may need another, so all are taken.
		if slices.ContainsFunc(parts, newCodeText(s.files).needs) {
			s.files = slices.Concat(s.files, parts)
			w.notes = append(w.notes, "the latest attempt lacks files that it uses, so they are taken from "+earlier.label)
		}
	}
}

// otherMessages returns the sender's messages with a program, apart from the one that plays.
func (w *work) otherMessages() (labels []string) {
	for i, s := range w.attempts {
		if i != w.chosen && s.from == fromMail && s.hasProgram() {
			labels = append(labels, s.label)
		}
	}
	return labels
}

func lastIndex[T any](all []T, wanted func(T) bool) int {
	for i, one := range slices.Backward(all) {
		if wanted(one) {
			return i
		}
	}
	return -1
}
