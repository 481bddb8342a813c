package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, text string) (names []string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	r, err := Read(path)
	if err != nil {
		return nil, err
	}
	for _, row := range r.Rows {
		names = append(names, row.Student.Name)
	}
	return names, nil
}

func TestRostersAsSpreadsheetsSaveThem(t *testing.T) {
	for _, text := range []string{
		"naïve sweep\nedge hugger",
		"\ufeffName\r\nnaïve sweep\r\n\r\nedge hugger\r\nedge hugger\r\n",
		"id;NAME;mark\n1;na\xefve sweep;3,5\n;;\n2; edge  hugger ;4,0\n",
		"sep=;\nid;name\n1;naïve sweep\n2;edge hugger\n",
		"Students,,\n\nid,Student Name,email\n1,\"naïve sweep\",x\n2,edge hugger,y\n",
		"Last Name\tFirst Name\nsweep\tnaïve\nhugger\tedge\n",
		"name,entry\nnaïve sweep,first\nedge hugger,second\n",
		"name;note\n\"naïve sweep\";\"two\nlines\"\nedge hugger;5\" tall\n",
		"entry\nnaïve sweep\nedge hugger\n",
		"Surname,Given name(s)\nsweep,naïve\nhugger,edge\n",
		"Name,Surname\nnaïve,sweep\nedge,hugger\n",
		"Name,First name\nsweep,naïve\nhugger,edge\n",
		"Name,Last name\nnaïve sweep,sweep\nedge hugger,hugger\n",
		"# name, as typed\nnaïve sweep,,\nedge hugger,,\n",
	} {
		names, err := read(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, []string{"naïve sweep", "edge hugger"}, names, text)
	}
}

