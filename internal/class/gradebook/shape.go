package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/names"
)

// A shape is what one course system's import expects.
type shape struct {
	// imports is false for a list that no system is known to read back.
	imports bool
	// identity lists the columns that are kept beside the grade. With none, all are
	// kept. Other grades are left out, so that importing cannot undo a later change to them.
	identity []string
	// title and maximum are patterns that find an assignment's title and its points in a heading.
	title, maximum string
	// onlyColumn is the heading of the grades, if the file is for one assignment.
	onlyColumn string
	// newSuffix follows the title of a new column, and newAdvice is said about one.
	newSuffix, newAdvice string
	// lastColumn heads a column of # that must end each row.
	lastColumn string
	// excused is the cell that excuses a student.
	excused    string
	unassigned string
	// aboveLimit says what becomes of a grade above the assignment's points, if it is not taken as it is.
	aboveLimit string
}

func shapeOf(system roster.System) shape {
	switch system {
	case roster.Canvas:
		return shape{
			imports:  true,
			identity: []string{"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"},
			title:    `^(.*) \(\d+\)$`, excused: "EX", unassigned: "N/A",
		}
	case roster.MoodleWorksheet:
		return shape{
			imports: true, onlyColumn: "Grade",
			aboveLimit: "Moodle does not cap such a grade but skips it: raise the assignment's maximum grade before importing, or lower the grade to it.",
		}
	case roster.MoodleGradebook:
		return shape{
			imports:    true,
			identity:   []string{"First name", "Last name", "Surname", "Username", "ID number", "Institution", "Department", "Email address"},
			title:      `^(?:\w+: )?(.*) \(Real\)$`,
			aboveLimit: "Moodle caps or refuses such a grade, unless the site allows unlimited grades.",
		}
	case roster.Blackboard:
		return shape{
			imports: true, identity: []string{"Last Name", "First Name", "Username", "Student ID"},
			title: `^(.*?) *\[Total Pts:`, maximum: `\[Total Pts: (?:up to )?([\d.]+)`,
			newAdvice: " Blackboard makes that a text column worth 0 points, until you edit it.",
		}
	case roster.Brightspace:
		return shape{
			imports: true, identity: []string{"OrgDefinedId", "Username", "Last Name", "First Name", "Email"},
			title: `^(.*) Points Grade\b`, maximum: `MaxPoints:([\d.]+)`, newSuffix: " Points Grade", lastColumn: "End-of-Line Indicator",
			aboveLimit: `Brightspace caps such a grade, unless the grade item has "Can Exceed" set.`,
		}
	case roster.Gradescope:
		return shape{identity: []string{"Name", "First Name", "Last Name", "SID", "Email", "Sections"}}
	default:
		return shape{}
	}
}

// A column is where the grades go.
type column struct {
	heading string
	// place is -1 for a column that the roster does not have.
	place int
}

func (c column) isNew() bool { return c.place < 0 }

func (c column) in(row roster.Row) string {
	if c.place < 0 {
		return ""
	}
	return strings.TrimSpace(row.Cells[c.place])
}

// gradeColumn picks the column with the wanted title, or makes one. It
// never guesses another, since importing would overwrite that assignment's grades.
func (s shape) gradeColumn(class *roster.Roster, wanted string) (column, []string) {
	var titles []string
	var found []int
	for place, heading := range class.Heading {
		title := capture(s.title, heading)
		if title != "" {
			titles = append(titles, strconv.Quote(title))
		}
		if slices.Contains([]string{names.Key(heading), names.Key(title)}, names.Key(wanted)) && !s.namesStudent(class, place) {
			found = append(found, place)
		}
	}
	switch {
	case len(found) == 1:
		return column{class.Heading[found[0]], found[0]}, nil
	case len(found) > 1:
		first := column{class.Heading[found[0]], found[0]}
		return first, []string{fmt.Sprintf("The roster has %d columns called %q, and the grades are in the first, %q. "+
			"For another, give its whole heading as the assignment.", len(found), wanted, first.heading)}
	}
	made := column{strings.TrimSuffix(wanted, s.newSuffix) + s.newSuffix, -1}
	if !s.imports {
		return made, nil
	}
	note := fmt.Sprintf("The gradebook makes a new column, %q.%s", made.heading, s.newAdvice)
	if titles != nil {
		note += " To fill one of the roster's, give its title as the assignment: " + strings.Join(titles, ", ") + "."
	}
	return made, []string{note}
}

// namesStudent reports whether a column says who a student is, so that grades must not replace it.
func (s shape) namesStudent(class *roster.Roster, place int) bool {
	first := class.Rows[:min(len(class.Rows), 1)]
	return s.isIdentity(class.Heading[place]) || slices.ContainsFunc(first, func(row roster.Row) bool {
		return row.Cells[place] != "" && (row.Cells[place] == row.Student.Name || slices.Contains(row.Spellings, row.Cells[place]))
	})
}

func (s shape) isIdentity(heading string) bool {
	return slices.ContainsFunc(s.identity, func(title string) bool { return names.Letters(title) == names.Letters(heading) })
}

// keptColumns returns the places of the roster's columns that are written, the grades' included.
func (s shape) keptColumns(class *roster.Roster, grades int) (places []int) {
	for place, heading := range class.Heading {
		if s.identity == nil || s.isIdentity(heading) || place == grades {
			places = append(places, place)
		}
	}
	return places
}

// pointsPossible returns what the roster says the column is worth, or 0.
func (s shape) pointsPossible(class *roster.Roster, c column) float64 {
	text := capture(s.maximum, c.heading)
	if place := class.Column("Maximum Grade"); place >= 0 && s.onlyColumn != "" {
		text = class.Rows[0].Cells[place]
	}
	for _, row := range class.Skipped {
		if names.Letters(row.Student.Name) == "pointspossible" {
			text = c.in(row)
		}
	}
	points, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // a scale or a blank gives 0
	return points
}

// record returns the kept cells of a row, with the grade in its column.
func record(cells []string, kept []int, c column, grade string) (record []string) {
	for _, place := range kept {
		if place == c.place {
			record = append(record, textCell(grade))
		} else {
			record = append(record, textCell(cells[place]))
		}
	}
	if c.place < 0 {
		record = append(record, textCell(grade))
	}
	return record
}

// textCell keeps a formula from running, and changes no more than that takes: a
// system reads these cells back. Moodle writes a dash for a missing date.
func textCell(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err == nil || text == "-" {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = standings.TextCell(line)
	}
	return strings.Join(lines, "\n")
}

// capture returns what the pattern's group matches in the text, or "".
func capture(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); len(match) > 1 {
		return match[1]
	}
	return ""
}
