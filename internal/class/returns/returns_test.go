package returns

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jhillyerd/enmime/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/testenv/coursetest"
)

// A class is a week under test. Each page holds the text "page N", where N is its student's row on the roster.
type class struct {
	Week
	dir string
}

// work is an entry: its name in the download, and its students' rows on the roster.
type work struct {
	item string
	rows []int
}

func by(item string, rows ...int) work { return work{item, rows} }

func newClass(t testing.TB, rosterText string, from roster.System, works ...work) class {
	t.Helper()
	list, err := roster.Parse(rosterText)
	require.NoError(t, err)
	c := class{Week{Roster: list, Table: standings.Table{Assignment: "Week 1", Grading: grade.DefaultWeights()}}, t.TempDir()}
	for i, w := range works {
		entry := gamelog.Entry{Enrolled: true}
		if w.item != "" {
			entry.Origin = gamelog.Origin{System: from, Item: w.item}
		}
		for _, row := range w.rows {
			student := list.Rows[row].Student
			entry.Students = append(entry.Students, gamelog.Member{Student: student})
			path := filepath.Join(c.dir, fmt.Sprintf("%d.html", row))
			require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, "page %d", row), 0o600))
			c.Pages = append(c.Pages, Page{i, standings.StudentGrade{Student: student, Key: gamelog.Key(row + 1), Grade: new(80.0)}, path})
		}
		c.Entries = append(c.Entries, entry)
	}
	return c
}

func (c class) write(t testing.TB) (notes string) {
	t.Helper()
	lines, err := Write(c.dir, c.Week)
	require.NoError(t, err)
	return strings.Join(lines, "\n")
}

func (c class) path(parts ...string) string {
	return filepath.Join(append([]string{c.dir, Folder}, parts...)...)
}

// mail returns the messages in a folder, by the one address that each is for.
func (c class) mail(t *testing.T, parts ...string) map[string]*enmime.Envelope {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(c.path(parts...), "*.eml"))
	require.NoError(t, err)
	messages := map[string]*enmime.Envelope{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		message, err := enmime.ReadEnvelope(strings.NewReader(string(text)))
		require.NoError(t, err)
		to, err := message.AddressList("To")
		require.NoError(t, err)
		require.Len(t, to, 1)
		messages[to[0].Address] = message
	}
	return messages
}

func TestCanvasShowsEachPageToItsStudentAlone(t *testing.T) {
	c := newClass(t, `Student,ID,Section
"Marrowby, Tobín",41,A
"Quillfeather, Odile",42,A
"Ashgrove, Wren",43,A
"Pellucid, Juno",44,A
"Vane, Ilse",45,A
"Absent, Abe",46,A
"Text, Tam",47,A
"Alone, Al",48,A
42,49,A
`, roster.Canvas,
		by("marrowbytobin_LATE_41_701_2_link.c", 0),
		by("redteam_42_702_bot.c", 1, 2),
		by("pellucidjuno_44_704_bot.c", 3, 4), // partners in an assignment that has no groups
		by("", 5),
		by("texttam_47_text.html", 6),
		by("blueteam_48_708_bot.c", 7), // a group that the roster does not know of
		by("42_49_709_bot.c", 8))
	notes := c.write(t)
	assignment := coursetest.CanvasAssignment{
		Uploads: map[string][]string{"41": {"701"}, "42": {"702", "49"}, "44": {"704"}, "48": {"708"}, "49": {"709"}},
		Groups:  [][]string{{"42", "43"}, {"48", "46"}},
	}
	shown, ignored, err := assignment.Reupload(c.path(canvasFile))
	require.NoError(t, err)
	assert.Equal(t, coursetest.Feedback{"41": {"page 0"}, "44": {"page 3"}, "49": {"page 8"}}, shown)
	assert.Empty(t, ignored)
	assert.Contains(t, notes, "Give Quillfeather, Odile; Ashgrove, Wren; Vane, Ilse; Alone, Al their feedback by hand: Canvas would show the page to")
	assert.Contains(t, notes, "Give Absent, Abe; Text, Tam their feedback by hand: Canvas takes feedback only for a file")
}

