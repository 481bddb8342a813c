package gradebook

import "battleship/internal/class/roster"

// A shape is what one course system's import expects.
type shape struct {
	// imports is false for a list that no system is known to read back.
	imports bool
	// before and after list the columns that are written around the grade, as the import spells them.
	// With neither, every column is kept. The others are left out, so that importing cannot change them.
	before, after []string
	// title and maximum are patterns that find an assignment's title and its points in a heading.
	title, maximum string
	// onlyColumn is the heading of the grades, if the file is for one assignment.
	onlyColumn string
	// droppedTitles is a pattern for the headings that the import ignores, and droppedAdvice is said about one.
	droppedTitles, droppedAdvice string
	newColumn                    newColumn
	// lastColumn heads a column of # that must end each row.
	lastColumn string
	// noByteOrderMark is set if the import would take that mark for part of the first heading.
	noByteOrderMark bool
	// quotesAll is set if the import wants every cell in quotes.
	quotesAll bool
	// excused is the cell that excuses a student, and unassigned that of a student who was not given the work.
	excused, unassigned string
	// refusesExcess is set if the import refuses or skips a grade above the maximum.
	refusesExcess bool
	// excessAdvice says what becomes of a grade above the maximum, unless the import takes it as it is.
	excessAdvice string
	// secondImportAdvice says how to import corrected grades, if the import would otherwise not take them.
	secondImportAdvice string
}

// A newColumn says how an import treats a column that the course does not have.
type newColumn struct {
	// suffix follows the title, and advice is said about the column.
	suffix, advice string
	// noGrade is the cell of a student who has no grade.
	noGrade string
	// maximum is 0 if the instructor chooses it.
	maximum float64
}

func shapeOf(system roster.System) shape {
	switch system {
	case roster.Canvas:
		return canvas()
	case roster.MoodleWorksheet:
		return moodleWorksheet()
	case roster.MoodleGradebook:
		return moodleGradebook()
	case roster.Blackboard:
		return blackboard()
	case roster.Brightspace:
		return brightspace()
	case roster.Gradescope:
		return shape{before: []string{"Name", "First Name", "Last Name", "SID", "Email", "Sections"}}
	default:
		return shape{}
	}
}

// canvas follows lib/gradebook_importer.rb in Canvas's source.
func canvas() shape {
	return shape{
		imports:       true,
		before:        []string{"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"},
		title:         `^(.*?)\s*\(\d+\)$`,
		droppedTitles: `((?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade))`,
		droppedAdvice: "Canvas drops a column whose title contains %q, so it would import none of these grades. " +
			"Give the assignment another title, in Canvas too if it is there, and pass that to --assignment.",
		noByteOrderMark: true,
		excused:         "EX",
		unassigned:      "N/A",
	}
}

// moodleWorksheet follows mod/assign/feedback/offline in Moodle's source. The feedback comments
// are left out, since Moodle saves any that differ and sends them to the students.
func moodleWorksheet() shape {
	return shape{
		imports:       true,
		before:        []string{"Identifier", "Full name", "Email address"},
		after:         []string{"Maximum Grade", "Last modified (grade)"},
		onlyColumn:    "Grade",
		refusesExcess: true,
		excessAdvice:  "Moodle skips such a grade in a worksheet, unless you first raise the assignment's maximum grade.",
		secondImportAdvice: "If you have already imported the worksheet, Moodle will skip the corrected grades. To import it again, tick " +
			`"Allow updating records that have been modified more recently in Moodle than in the spreadsheet", ` +
			"which also replaces any grade that you changed in Moodle since.",
	}
}

// moodleGradebook follows grade/import/csv in Moodle's source. The time of the
// download is kept, since Moodle then refuses to replace a grade that is newer.
func moodleGradebook() shape {
	return shape{
		imports:       true,
		before:        []string{"First name", "Last name", "Surname", "Username", "ID number", "Email address"},
		after:         []string{"Last downloaded from this course"},
		title:         `^(?:\w+: )?(.*?)\s*\(Real\)$`,
		newColumn:     newColumn{noGrade: "-", maximum: 100},
		refusesExcess: true,
		excessAdvice:  "Moodle discards the whole import for such a grade, unless the site allows unlimited grades.",
		secondImportAdvice: "If you have already imported the gradebook, Moodle will refuse it now, because its grades are newer than the roster. " +
			"Export the grades again, and give that file to battleship report --roster.",
	}
}

func blackboard() shape {
	return shape{
		imports:   true,
		before:    []string{"Last Name", "First Name", "Username", "Student ID"},
		title:     `^(.*?) *\[Total Pts:`,
		quotesAll: true,
		maximum:   `\[Total Pts: (?:up to )?([\d.,]+)`,
		newColumn: newColumn{advice: " Blackboard makes that a text column worth 0 points, until you edit it."},
	}
}

// brightspace follows its manual, which says to leave names and addresses out.
func brightspace() shape {
	return shape{
		imports:      true,
		before:       []string{"OrgDefinedId", "Username"},
		title:        `^(.*?)\s+Points Grade\b`,
		maximum:      `MaxPoints:([\d.,]+)`,
		newColumn:    newColumn{suffix: " Points Grade"},
		lastColumn:   "End-of-Line Indicator",
		excessAdvice: `Brightspace caps such a grade, unless the grade item has "Can Exceed" set.`,
	}
}
