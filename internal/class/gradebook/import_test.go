package gradebook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/roster"
	"battleship/internal/testenv/coursetest"
)

// bookFor gives the roster's first student 110 points, and the others 71.5, 72.5 and so on.
func bookFor(class *roster.Roster) Book {
	book := Book{Assignment: "Week 1", FullMarks: 100}
	for i, row := range class.Rows {
		book.Marks = append(book.Marks, Mark{Records: []roster.Student{row.Student}, Grade: new(70.5 + float64(i))})
	}
	book.Marks[0].Grade = new(110.0)
	return book
}

func TestEverySampleGoesThroughItsImport(t *testing.T) {
	samples, err := filepath.Glob("../../../testdata/*/*/roster.csv")
	require.NoError(t, err)
	tried := map[roster.System]bool{}
	for _, sample := range samples {
		class, err := roster.Read(sample)
		require.NoError(t, err, sample)
		book := bookFor(class)
		file, _ := book.CSV(class)
		var stored coursetest.Import
		var key func(roster.Row) string
		maximum := 100.0
		switch class.System {
		case roster.Canvas:
			stored, err = coursetest.Canvas(file)
			key = func(row roster.Row) string { return row.Student.ID }
			maximum = 110
		case roster.MoodleWorksheet:
			language := coursetest.English()
			if strings.Contains(sample, "german") {
				language = [5]string{"ID", "Bewertung", "Zuletzt geändert (Bewertung)", "Feedback als Kommentar", "Teilnehmer/in"}
			}
			stored, err = coursetest.Worksheet{Maximum: 100, Language: language}.Import(file)
			key = func(row roster.Row) string { return row.Participant }
		case roster.MoodleGradebook:
			stored, err = coursetest.MoodleGradebook{Maximum: 100}.Import(file)
			key = func(row roster.Row) string { return row.Student.Email }
		case roster.Blackboard:
			stored, err = coursetest.Blackboard(file)
			key = func(row roster.Row) string { return row.Student.Login }
			maximum = 110
		case roster.Brightspace:
			stored, err = coursetest.Brightspace(file, 100)
			key = func(row roster.Row) string { return row.Student.ID }
		default:
			continue
		}
		require.NoError(t, err, sample)
		tried[class.System] = true
		want := map[string]string{}
		for i, row := range class.Rows {
			excuse := map[string]string{"EX": "EX", "N/A": "N/A"}[class.Cell(row, "Week 1 (9001)")]
			want[key(row)] = cmp.Or(excuse, fmt.Sprint(min(*book.Marks[i].Grade, maximum)))
		}
		assert.Equal(t, want, stored.Grades, sample)
		assert.Empty(t, stored.Comments, sample)
	}
	assert.Len(t, tried, 5)
}

func readSample(t *testing.T, name string) *roster.Roster {
	t.Helper()
	class, err := roster.Read(filepath.Join("../../../testdata/gradebooks", name, "roster.csv"))
	require.NoError(t, err)
	return class
}

func TestMoodleKeepsAGradeThatIsNewerThanTheRoster(t *testing.T) {
	class := readSample(t, "moodle-gradebook")
	file, _ := bookFor(class).CSV(class)
	_, err := coursetest.MoodleGradebook{Maximum: 100, LastGraded: 1770640001}.Import(file)
	require.ErrorContains(t, err, "updated more recently")
	assert.Contains(t, SecondImportAdvice(class), "Export the grades again")
}

func TestASecondWorksheetNeedsTheBoxThatTheAdviceNames(t *testing.T) {
	class := readSample(t, "moodle-worksheet")
	file, _ := bookFor(class).CSV(class)
	for ticked, rows := range map[bool]int{false: 0, true: 2} {
		stored, err := coursetest.Worksheet{Maximum: 100, Language: coursetest.English(), GradedSince: true, AllowUpdating: ticked}.Import(file)
		require.NoError(t, err)
		assert.Len(t, stored.Grades, rows)
	}
	assert.Contains(t, SecondImportAdvice(class), "Allow updating records")
}

func TestUnlimitedGradesKeepTheExtraCredit(t *testing.T) {
	class := readSample(t, "moodle-gradebook")
	book := bookFor(class)
	book.UnlimitedGrades = true
	file, notes := book.CSV(class)
	stored, err := coursetest.MoodleGradebook{Maximum: 1000}.Import(file)
	require.NoError(t, err)
	assert.Equal(t, "110", stored.Grades["oq17@example.org"])
	assert.Contains(t, notes[0], "unless the site allows unlimited grades")
}

func TestATitleThatCanvasDropsIsNamed(t *testing.T) {
	class := readSample(t, "canvas-reserved-title")
	for _, title := range []string{"Battleship Final Score", "Current Score", "Override Grade 2", "Final scores", "Section", "Week 1"} {
		book := bookFor(class)
		book.Assignment = title
		file, notes := book.CSV(class)
		stored, err := coursetest.Canvas(file)
		require.NoError(t, err)
		warned := strings.Contains(strings.Join(notes, "\n"), "Canvas drops a column")
		assert.Equal(t, warned, stored.Grades["4101"] != "110", title)
	}
}

func TestCellsThatAreLeftAlone(t *testing.T) {
	class, err := roster.Parse(`Student ;ID ;Section ;Week 1 (9001) 
Points Possible;;;100,00
Held;1;A;91,50
Same;2;A;91,50
Changed;3;A;91,50
Excused;4;A;ex
Given;5;A;EX
`)
	require.NoError(t, err)
	book := bookFor(class)
	book.Marks[0].Grade = nil
	book.Marks[1].Grade = new(91.5)
	book.Marks[4].SetByHand = true
	file, notes := book.CSV(class)
	stored, err := coursetest.Canvas(file)
	require.NoError(t, err)
	assert.Equal(t, "Week 1 (9001)", stored.Column)
	assert.Equal(t, map[string]string{"1": "91.5", "2": "91.5", "3": "72.5", "4": "ex", "5": "74.5"}, stored.Grades)
	assert.Equal(t, []string{
		"The roster excuses Excused, so the gradebook leaves their cells as they are.",
		`The gradebook replaces 2 grades that the roster has under "Week 1 (9001)".`,
	}, notes)
}

func TestAWorksheetThatMoodleWouldNotTakeWhole(t *testing.T) {
	for text, want := range map[string]string{
		"Identifier,Grade,Maximum Grade\nParticipant 1,,10.00":                       "Do not import the gradebook yet",
		"Identifier,Grade,Scale,Last modified (grade)\nParticipant 1,,Pass,-":        "graded on a scale",
		"Identifier,Grade,Maximum Grade,Grade can be changed\nParticipant 1,,100,No": "Moodle will skip Participant 1",
	} {
		class, err := roster.Parse(text)
		require.NoError(t, err)
		_, notes := bookFor(class).CSV(class)
		assert.Contains(t, strings.Join(notes, "\n"), want)
	}
}

func TestHiddenGradesOfAnAnonymousAssignmentExcuseNobody(t *testing.T) {
	class, err := roster.Parse("Student,ID,Section,Week 1 (9001)\nAda,1,A,N/A\nBo,2,A,N/A\n")
	require.NoError(t, err)

	file, notes := bookFor(class).CSV(class)

	assert.Empty(t, Excuses(class, "Week 1"))
	assert.NotContains(t, string(file), "N/A")
	assert.Contains(t, strings.Join(notes, ""), "Post the grades")
}
