package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/internal/entry/source"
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
	for i, r := range c.rulings {
		fmt.Fprintln(&out, draw.Safe(r.entry.Name))
		r.describe(c.Records[i], func(title string, texts ...string) {
			for _, text := range only(texts, func(text string) bool { return text != "" }) {
				fmt.Fprintf(&out, "  %-10s %s\n", title, draw.Safe(text))
			}
		})
	}
	playing := only(c.rulings, func(r ruling) bool { return r.entry.Foul == nil })
	fmt.Fprintf(&out, "\nEntries: %d, of which %d have a program to build. Nothing was played or written.\n", len(c.Entries), len(playing))
	return out.String()
}

// describe accounts for each of a ruling's attempts and files. It passes empty texts for what does not apply.
func (r ruling) describe(record gamelog.Entry, line func(title string, texts ...string)) {
	if r.guest {
		line("guest", r.entry.Source)
		return
	}
	for _, student := range r.students {
		line("student", describe(student))
	}
	line("student", textIf(r.unmatched, "none: it matches nobody"))
	line("matched", textIf(len(r.rows) > 0 && r.rule.by != "", "by "+r.rule.by))
	for i, s := range r.attempts {
		from := textIf(!s.isPlain(), strings.TrimSuffix(string(s.system), " worksheet")+": ") + s.label
		if i == r.chosen {
			line("from", from+textIf(len(r.attempts) > 1, fmt.Sprintf(" (attempt %d of %d)", i+1, len(r.attempts))))
		} else {
			line("not used", from+textIf(len(s.files) > 0, ", with "+namesOf(s.files)))
		}
	}
	line("submitted", textIf(!record.Submitted.IsZero(), timeText(record.Submitted)))
	line("late", textIf(r.late, "yes"))
	line("accepted", r.accepted)
	var files []string
	for _, file := range r.entry.Files().Authored() {
		files = append(files, file.Name)
	}
	if installed := len(r.entry.Files()) - len(files); installed > 0 {
		files = append(files, draw.Plural(installed, "installed file"))
	}
	line("files", strings.Join(files, ", "))
	isUnused := func(i source.Item) bool { return len(files) == 0 || !r.attempt.isPlain() && source.IsWriteUp(i.Name) }
	line("left out", namesOf(slices.Concat(only(r.attempt.files, isUnused), r.attempt.extras)))
	line("same as", shortList(record.SameAs), textIf(record.Starter, "an unchanged starter"))
	recipe, err := r.entry.Recipe()
	switch {
	case r.held != "":
		line("held", r.held)
	case r.entry.Foul != nil:
		line(string(r.entry.Foul.Fault), r.entry.Foul.Reason)
	case err != nil:
		line("cannot run", err.Error())
	default:
		line("program", cmp.Or(recipe.Main, strings.Join(recipe.Run, " "))+textIf(recipe.Language.Name != "", ", in "+recipe.Language.Name))
	}
	line("note", slices.Concat(recipe.Notes, record.Notes)...)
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
