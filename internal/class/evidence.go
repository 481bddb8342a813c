package class

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/class/copies"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
)

// Evidence is what comparing some folders' programs shows.
type Evidence struct {
	Version  int           `json:"version"`
	Compared int           `json:"compared"`
	Pairs    []copies.Pair `json:"pairs"`
	// Starters and Packed name the unchanged starters, and the players from pack.
	Starters []string `json:"starters"`
	Packed   []string `json:"packed"`
	// LeftOut names the work in which no program could be read.
	LeftOut []string `json:"left_out"`
}

// A collection gathers programs, and follows their authors from folder to folder.
type collection struct {
	people   roster.Directory
	programs []copies.Program
	leftOut  []string
}

// Compare compares the programs in some results folders, downloads, folders of entries and source files.
func Compare(paths []string) (Evidence, error) {
	var c collection
	seen := map[string]bool{}
	for _, path := range paths {
		if seen[filepath.Clean(path)] {
			continue
		}
		seen[filepath.Clean(path)] = true
		prefix := ""
		if len(paths) > 1 {
			prefix = filepath.ToSlash(filepath.Clean(path)) + "/"
		}
		if err := c.addPath(path, prefix); err != nil {
			return Evidence{}, err
		}
	}
	if len(c.programs) < 2 {
		return Evidence{}, fmt.Errorf("it takes two programs to compare, and %s gave %d", strings.Join(paths, " and "), len(c.programs))
	}
	e := Evidence{Version: 1, Compared: len(c.programs), Pairs: copies.Pairs(c.programs), Starters: []string{}, Packed: []string{}}
	e.LeftOut = append([]string{}, c.leftOut...)
	for _, p := range c.programs {
		if p.Starter {
			e.Starters = append(e.Starters, p.Name)
		}
		if p.Packed {
			e.Packed = append(e.Packed, p.Name)
		}
	}
	return e, nil
}

// CopiesIn returns the pairs among a week's programs.
func CopiesIn(week *record.Week) []copies.Pair {
	var c collection
	c.addWeek(week, week.Entry, "")
	return copies.Pairs(c.programs)
}

func (c *collection) addPath(path, prefix string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() && source.IsCode(path) {
		c.addLone(path, entry.FromPath(path))
		return nil
	}
	week, err := record.Load(path)
	if err == nil {
		c.addWeek(week, week.Entry, prefix)
	}
	if !errors.Is(err, record.ErrNoWeek) && info.IsDir() {
		return err
	}
	class, err := intake.Read(intake.Options{Download: path, RealNames: true, DryRun: true})
	if err != nil {
		return err
	}
	switch {
	case len(class.Records) == 0:
		return fmt.Errorf("%s holds no programs", path)
	case len(class.Records) == 1 && len(class.Programs) == 1:
		c.addLone(path, class.Programs[0].Entry)
		return nil
	}
	open := opening{class: class, programs: class.Programs}
	open.terms.Rounds = 1 // a week must have games, although none is played
	if week, err = record.NewWeek(open.events()...); err != nil {
		return err
	}
	c.addWeek(week, func(program int) (entry.Entry, error) { return class.Programs[program].Entry, nil }, prefix)
	return nil
}

// addLone adds one student's program. It goes by its path, since many call their file the same.
func (c *collection) addLone(path string, e entry.Entry) {
	author := len(c.people.People)
	c.people.People = append(c.people.People, nil)
	c.programs = append(c.programs, copies.Program{Name: path, Authors: []int{author}, Work: copies.Read(e.Files())})
}

// addWeek adds the programs that count in a week. A prefix tells them from another week's.
func (c *collection) addWeek(week *record.Week, entryOf func(program int) (entry.Entry, error), prefix string) {
	entries := week.Lineup().Entries
	var keys []gamelog.Key
	var students []roster.Student
	for _, e := range entries {
		for _, member := range e.Students {
			if !slices.Contains(keys, member.Key) {
				keys = append(keys, member.Key)
				students = append(students, member.Student)
			}
		}
	}
	people := c.people.Add(students)
	for place, e := range entries {
		if e.Spare || e.State == gamelog.Absent || e.IsProgram() && week.Programs[place].Command != "" {
			continue
		}
		if !e.IsProgram() {
			c.leftOut = append(c.leftOut, prefix+e.Name)
			continue
		}
		submitted, err := entryOf(place)
		if err != nil {
			c.leftOut = append(c.leftOut, prefix+e.Name)
			continue
		}
		p := copies.Program{Name: prefix + e.Name, Work: copies.Read(submitted.Files())}
		for _, member := range e.Students {
			p.Authors = append(p.Authors, people[slices.Index(keys, member.Key)])
		}
		c.programs = append(c.programs, p)
	}
}

// Text returns the evidence for people.
func (e Evidence) Text(style draw.Style) string {
	var out strings.Builder
	if len(e.Pairs) == 0 {
		fmt.Fprintf(&out, "No two of the %s programs share much of their own code.\n", draw.Grouped(e.Compared))
	} else {
		var rows [][]string
		for _, pair := range e.Pairs {
			rows = append(rows, []string{draw.Safe(pair.First), draw.Safe(pair.Second), fmt.Sprintf("%.0f%%", 100*pair.Share)})
		}
		out.WriteString(style.Table([]string{"first", "second", "shared"}, rows))
		fmt.Fprintf(&out, "\nOf %s programs, these share the most. The figure is the part of the smaller one's own code\n"+
			"that the other has too. It is no proof: read both before you decide.\n", draw.Grouped(e.Compared))
	}
	list := func(title string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(&out, "%s: %s\n", title, draw.Safe(strings.Join(names, "; ")))
		}
	}
	list("Unchanged starters", e.Starters)
	list("Players from battleship pack", e.Packed)
	list("Left out, with no program that can be read", e.LeftOut)
	return out.String()
}
