package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

// explain tells of work that does not play as its sender would expect. A run names those who wait at its end, so only a dry run does so here.
func (c course) explain(rulings []ruling, said *remarks) {
	for _, r := range rulings {
		c.explainSharing(r, said)
		switch {
		case r.absent != "" && r.lateWork != nil:
			c.explainLateness(r, said)
		case c.DryRun && r.unmatched:
			said.warn("%s matches no one student. %s", r.entry.Name, c.cluesTo(r))
		case c.DryRun && r.held.holds():
			said.warn("%s would be held, with no grade: %s", r.entry.Name, draw.Stopped(r.held.why))
		}
	}
	if !slices.ContainsFunc(rulings, ruling.isStray) {
		return
	}
	if absent := absentRows(rulings); len(absent) > 0 && c.DryRun {
		said.warn("These students seem absent, but would have no grade while that work may be theirs: %s", c.describe(absent, "; "))
	}
	said.warn(`To match a stranger's or a partner's work every week, add a column to the roster: "entry" for the work's ID, address or name, or "team" for partners.`)
}

func (c course) explainLateness(r ruling, said *remarks) {
	what := r.entry.Name + " handed in only late work."
	if system := r.attempt.system; system != roster.Email {
		what = fmt.Sprintf("The work of %s is late. A download may have only the latest attempt, so look in %s for one that was in time.", r.entry.Name, systemName(system))
	}
	said.note("%s To let the late work play: %s", what, standings.AcceptCommand(cmp.Or(c.Out, "OUT"), r.handle()))
}

func systemName(system roster.System) string { return strings.TrimSuffix(string(system), " worksheet") }

func (c course) explainSharing(r ruling, said *remarks) {
	for _, who := range r.strangers() {
		said.warn("%s counts for %s, but also bears the name %s, which may be a partner's or a group's", r.attempt.label, c.names(r.rows), who.Name)
	}
	if len(r.alsoNames) > 0 {
		said.warn("%s counts for %s, but also names %s", r.attempt.label, c.names(r.rows), c.describe(r.alsoNames, " and "))
	}
}

// cluesTo says where unmatched work came from, and whose it may be.
func (c course) cluesTo(r ruling) string {
	if !r.unmatched {
		return ""
	}
	who := r.attempt.senders[0]
	from := textIf(!strings.Contains(r.attempt.label, cmp.Or(who.Identifier(), who.Name)), ", from "+who.Label())
	guesses := textIf(len(who.guesses) > 0, ", and may be the work of "+c.describe(who.guesses, " or "))
	return "It came as " + r.attempt.label + from + guesses + "."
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
	return draw.List(all)
}