const worksheet = `Identifier,Full name,Email address,Group,Grade,Maximum Grade
Participant 501,../Odile_502_assignsubmission_file_/Q,oq@example.org,Red,,100
Participant 502,Tobin Marrowby,tm@example.org,Red,,100
Participant 503,Wren Ashgrove,,Blue,,100
`

func TestMoodleShowsEachPageToItsStudentAlone(t *testing.T) {
	c := newClass(t, worksheet, roster.MoodleWorksheet, by("", 0), by("Tobin Marrowby_502_assignsubmission_file", 1), by("", 2))
	assert.NotContains(t, c.write(t), "by hand")
	shown, ignored, err := coursetest.MoodleAssignment{"501": {"501"}, "502": {"502"}, "503": {"503"}}.UploadFeedback(c.path(moodleFile))
	require.NoError(t, err)
	assert.Equal(t, coursetest.Feedback{"501": {"page 0"}, "502": {"page 1"}, "503": {"page 2"}}, shown)
	assert.Empty(t, ignored)
	archive, err := zip.OpenReader(c.path(moodleFile))
	require.NoError(t, err)
	defer archive.Close() //nolint:errcheck // only read
	for _, file := range archive.File {
		assert.Regexp(t, `^[\pL\pN ]+_\d+_assignsubmission_file_?/feedback\.html$`, file.Name)
	}
}

func TestAMoodleGroupAssignmentGoesBackByMail(t *testing.T) {
	c := newClass(t, worksheet, roster.MoodleWorksheet, by("Red_503_assignsubmission_file", 0, 1), by("Blue_501_assignsubmission_file", 2))
	assert.Contains(t, c.write(t), "Give Wren Ashgrove their feedback by hand: Moodle can give the feedback files of a group assignment to other students")
	assert.NoFileExists(t, c.path(moodleFile))
	assert.Len(t, c.mail(t, mailFolder), 2)
}

func TestAMoodleNumberIsTrustedOnlyBesideItsStudentsName(t *testing.T) {
	c := newClass(t, "name\nTobin Marrowby\nWren Ashgrove", roster.MoodleWorksheet,
		by("Tobin Marrowby_502_assignsubmission_file_bot.c", 0), by("Blue_7_assignsubmission_file", 1))
	assert.Contains(t, c.write(t), "Give Wren Ashgrove their feedback by hand: the assignment's grading worksheet is not the roster")
	shown, _, err := coursetest.MoodleAssignment{"502": {"502"}, "7": {"7"}}.UploadFeedback(c.path(moodleFile))
	require.NoError(t, err)
	assert.Equal(t, coursetest.Feedback{"502": {"page 0"}}, shown)

	c.Roster = nil
	c.write(t)
	assert.NoFileExists(t, c.path(moodleFile))

	lastWeeks := newClass(t, worksheet, roster.MoodleWorksheet, by("Tobin Marrowby_602_assignsubmission_file", 1))
	assert.Contains(t, lastWeeks.write(t), "the worksheet of another Moodle assignment")
}