func TestACommaInAListOfNamesIsPartOfTheName(t *testing.T) {
	names, err := read(t, "name\nsweep, naïve\n\"hugger, edge\"\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"sweep, naïve", "hugger, edge"}, names)
}

func TestUnclearRostersAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "0 names",
		"name\n":                     "0 names",
		"1,sweep\n2,hugger\n":        `none is headed "name"`,
		"name,id\na,1\n\"b,2\nc,3\n": "line 3 opens a quote",
		"name;id\n\"a;1\n\"b\";2\n":  "line 2 opens a quote",
		"PK\x03\x04 a sheet":         "as CSV",
	} {
		_, err := read(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestEachSystemsExport(t *testing.T) {
	const name = "Edge Hugger"
	for text, want := range map[string]Student{
		"Student,ID,SIS User ID,SIS Login ID,Section\n\"Hugger, Edge\",41,S7,eh,A":                  {"Hugger, Edge", "41", "S7", "eh", "", Canvas},
		"LastName;FirstName;ID;Section\nHugger;Edge;41;A":                                           {name, "41", "", "", "", Canvas},
		"Identifier,Full name,Email address,Grade\nParticipant 501,Edge Hugger,e@x.org,":            {name, "", "", "", "e@x.org", MoodleWorksheet},
		"Identifier,Grade,Last modified (grade)\nParticipant 501,,-":                                {"Participant 501", "", "", "", "", MoodleWorksheet},
		"First name,Surname,ID number,Institution,Email address\nEdge,Hugger,7,,e@x.org":            {name, "7", "", "", "e@x.org", MoodleGradebook},
		"Last Name\tFirst Name\tUsername\tStudent ID\nHugger\tEdge\teh\t7":                          {name, "7", "", "eh", "", Blackboard},
		"OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#007,#eh,Hugger,Edge,#":  {name, "007", "", "eh", "", Brightspace},
		"Username,End-of-Line Indicator\n#eh,#":                                                     {"eh", "", "", "eh", "", Brightspace},
		"name,email\nEdge Hugger,Edge <e@x.org>":                                                    {name, "", "", "", "e@x.org", Plain},
		"name,email\nEdge Hugger,mailto:e@x.org":                                                    {name, "", "", "", "e@x.org", Plain},
		"Name,SID,Email\nEdge Hugger,7,e@x.org":                                                     {name, "7", "", "", "e@x.org", Gradescope},
		"identifier,github_username,github_id,name\nEdge Hugger,edge-h,9,Captain":                   {name, "", "", "edge-h", "", GitHubClassroom},
		"identifier,github_username,github_id,name\ne@x.org,,,":                                     {"e@x.org", "", "", "", "e@x.org", GitHubClassroom},
		"name,canvas_user_id,user_id,login_id,sections,group_name\nEdge Hugger,41,S7,eh,A,Red Team": {name, "41", "S7", "eh", "", Plain},
	} {
		r, err := Parse(text)
		require.NoError(t, err, text)
		require.Len(t, r.Rows, 1, text)
		assert.Equal(t, want, r.Rows[0].Student, text)
		assert.Equal(t, want.System, r.System, text)
	}
}

func TestEveryRowIsAStudentOrHasANote(t *testing.T) {
	for _, text := range []string{
		"Student,ID,Section,Week 1\n,,,Manual Posting\n    Points Possible,,,100\nsweep,1,A,\n\"Student, Test\",2,A,",
		"Name,Username,Role\nsweep,sw,Learner\nhugger,eh,Instructor\nspiral,sp,Course Builder",
		"Name,Role\nsweep,Étudiant\nhugger,Teacher",
		"Week 3\nname,mark\nsweep,3\nname,mark\nsweep,4\n# left\nTotal: 2 students,7\nAverage:,3.5",
		"Last Name,First Name,Username,Student ID\n,sweep,sw,1\nHugger_PreviewUser,Edge,eh_previewuser,",
	} {
		r, err := Parse(text)
		require.NoError(t, err)
		require.Len(t, r.Rows, 1, text)
		assert.Equal(t, "sweep", r.Rows[0].Student.Name)
		assert.Len(t, r.Notes, strings.Count(text, "\n")-1, text)
	}
}

func TestNamesakesStayApart(t *testing.T) {
	for _, column := range []string{"id", "email", "username", "entry", "Identifier,Maximum Grade"} {
		r, err := Parse("name," + column + "\ntotal war,a\ntotal war,b\n")
		require.NoError(t, err)
		require.Len(t, r.Rows, 2, column)
		assert.NotEqual(t, r.Rows[0].Student, r.Rows[1].Student)
	}
}

func TestAStudentIsFoundByNameOrIdentifier(t *testing.T) {
	s := Student{Name: "Hugger, Edge", ID: "004101", Email: "eh42@example.org"}
	for _, text := range []string{"edge hugger", "4101", "#004101", "EH42", "eh42@example.org"} {
		assert.True(t, s.Is(text), text)
	}
	for _, text := range []string{"", "edge", "410", "eh42@example.com"} {
		assert.False(t, s.Is(text), text)
	}
}

func TestADirectoryFollowsPeopleAcrossSystems(t *testing.T) {
	var d Directory
	assert.Equal(t, []int{0, 1, 2, 3}, d.Add([]Student{
		{Name: "Sweep, Naïve", ID: "1", Login: "ns", System: Canvas},
		{Name: "Hugger, Edge", ID: "2", OtherID: "0072", System: Canvas},
		{Name: "Hugger, Edge", ID: "3", Login: "eh3", System: Canvas},
		{Name: "Spiral, Slow Outer", ID: "4", System: Canvas},
	}))
	assert.Equal(t, []int{2, 1, 0, 3}, d.Add([]Student{
		{Name: "Edge Hugger", Email: "eh3@example.org", System: MoodleWorksheet},
		{Name: "Edge Hugger", Email: "other@example.org", System: MoodleWorksheet},
		{Name: "Naive Renamed", Email: "ns@example.org", System: MoodleWorksheet},
		{Name: "Slow Spiral", System: MoodleWorksheet},
	}), "by login, by elimination, under a new name, and without a middle name")
	assert.Equal(t, []int{1, 3, 0}, d.Add([]Student{
		{Name: "Edge Hugger", ID: "72", System: Blackboard},
		{Name: "Slow Spiral", ID: "1", System: Blackboard},
		{Name: "Naive Sweep", ID: "4", System: Blackboard},
	}), "another system's numbers do not outweigh the names")
	assert.Equal(t, []int{4}, d.Add([]Student{{Name: "Sweep, Naïve", ID: "9", System: Canvas}}), "a namesake who joins late")
	assert.Equal(t, []int{3, 2}, d.Add([]Student{{Name: "SpiralSlow"}, {Name: "eh3"}}), "files in a week with no roster")
	assert.Equal(t, []int{5}, d.Add([]Student{{Name: "Edge Hugger"}}), "a name that two people have is neither's")
}

func TestAColumnOfAddressesUnderAnyTitle(t *testing.T) {
	r, err := Parse("name,Adviser email,Uni e-mail\nsweep,dean@example.org,ns@example.org\nhugger,dean@example.org,eh@example.org")
	require.NoError(t, err)
	assert.Equal(t, "eh@example.org", r.Rows[1].Student.Email)
}

func TestAWordForNoTeamMakesNoPartners(t *testing.T) {
	r, err := Parse("name,team,entry\nsweep,none,#N/A\nhugger,none,#N/A\nspiral,Red,")
	require.NoError(t, err)
	var cells []string
	for _, row := range r.Rows {
		cells = append(cells, row.Team+row.Entry)
	}
	assert.Equal(t, []string{"", "", "Red"}, cells)
	assert.Len(t, r.Notes, 2)
}

func TestRowsThatDescribeAssignmentsAreNoStudents(t *testing.T) {
	const students = "Date,Masa,md@example.org,\nPlato,,,7\n"
	for _, rows := range []string{"Date,,,2-Mar-26\nPoints,,,100\n", "Due date,,,\nMax points,,,\n", "Datum,,,02.03.2026\nPunkte,,,100\n"} {
		names, err := read(t, "Last Name,First Name,Email Address,Week 1\n"+rows+students)
		require.NoError(t, err)
		assert.Equal(t, []string{"Masa Date", "Plato"}, names, rows)
	}
	names, err := read(t, "Student,ID,Section,Week 1 (9001)\nPuntos posibles,,,100\nPlato,7,A,")
	require.NoError(t, err)
	assert.Equal(t, []string{"Plato"}, names)
}

func TestAWorksheetInAnyLanguage(t *testing.T) {
	for text, want := range map[string]Row{
		`Identifier ,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 501,Edge Hugger,e@x.org,"Submitted for grading - 1 hour late - Extension granted until: Wednesday, 11 February 2026, 8:30 AM - ",,100.00,noon,-`: {
			Submitted: "noon", Extension: "Wednesday, 11 February 2026, 8:30 AM", Late: true,
		},
		`Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 501,Edge Hugger,e@x.org,No submission - Assignment is overdue by: 2 days 1 hour,,100.00,-,-`: {},
		`ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in501;Edge Hugger;e@x.org;Abgegeben - Verlängertes Abgabeende bis: 4. März 2026, 08:30;80,00;100,00;Ja;2. März 2026, 08:10;-`: {
			Submitted: "2. März 2026, 08:10", Extension: "4. März 2026, 08:30",
		},
		`Identifiant,Nom complet,Numéro,Adresse de courriel,Statut,Note,Note maximale,Modifiable,Dernière modification (travail remis),Texte,Dernière modification (note),Feedback
Participant 501,Edge Hugger,7,e@x.org,Remis,,"100,00",Oui,-,,-,`: {},
	} {
		r, err := Parse(text)
		require.NoError(t, err, text)
		row := r.Rows[0]
		assert.Equal(t, Student{Name: "Edge Hugger", Email: "e@x.org", System: MoodleWorksheet}, row.Student, text)
		assert.Equal(t, "501", row.Participant)
		assert.Equal(t, want, Row{Submitted: row.Submitted, Extension: row.Extension, Late: row.Late}, text)
		assert.Equal(t, r.Column("Maximum Grade")-1, r.Column("Grade"))
	}
}

func TestAListWithNumberedIDsIsNoWorksheet(t *testing.T) {
	r, err := Parse("id,name,section,quiz,year,Week 1 (real),Week 2 (real)\nS1,Edge Hugger,A,7,2026,,\nS2,Slow Spiral,A,8,2026,,")
	require.NoError(t, err)
	assert.Equal(t, Plain, r.System)
}

func TestPointsInAnyLocale(t *testing.T) {
	for text, want := range map[string]float64{"91.5": 91.5, "91,50": 91.5, "1.000,25": 1000.25, "1,000.25": 1000.25, "-3": -3} {
		points, ok := Points(text)
		assert.True(t, ok, text)
		assert.InDelta(t, want, points, 0, text)
	}
	for _, text := range []string{"", "-", "EX", "NaN", "1e3", ",", "1-2"} {
		_, ok := Points(text)
		assert.False(t, ok, text)
	}
}

// BenchmarkLargestRoster reads a roster of 5,000, and finds each student on it by name alone.
func BenchmarkLargestRoster(b *testing.B) {
	var text strings.Builder
	text.WriteString("Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n")
	var students []Student
	for i := range maxStudents {
		fmt.Fprintf(&text, "Participant %d,Given%d Family%d,s%[1]d@example.org,Submitted for grading,,100.00,-,-\n", i, i/70, i%70)
		students = append(students, Student{Name: fmt.Sprintf("family%d_given%d", i%70, i/70)})
	}
	for b.Loop() {
		r, err := Parse(text.String())
		require.NoError(b, err)
		require.NotContains(b, r.RowsOf(students), (*Row)(nil))
	}
}

func TestAWorkbookIsReadAsItsFirstSheet(t *testing.T) {
	class, err := Read("testdata/roster.xlsx")

	require.NoError(t, err)
	require.Len(t, class.Rows, 3)
	assert.Equal(t, Student{Name: "Odile Quillfeather", ID: "202601004101", Email: "oq17@example.org"}, class.Rows[0].Student)
	again, err := Parse(class.Text)
	require.NoError(t, err)
	assert.Equal(t, class.Rows, again.Rows)
}

func TestASpreadsheetsEmptyColumnsAreNotKept(t *testing.T) {
	empty := strings.Repeat(",", 16382) + "\n"
	class, err := Parse("name,id" + empty + "Edge Hugger,12" + empty)

	require.NoError(t, err)
	assert.Equal(t, []string{"Edge Hugger", "12"}, class.Rows[0].Cells)

	_, err = Parse("name,id" + strings.Repeat(",x", 2000) + "\nEdge Hugger,12\n")
	require.ErrorContains(t, err, "columns")
}
