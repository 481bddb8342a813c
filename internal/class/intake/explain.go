package intake

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/draw"
	"battleship/internal/entry/source"
)

// holdWarnings gives the cause of each hold, and the command that settles it.
func (c course) holdWarnings(rulings []ruling) (lines []string) {
	for _, r := range only(rulings, func(r ruling) bool { return r.held != "" && !r.unmatched }) {
		lines = append(lines, fmt.Sprintf("%s is held, and has no grade: %s.", r.entry.Name, r.held))
		if r.undecided || len(r.keptAttempts()) == 0 {
			lines = append(lines, "  To judge a program as this student's: "+c.acceptCommand(r.handle(), "PATH"))
			continue
		}
		for _, kept := range r.keptAttempts() {
			folder := c.keptPath(kept.folder)
			lines = append(lines, fmt.Sprintf("  %s %s saved in %s. Save the program there as a source file, and then run: %s",
				kept.label, cmp.Or(textIf(c.DryRun, "would be"), "is"), folder, c.acceptCommand(r.handle(), folder)))
		}
	}
	return lines
}

func (c course) keptPath(folder string) string {
	return filepath.Join(cmp.Or(c.Out, "OUT"), folder)
}

// handle returns the word by which the instructor can name the entry's student in a command.
func (r ruling) handle() string {
	if len(r.students) > 0 && r.students[0].Identifier() != "" {
		return r.students[0].Identifier()
	}
	return r.entry.Name
}

func (c course) acceptCommand(student string, paths ...string) string {
	words := []string{"battleship", "accept"}
	for _, word := range slices.Concat([]string{cmp.Or(c.Out, "OUT"), student}, paths) {
		words = append(words, draw.ShellWord(word))
	}
	return strings.Join(words, " ") + " --why 'accepted by the instructor'"
}

// explain tells of each guess, and of the work that does not play as its student would expect.
func (c course) explain(rulings []ruling, said *remarks) {
	works := only(rulings, ruling.handedIn)
	for _, r := range works {
		s := r.attempt
		if s.forwarder != "" && len(r.rows) > 0 {
			said.note("%s was forwarded by %s, and is taken for %s's", s.label, s.forwarder, c.names(r.rows))
		}
		if others := c.forwardedClassmates(r); len(others) > 0 {
			said.warn("%s counts as the work of %s, but it holds a message from %s", s.label, r.entry.Name, c.names(others))
		}
		if r.rule.guess && len(r.rows) > 0 {
			said.note("%s is taken for the roster's %s, by %s", s.label, c.names(r.rows), r.rule.by)
		}
		if r.status == onlyLate && r.lateWork != nil {
			said.note("%s handed in only late work. To let it play: %s", r.entry.Name, c.acceptCommand(r.handle()))
		}
		for i, other := range r.attempts {
			mayBeLater := i != r.chosen && other.arrival.at.IsZero() && other.hasProgram()
			if mayBeLater && r.entry.Foul == nil && !slices.EqualFunc(other.files, s.files, isSameFile) {
				said.warn("%s plays, but %s has no time that can be read, and may be later. To judge that instead: %s",
					s.label, other.label, c.acceptCommand(r.handle(), "PATH"))
			}
		}
	}
	c.explainUnmatched(rulings, said)
	timeless := only(works, func(r ruling) bool { return r.attempt.arrival.at.IsZero() && !r.attempt.arrival.unreadable })
	if len(timeless) > 0 && !c.Deadline.IsZero() {
		said.note("the download gives no time for %d of its %d submissions: for those, the course system's own late mark decides, and not the deadline",
			len(timeless), len(works))
	}
}

func isSameFile(a, b source.Item) bool { return a.Size == b.Size && bytes.Equal(a.Start(), b.Start()) }

// explainUnmatched puts the work that has no student beside the students who have no work.
func (c course) explainUnmatched(rulings []ruling, said *remarks) {
	example := ""
	for _, r := range only(rulings, func(r ruling) bool { return r.unmatched }) {
		who := r.attempt.senders[0]
		problem := "is not on the roster"
		switch {
		case r.rival != "":
			problem = fmt.Sprintf("also matches %s, whose work is taken to be %s", c.names(r.mayBe), r.rival)
		case len(r.mayBe) > 0:
			problem = "could be the roster's " + c.describe(distinct(r.mayBe), " or ")
		case who.unknown:
			problem = "has no sender that can be read"
		}
		key := cmp.Or(who.Identifier(), who.number, who.Name)
		label := r.attempt.label
		if !strings.Contains(label, key) {
			label += ", from " + who.Label() + ","
		}
		said.warn("%s %s, and counts for no student", label, problem)
		for _, kept := range r.keptAttempts() {
			said.warn("  To give %s to a student: %s", kept.label, c.acceptCommand("STUDENT", c.keptPath(kept.folder)))
		}
		example = cmp.Or(example, key+" for "+r.attempt.label)
	}
	var absent []int
	for _, r := range only(rulings, func(r ruling) bool { return !r.handedIn() }) {
		absent = append(absent, r.rows...)
	}
	if len(absent) > 0 && len(said.warnings) > 0 {
		said.warn("These students seem absent: %s", c.describe(absent, "; "))
	}
	if example != "" {
		said.warn(`To match such work every week, add a column headed "entry" to the roster, `+
			`and put its ID, address or name in the student's row, such as %s`, example)
	}
}

func (c course) names(places []int) string {
	var all []string
	for _, student := range c.students.at(places) {
		all = append(all, student.Name)
	}
	return strings.Join(all, " & ")
}

func (c course) describe(places []int, separator string) string {
	var all []string
	for _, student := range c.students.at(places) {
		all = append(all, student.Label())
	}
	return strings.Join(all, separator)
}

func shortList(all []string) string {
	const maxShown = 12
	if len(all) > maxShown {
		all = append(slices.Clone(all[:maxShown]), fmt.Sprintf("and %d more", len(all)-maxShown))
	}
	return strings.Join(all, ", ")
}
