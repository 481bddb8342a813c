package gradebook

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/roster"
)

// write gives the roster's first student 110 points, excuses the second, and leaves any others without a grade.
func write(t *testing.T, text, assignment string) (csv, notes string) {
	t.Helper()
	class, err := roster.Parse(text)
	require.NoError(t, err)
	book := Book{Assignment: assignment, FullMarks: 100, Marks: []Mark{
		{Records: []roster.Student{class.Rows[1].Student}, Excused: true},
		{Records: []roster.Student{class.Rows[0].Student}, Grade: new(110.0)},
	}}
	data, lines := book.CSV(class)
	return string(data), strings.Join(lines, "\n")
}

const (
	canvasExport = `Student;ID;SIS User ID;SIS Login ID;Section;Week 1 (9001);Week 10 (9010);Quiz (9002);Quiz (9003);Current Score
;;;;;Manual Posting;;;;
    Points Possible;;;;;100.00;10.00;;;(read only)
Marrowby, Tobin;4102;S4102;u4102;A;;50;;;50
Marrowby, Tobin;4104;S4104;u4104;A;;60;;;60
Ashgrove, Wren;4103;S4103;u4103;A;77;70;;;70
Student, Test;4999;;;A;;;;;
`
	blackboardExport = `"Last Name"	"First Name"	"Username"	"Student ID"	"Last Access"	"Week 1 [Total Pts: 100 Score] |880011"
"Quillfeather"	"Odile"	"oq17"	"004101"	"today"	"Needs Grading"
"Marrowby"	"Tobin"	"tm22"	"004102"	""	""
`
	brightspaceExport = `OrgDefinedId,Username,Last Name,First Name,Week 1 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator
#004101,#oq17,Quillfeather,Odile,,#
#004102,#tm22,Marrowby,Tobin,,#
`
)

func TestEachSystemGetsTheShapeThatItImports(t *testing.T) {
	for name, c := range map[string]struct{ roster, assignment, csv, notes string }{
		"Canvas": {canvasExport, "week 1", `Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (9001)
"Marrowby, Tobin",4102,S4102,u4102,A,110.0
"Marrowby, Tobin",4104,S4104,u4104,A,EX
"Ashgrove, Wren",4103,S4103,u4103,A,77
`, `^$`},
		"Blackboard": {blackboardExport, "Week 1", `"Last Name","First Name","Username","Student ID","Week 1 [Total Pts: 100 Score] |880011"
"Quillfeather","Odile","oq17","004101","110.0"
"Marrowby","Tobin","tm22","004102",""
`, `^The gradebook has a blank for Tobin Marrowby, .* by hand.$`},
		"Brightspace": {brightspaceExport, "Week 1", `OrgDefinedId,Username,Week 1 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator
#004101,#oq17,110.0,#
#004102,#tm22,,#
`, `^The gradebook has more than the assignment's 100 points for Odile Quillfeather \(110.0\). Brightspace caps`},
		"Brightspace, a new column": {brightspaceExport, "Week 2", `OrgDefinedId,Username,Week 2 Points Grade,End-of-Line Indicator
#004101,#oq17,110.0,#
#004102,#tm22,,#
`, `new column, "Week 2 Points Grade".*: "Week 1".\n.*Brightspace caps`},
		"Moodle worksheet": {`Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 501,Odile Quillfeather,oq@example.org,,100.00,-,"two
lines"
Participant 502,Tobin Marrowby,tm@example.org,,100.00,-,
`, "Week 1", `Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)
Participant 501,Odile Quillfeather,oq@example.org,100.0,100.00,-
Participant 502,Tobin Marrowby,tm@example.org,,100.00,-
`, `^The gradebook has the maximum, 100, for Odile Quillfeather \(110.0\).* extra credit by hand`},
		"Moodle gradebook": {`First name,Last name,ID number,Email address,Assignment: Week 1 (Real),Course total (Real)
Odile,Quillfeather,4101,oq@example.org,-,-
Tobin,Marrowby,4102,tm@example.org,-,-
`, "Week 1", `First name,Last name,ID number,Email address,Assignment: Week 1 (Real)
Odile,Quillfeather,4101,oq@example.org,100.0
Tobin,Marrowby,4102,tm@example.org,
`, `^The gradebook has the maximum, 100, for Odile`},
		"a table of one's own":       {"name,team\n=Odile,+1\nTobin,@b\n", "", "name,team,grade\n'=Odile,+1,110.0\nTobin,'@b,\n", `^$`},
		"a title that is the names'": {"name\nOdile\nTobin\n", "Name", "name,Name\nOdile,110.0\nTobin,\n", `^$`},
		"a bare list":                {"Odile\nTobin\n", "Week 1", "name,Week 1\nOdile,110.0\nTobin,\n", `^$`},
	} {
		csv, notes := write(t, c.roster, c.assignment)
		assert.Equal(t, c.csv, csv, name)
		assert.Regexp(t, c.notes, notes, name)
	}
}

func TestTheChoiceOfColumnIsShown(t *testing.T) {
	for assignment, want := range map[string]struct{ heading, notes string }{
		"":            {"Battleship", `new column, "Battleship". .*"Week 1", "Week 10"`},
		"Week 10":     {"Week 10 (9010)", `out of 10 points, but these grades are out of 100(?s:.*)replaces 2 grades`},
		"Quiz":        {"Quiz (9002)", `2 columns called "Quiz"`},
		"Quiz (9003)": {"Quiz (9003)", `^$`},
	} {
		csv, notes := write(t, canvasExport, assignment)
		assert.Contains(t, csv, ",Section,"+want.heading+"\n")
		assert.Regexp(t, want.notes, notes)
	}
	class, err := roster.Parse(canvasExport)
	require.NoError(t, err)
	_, termNotes := Book{FullMarks: 100, term: true}.CSV(class)
	assert.Equal(t, `The gradebook makes a new column, "Battleship term".`, termNotes[0])
	_, notes := write(t, blackboardExport, "Week 2")
	assert.Contains(t, notes, "a text column worth 0 points")
}

func TestMarksFindTheirRowsOnAnotherSystemsRoster(t *testing.T) {
	book := Book{FullMarks: 100, Marks: []Mark{
		{Records: []roster.Student{{Name: "Wren Ashgrove"}}, Grade: new(20.0)},
		{Records: []roster.Student{{Name: "Marrowby, Tobin", ID: "77", System: roster.Canvas}}, Grade: new(70.0)},
	}}
	csv, _ := book.CSV(nil)
	assert.Equal(t, "name,id,login,email,grade\n\"Marrowby, Tobin\",77,,,70.0\nWren Ashgrove,,,,20.0\n", string(csv))
	class, err := roster.Parse(blackboardExport)
	require.NoError(t, err)
	csv, notes := book.CSV(class)
	assert.Contains(t, string(csv), `"004101",""`+"\n"+`"Marrowby","Tobin","tm22","004102","70.0"`)
	assert.Contains(t, notes, "The gradebook leaves out Wren Ashgrove, whom the roster does not have.")
}
