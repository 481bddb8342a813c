package intake

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"battleship/internal/entry/source"
)

// joinLooseFiles adds a student's modules, headers and data in a plain folder to their one main program.
func joinLooseFiles(works []work) (joined []work) {
	studentOf := func(w work) string {
		if s := w.latest(); s.isPlain() && len(w.rows) > 0 && len(s.files) == 1 && s.files[0].Name == s.label && s.files[0].IsCode() {
			return fmt.Sprint(w.rows)
		}
		return ""
	}
	loose := map[string][]source.Item{}
	for _, w := range works {
		if student := studentOf(w); student != "" {
			loose[student] = append(loose[student], w.latest().files...)
		}
	}
	for _, w := range works {
		files := loose[studentOf(w)]
		s := w.latest()
		switch {
		case len(files) < 2 || len(only(files, source.Item.HasMain)) != 1:
			joined = append(joined, w)
		case s.files[0].HasMain():
			s.files = withoutOwnersName(files)
			w.attempts = []submission{s}
			joined = append(joined, w)
		}
	}
	return joined
}

// withoutOwnersName gives files the names that they know each other by, if a student's name was put before those.
func withoutOwnersName(files []source.Item) (renamed []source.Item) {
	text := source.CodeIn(files...)
	if slices.ContainsFunc(files, func(i source.Item) bool { return text.Mentions(i.Name) }) {
		return files
	}
	prefix := commonPrefix(files, func(i source.Item) string { return i.Name }, "_")
	for _, file := range files {
		renamed = append(renamed, file.Named(strings.TrimPrefix(file.Name, prefix)))
	}
	return renamed
}

// joinAttempts makes one work of a student's or a team's dated attempts, such as mail from two
// addresses, and of a student's undated ones that match equally well, such as versions in a plain folder.
func (c course) joinAttempts(works []work, said *remarks) (joined []work) {
	places := map[string]int{}
	for _, w := range slices.SortedStableFunc(slices.Values(works), func(a, b work) int { return a.rank - b.rank }) {
		s := w.latest()
		key := ""
		switch {
		case len(w.rows) == 0:
		case !s.arrival.at.IsZero() || s.arrival.unreadable:
			key = cmp.Or(c.students.team(w.rows[0]), fmt.Sprint(w.rows))
		case s.isPlain() && w.hasProgram():
			key = fmt.Sprint(w.rows, w.rank)
		}
		place, known := places[key]
		if !known && key != "" {
			places[key] = len(joined)
		}
		if !known || !s.isPlain() && !w.isAttemptAt(joined[place]) {
			joined = append(joined, w)
			continue
		}
		into := &joined[place]
		if !s.isPlain() && slices.Equal(w.rows, into.rows) {
			said.note("%s, from %s, also counts as %s's: it matched by %s",
				s.label, cmp.Or(s.senders[0].Identifier(), s.senderName()), c.names(w.rows), w.rule.by)
		}
		into.attempts = slices.Concat(into.attempts, w.attempts)
		into.rows = distinct(slices.Concat(into.rows, w.rows))
		c.sortAttempts(into.attempts)
	}
	return joined
}

// isAttemptAt reports whether a work can replace another of its student's. A student's name in someone else's
// subject line does not. And a course system's two senders are two people, even if the roster has one of that name.
func (w work) isAttemptAt(other work) bool {
	s := w.latest()
	return !w.rule.inTitle && (s.senders[0].unverified || s.system != other.latest().system || !slices.Equal(w.rows, other.rows))
}

// completed returns the last of the attempts, with the files that it needs from the few before it.
func completed(attempts []submission) submission {
	const maxEarlier = 20
	s := attempts[len(attempts)-1]
	earlier := attempts[max(0, len(attempts)-1-maxEarlier) : len(attempts)-1]
	if len(earlier) == 0 || !s.hasProgram() || s.err != nil {
		return s
	}
	s = withEarlierFiles(s, earlier)
	// A main program that was sent again alone gets the modules and headers that it uses.
	for _, other := range slices.Backward(earlier) {
		present := map[string]bool{}
		for _, file := range s.files {
			present[path.Base(file.Name)] = true
		}
		parts := only(other.files, func(i source.Item) bool { return !present[path.Base(i.Name)] && i.IsCode() && !i.HasMain() })
		// One part may need another, so all are taken.
		if len(parts) > 0 && slices.ContainsFunc(parts, source.CodeIn(s.files...).Needs) {
			s.files = slices.Concat(s.files, parts)
			s.notes = append(slices.Clip(s.notes), "the latest attempt lacks files that it uses, so they are taken from "+other.label)
		}
	}
	return s
}

// withEarlierFiles completes an attempt that is only a follow-up, such as a header
// that was forgotten, with the files of the attempts back to the last whole one.
func withEarlierFiles(s submission, earlier []submission) submission {
	isWhole := func(i source.Item) bool { return source.IsArchive(i.Name) || i.HasMain() }
	isNoPart := func(i source.Item) bool { return !i.IsCode() && !isSettings(i) && mayBeProgram(i) || isWhole(i) }
	if slices.ContainsFunc(s.files, isNoPart) {
		return s
	}
	files := slices.Clone(s.files)
	present := map[string]bool{}
	for _, other := range slices.Backward(earlier) {
		for _, file := range files {
			present[file.Name] = true
		}
		files = append(files, only(other.files, func(i source.Item) bool { return !present[i.Name] })...)
		if slices.ContainsFunc(other.files, isWhole) {
			s.files = files
			s.notes = append(slices.Clip(s.notes), "the latest attempt has no main program, so its files are added to those of "+other.label)
			break
		}
	}
	return s
}
