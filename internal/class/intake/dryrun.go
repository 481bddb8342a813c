package intake

import (
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/internal/entry"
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
	playing := 0
	for i, e := range c.Entries {
		fmt.Fprintln(&out, draw.Safe(e.Name))
		line := func(title, text string) {
			if text != "" {
				fmt.Fprintf(&out, "  %-10s %s\n", title, draw.Safe(text))
			}
		}
		if i >= len(c.works) {
			line("guest", e.Source)
			playing++
			continue
		}
		describeWork(c.works[i], c.Records[i], line)
		if describeProgram(e, line) {
			playing++
		}
		for _, note := range c.Records[i].Notes {
			line("note", note)
		}
	}
	fmt.Fprintf(&out, "\nEntries: %d, of which %d have a program to build. Nothing was played or written.\n", len(c.Entries), playing)
	return out.String()
}

func describeWork(w *work, record gamelog.Entry, line func(title, text string)) {
	for _, student := range record.Students {
		line("student", describe(student))
	}
	if len(w.attempts) == 0 {
		return
	}
	s := w.attempt()
	if record.Unmatched {
		line("student", "none: it matches nobody")
	} else if w.rule.by != "" {
		line("matched", "by "+w.rule.by)
	}
	from := s.label
	if !s.isPlain() {
		from = s.from + ": " + from
	}
	if len(w.attempts) > 1 {
		from += fmt.Sprintf(" (attempt %d of %d)", w.chosen+1, len(w.attempts))
	}
	line("from", from)
	if !s.at.IsZero() {
		line("submitted", timeText(s.at))
	}
	if record.Late {
		line("late", "yes")
	}
	var files []string
	for _, file := range w.entry.Files() {
		files = append(files, file.Name)
	}
	line("files", shortList(files))
	line("left out", shortList(w.leftOut))
	line("same as", shortList(record.SameAs))
	if record.Starter {
		line("same as", "an unchanged starter")
	}
}

// describeProgram reports whether there is one.
func describeProgram(e entry.Entry, line func(title, text string)) bool {
	if e.Foul != nil {
		line(string(e.Foul.Fault), e.Foul.Reason)
		return false
	}
	recipe, err := e.Recipe()
	switch {
	case err != nil:
		line("cannot run", err.Error())
	case recipe.Main == "":
		line("program", strings.Join(recipe.Run, " "))
	case recipe.Language.Name == "":
		line("program", recipe.Main)
	default:
		line("program", recipe.Main+", in "+recipe.Language.Name)
	}
	for _, note := range recipe.Notes {
		line("note", note)
	}
	return err == nil
}

func shortList(all []string) string {
	const maxShown = 12
	if len(all) > maxShown {
		all = append(slices.Clone(all[:maxShown]), fmt.Sprintf("and %d more", len(all)-maxShown))
	}
	return strings.Join(all, ", ")
}