func TestAMessageGoesToOneStudentWhateverTheRosterHolds(t *testing.T) {
	const oddName = `Zoë "Z", <all@example.org>; Bcc: x@example.org`
	c := newClass(t, `name,email
"Zoë ""Z"", <all@example.org>;
Bcc: x@example.org",zoe@example.org
Two,"a@example.org, b@example.org"
Twin One,home@example.org
Twin Two,HOME@example.org
Sender,
Held,held@example.org
Excused,ex@example.org
`, roster.Email, by("", 0), by("", 1), by("", 2), by("", 3), by("sender@example.org", 4), by("", 5), by("", 6))
	c.Table.Assignment = "Week 1\r\nBcc: x@example.org"
	c.Pages[5].Student.Grade = nil
	c.Pages[6].Student = standings.StudentGrade{Student: c.Pages[6].Student.Student, Override: &standings.Override{Excused: true}}
	notes := c.write(t)
	assert.Contains(t, notes, "Give Two their feedback by hand: their email address is not one plain address")
	assert.Contains(t, notes, "Give Twin One, Twin Two their feedback by hand: another student has the same email address")

	messages := c.mail(t, mailFolder)
	require.Len(t, messages, 3)
	assert.Contains(t, messages["ex@example.org"].Text, "You are excused from Week 1")
	assert.Equal(t, "page 4", string(messages["sender@example.org"].Attachments[0].Content))
	zoe := messages["zoe@example.org"]
	assert.ElementsMatch(t, []string{"To", "Subject", "Content-Type", "Mime-Version", "X-Mailer", "X-Unsent"}, zoe.GetHeaderKeys())
	assert.Contains(t, zoe.Text, "To "+oddName)
	assert.Contains(t, zoe.Text, "is 80.0 out of 100.")
	assert.Equal(t, "page 0", string(zoe.Attachments[0].Content))
}

func TestARegradeSaysWhatToSendAgain(t *testing.T) {
	c := newClass(t, strings.Replace(worksheet, ",,Blue", ",wa@example.org,Blue", 1), roster.MoodleWorksheet, by("", 0), by("", 1), by("", 2))
	assert.NotContains(t, c.write(t), "again")
	assert.NoDirExists(t, c.path(againFolder))

	c.Again = []gamelog.Key{c.Pages[1].Student.Key}
	c.write(t)
	notes := strings.Join(NotesOnChanges(filepath.Dir(c.path()), c.Roster), "\n")
	assert.Contains(t, notes, c.path(againFolder))
	assert.Contains(t, notes, "Allow updating records")
	shown, _, err := coursetest.MoodleAssignment{"501": {"501"}, "502": {"502"}}.UploadFeedback(c.path(againFolder, moodleFile))
	require.NoError(t, err)
	assert.Equal(t, coursetest.Feedback{"502": {"page 1"}}, shown)
	assert.Len(t, c.mail(t, againFolder, mailFolder), 1)
	assert.True(t, HasUnsent(c.dir))

	mine := c.path(mailFolder, "mine.txt")
	require.NoError(t, os.WriteFile(mine, []byte("Subject: a draft\n\n"), 0o600))
	c.Pages[1].Student.Grade = nil
	c.write(t)
	assert.NotContains(t, c.mail(t, mailFolder), "tm@example.org", "a grade that was withdrawn must not be sent")
	assert.FileExists(t, mine)
}

func TestAListOfNamesGetsOneNoteAndNoFolder(t *testing.T) {
	c := newClass(t, "Odile\nTobin", roster.Plain, by("", 0), by("", 1))
	assert.Equal(t, "Give the students their feedback by hand: no roster gives their email address.", c.write(t))
	c.Roster = nil
	assert.Empty(t, c.write(t))
	assert.NoDirExists(t, c.path())
}

// BenchmarkWrite packs pages of 50 kB for a class of 1,000, as a zip and as mail.
func BenchmarkWrite(b *testing.B) {
	text := "Identifier,Full name,Email address\n"
	var works []work
	for i := range 1000 {
		text += fmt.Sprintf("Participant %d,Student Number%[1]d,s%[1]d@example.org\n", i)
		works = append(works, by("", i))
	}
	c := newClass(b, text, roster.MoodleWorksheet, works...)
	var page []byte
	for i := 0; len(page) < 50_000; i++ {
		page = fmt.Appendf(page, "<td>%d</td>", i*i)
	}
	for _, p := range c.Pages {
		require.NoError(b, os.WriteFile(p.Path, page, 0o600))
	}
	for b.Loop() {
		require.NoError(b, os.RemoveAll(c.path()))
		c.write(b)
	}
}
