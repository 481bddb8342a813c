package standings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
)

// A Matter keeps some students from a grade until the instructor acts.
type Matter struct {
	Caveat
	Remedies []Remedy
}

// A Remedy is a command, and the words that lead up to it. Those explain any word in capitals that must be filled in.
type Remedy struct{ Step, Command string }

// Matters lists what waits for the instructor in the results in a folder. The public table has none.
func (t Table) Matters(dir string) (matters []Matter) {
	for _, caveat := range t.Caveats() {
		if caveat.Waits == "" {
			continue
		}
		matter := Matter{Caveat: caveat}
		for _, entry := range caveat.Entries {
			matter.Remedies = append(matter.Remedies, t.Remedies(t.Rows[t.places[entry]], dir)...)
		}
		matters = append(matters, matter)
	}
	// A command that settles several matters comes once, after the last of them.
	given := map[string]bool{}
	for i := range slices.Backward(matters) {
		matters[i].Remedies = slices.DeleteFunc(matters[i].Remedies, func(remedy Remedy) bool {
			isRepeat := given[remedy.Command]
			given[remedy.Command] = true
			return isRepeat
		})
	}
	return matters
}

// Remedies returns the ways to give a row the grade that it waits for. A shard has none until it is merged.
func (t Table) Remedies(r Row, dir string) []Remedy {
	nobody := "battleship accept " + draw.ShellWord(dir) + " --nobody"
	switch status := r.Waiting(); {
	case status == "" || t.cross.lineup.Shard != gamelog.Shard{}:
		return nil
	case status == NotJudged:
		return []Remedy{{"Once this machine can judge it, run", "battleship tournament --resume --out " + draw.ShellWord(dir)}}
	case r.entry.MayBeAbsent:
		return []Remedy{{"Accept any of that work that is a student's. Then, to give the absent 0, run", nobody}}
	case r.entry.Unmatched:
		accept := acceptance(r.entry, dir, cmp.Or(r.entry.Suggested, "STUDENT"))
		whose := "Make sure of that"
		if r.entry.Suggested == "" {
			whose = "If it is a student's, put their ID for STUDENT"
		}
		accept.Step = strings.TrimSpace(r.entry.Clues + " " + whose + ". " + accept.Step)
		remedies := []Remedy{accept}
		for _, folder := range r.entry.AlsoHeldIn {
			remedies = append(remedies, Remedy{"More came from that sender. If this is a student's, put their ID for STUDENT, and run", AcceptCommand(dir, "STUDENT", filepath.Join(dir, folder))})
		}
		return append(remedies, Remedy{"If the work that still matches nobody is no student's, run", nobody})
	}
	student := r.Students[0]
	return []Remedy{acceptance(r.entry, dir, cmp.Or(student.Identifier(), student.Name))}
}

func acceptance(e *gamelog.Entry, dir, student string) Remedy {
	step, work := e.Step, filepath.Join(dir, e.HeldIn)
	switch {
	case step != "":
	case e.HeldIn == "":
		step = "Use battleship grade to set a grade or excuse the week, or get a program. " + gamelog.WithPath
	case e.State == gamelog.Plays:
		step = "To accept it, run"
	default: // an earlier release stored no step
		step = "Once FOLDER holds the program as source files, run"
	}
	text := strings.ReplaceAll(string(step), "FOLDER", work)
	if strings.HasSuffix(text, string(gamelog.WithPath)) {
		work = "PATH"
	}
	return Remedy{text, AcceptCommand(dir, student, work)}
}

// AcceptCommand returns battleship accept with some arguments, and a reason.
func AcceptCommand(args ...string) string {
	words := []string{"battleship", "accept"}
	for _, arg := range args {
		words = append(words, draw.ShellWord(arg))
	}
	return strings.Join(words, " ") + ` --why "accepted by the instructor"`
}

// Lines returns the matter for a terminal.
func (m Matter) Lines() []string {
	lines := []string{m.Text}
	for _, remedy := range m.Remedies {
		lines = append(lines, "  "+remedy.Step+": "+remedy.Command)
	}
	return lines
}

// Waiting names the rows whose grades wait for the instructor.
func (t Table) Waiting() string {
	var names []string
	for _, row := range t.WithShortNames().Rows {
		if row.Waiting() != "" {
			names = append(names, row.Entry)
		}
	}
	if names == nil {
		return ""
	}
	return listed(names)
}
