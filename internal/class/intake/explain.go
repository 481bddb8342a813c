package intake

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/draw"
)

// explain tells of each student who waits, and of all other work that does not play as its sender would expect.
func (c course) explain(rulings []ruling, said *remarks) {
	for _, r := range rulings {
		if r.held != "" && !r.unmatched {
			c.explainHold(r, said)
		}
		if r.absent != "" && r.lateWork != nil {
			c.explainLateness(r, said)
		}
	}
	strays := only(rulings, ruling.isStray)
	for _, r := range strays {
		c.explainStray(r, said)
	}
	if len(strays) == 0 {
		return
	}
	if absent := absentRows(rulings); len(absent) > 0 {
		said.warn("These students seem absent, but have no grade while that work may be theirs: %s", c.describe(absent, "; "))
		said.warn("  To say that the rest of it is nobody's: battleship accept %s --nobody", draw.ShellWord(cmp.Or(c.Out, "OUT")))
	}
	said.warn(`To match such work every week, add a column to the roster: "entry" for the work's ID, address or name, or "team" for partners.`)
}

func (c course) explainHold(r ruling, said *remarks) {
	said.warn("%s is held, and has no grade: %s.", r.entry.Name, r.held)
	attempts := r.keptAttempts()
	if len(attempts) == 0 {
		said.warn("  To judge a program as this student's: %s", c.acceptCommand(r.handle(), "PATH"))
	}
	for _, kept := range attempts {
		folder := c.keptPath(kept.folder)
		said.warn("  %s %s saved in %s. Once the program is there as source files, run: %s",
			kept.label, cmp.Or(textIf(c.DryRun, "would be"), "is"), folder, c.acceptCommand(r.handle(), folder))
	}
}

func (c course) explainLateness(r ruling, said *remarks) {
	what := r.entry.Name + " handed in only late work."
	if system := r.attempt.system; system != roster.Email {
		what = fmt.Sprintf("The work of %s is late. A download may have only the latest attempt, so look in %s for one that was in time.", r.entry.Name, systemName(system))
	}
	said.note("%s To let the late work play: %s", what, c.acceptCommand(r.handle()))
}

func systemName(system roster.System) string { return strings.TrimSuffix(string(system), " worksheet") }

func (c course) explainStray(r ruling, said *remarks) {
	for _, who := range r.strangers() {
		said.warn("%s counts for %s, but also bears the name %s, which may be a partner's or a group's", r.attempt.label, c.names(r.rows), who.Name)
	}
	if len(r.alsoNames) > 0 {
		said.warn("%s counts for %s, but also names %s", r.attempt.label, c.names(r.rows), c.describe(r.alsoNames, " and "))
	}
	if !r.unmatched {
		return
	}
	who := r.attempt.senders[0]
	from := textIf(!strings.Contains(r.attempt.label, cmp.Or(who.Identifier(), who.Name)), ", from "+who.Label()+",")
	said.warn("%s%s matches no one student.%s", r.attempt.label, from, textIf(len(who.guesses) > 0, " It may be the work of "+c.describe(who.guesses, " or ")+"."))
	for _, kept := range r.keptAttempts() {
		said.warn("  If %s is a student's: %s", kept.label, c.acceptCommand(cmp.Or(c.suggestionFor(r), "STUDENT"), c.keptPath(kept.folder)))
	}
}

// suggestionFor names, as a command would, the one student or team at whom unmatched work points. Otherwise it returns "".
func (c course) suggestionFor(r ruling) string {
	if !r.unmatched {
		return ""
	}
	guesses := r.attempt.senders[0].guesses
	if !c.students.isOneTeam(guesses) {
		return ""
	}
	return handleOf(c.roster.Rows[guesses[0]].Student)
}

// handle returns the word by which the instructor can name the entry's student in a command.
func (r ruling) handle() string {
	if len(r.students) == 0 {
		return r.entry.Name
	}
	return handleOf(r.students[0])
}

func handleOf(student roster.Student) string { return cmp.Or(student.Identifier(), student.Name) }

func (c course) keptPath(folder string) string {
	return filepath.Join(cmp.Or(c.Out, "OUT"), folder)
}

func (c course) acceptCommand(student string, paths ...string) string {
	words := []string{"battleship", "accept"}
	for _, word := range slices.Concat([]string{cmp.Or(c.Out, "OUT"), student}, paths) {
		words = append(words, draw.ShellWord(word))
	}
	return strings.Join(words, " ") + ` --why "accepted by the instructor"`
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
