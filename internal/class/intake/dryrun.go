package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/copies"
	"battleship/internal/class/record"
	"battleship/internal/draw"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// DryRun says who was matched to which files and why, and which file is the program.
func (c *Class) DryRun() string {
	var out strings.Builder
	for _, lines := range [][]string{c.Warnings, c.Notes} {
		for _, line := range lines {
			fmt.Fprintln(&out, draw.Safe(line))
		}
		if len(lines) > 0 {
			fmt.Fprintln(&out)
		}
	}
	originals := c.originals()
	hasStrays := slices.ContainsFunc(c.rulings, ruling.isStray)
	for i, r := range c.rulings {
		fmt.Fprintln(&out, draw.Safe(r.entry.Name))
		r.describe(c.Records[i], originals[i], hasStrays, func(title string, texts ...string) {
			for _, text := range only(texts, func(text string) bool { return text != "" }) {
				fmt.Fprintf(&out, "  %-10s %s\n", title, draw.Safe(text))
			}
		})
	}
	playing := only(c.rulings, func(r ruling) bool { return r.plays() && r.entry.Foul == nil })
	fmt.Fprintf(&out, "\nEntries: %d, of which %d have a program to build. Nothing was played or written.\n", len(c.Records), len(playing))
	return out.String()
}

// originals says, by the place of each entry whose program is no original, what it is the same as.
func (c *Class) originals() map[int]string {
	playing := only(c.Programs, func(p Program) bool { return p.Kind == record.HandedIn })
	holders := map[string][]string{}
	for _, p := range playing {
		holders[p.Shape] = append(holders[p.Shape], p.Name)
	}
	originals := map[int]string{}
	for _, p := range playing {
		switch {
		case p.Starter:
			originals[p.Submission] = "an unchanged starter"
		case slices.Contains(p.Notes, copies.PackedNote):
			originals[p.Submission] = "a player from battleship pack"
		case p.Shape != "":
			originals[p.Submission] = shortList(only(holders[p.Shape], func(name string) bool { return name != p.Name }))
		}
	}
	return originals
}

// describe accounts for each of a ruling's attempts and files. It passes empty texts for what does not apply.
func (r ruling) describe(s record.Submission, sameAs string, hasStrays bool, line func(title string, texts ...string)) {
	if r.guest {
		line("guest", r.entry.Source)
		return
	}
	for _, student := range r.students {
		line("student", student.Label())
	}
	line("student", textIf(r.unmatched, "none: it matches nobody"))
	for _, who := range r.attempt.senders {
		line("matched", textIf(who.by != "", "by "+who.by))
	}
	for i, a := range r.attempts {
		from := textIf(!a.isPlain(), systemName(a.system)+": ") + a.label
		if a.place == r.attempt.place {
			line("from", from+textIf(len(r.attempts) > 1, fmt.Sprintf(" (attempt %d of %d)", i+1, len(r.attempts))))
		} else {
			line("not used", from+textIf(len(a.files) > 0, ", with "+namesOf(a.files)))
		}
	}
	line("submitted", textIf(!s.Submitted.IsZero(), timeText(s.Submitted)))
	line("late", textIf(r.late, "yes"))
	var files []string
	for _, file := range r.entry.Files().Authored() {
		files = append(files, file.Name)
	}
	if installed := len(r.entry.Files()) - len(files); installed > 0 {
		files = append(files, draw.Plural(installed, "installed file"))
	}
	line("files", strings.Join(files, ", "))
	isUnused := func(i source.Item) bool { return len(files) == 0 || !r.attempt.isPlain() && source.IsWriteUp(i.Name) }
	line("left out", namesOf(only(r.attempt.files, isUnused)))
	line("same as", sameAs)
	recipe, err := r.entry.Recipe()
	switch {
	case r.held.holds():
		line("held", r.held.why)
	case r.absent != "" && hasStrays && !r.unmatched:
		line("held", r.absent+", but some work matches nobody")
	case r.absent != "":
		line(string(referee.NoShow), r.absent)
	case r.entry.Foul != nil:
		line(string(r.entry.Foul.Fault), r.entry.Foul.Reason)
	case err != nil:
		line("cannot run", err.Error())
	default:
		line("program", cmp.Or(recipe.Main, strings.Join(recipe.Run, " "))+textIf(recipe.Language.Name != "", ", in "+recipe.Language.Name))
	}
	line("note", slices.Concat(recipe.Notes, s.Notes)...)
}

func textIf(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func namesOf(files []source.Item) string {
	var all []string
	for _, file := range files {
		all = append(all, file.Name)
	}
	return shortList(all)
}
