package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/jhillyerd/enmime/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
	"battleship/internal/testenv/coursetest"
)

// A sampleClass is a copy of a sample download and its roster, whose results go to the folder out.
type sampleClass struct {
	t   *testing.T
	dir string
}

// playSample returns the class and what its tournament printed.
func playSample(t *testing.T, sample, compiler string, flags ...string) (sampleClass, string) {
	t.Helper()
	testenv.Program(t, compiler)
	t.Parallel()
	c := sampleClass{t, t.TempDir()}
	require.NoError(t, os.CopyFS(c.dir, os.DirFS(filepath.Join("../../testdata", sample))))
	return c, c.run("battleship", append([]string{"tournament", "class", "--roster", "roster.csv", "--games", "2", "--audit", "0", "--seed", "1", "--out", "out"}, flags...)...)
}

func (c sampleClass) run(program string, args ...string) string {
	c.t.Helper()
	command := exec.Command(program, args...)
	command.Dir = c.dir
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+c.dir, "HOME="+c.dir, "AppData="+c.dir)
	output, err := command.CombinedOutput()
	require.NoError(c.t, err, "%s", output)
	return string(output)
}

func (c sampleClass) path(name string) string { return filepath.Join(c.dir, "out", name) }

// read returns the one file of the results that matches a pattern.
func (c sampleClass) read(pattern string) []byte {
	c.t.Helper()
	paths, err := filepath.Glob(c.path(pattern))
	require.NoError(c.t, err)
	require.Len(c.t, paths, 1, pattern)
	content, err := os.ReadFile(paths[0])
	require.NoError(c.t, err)
	return content
}

func (c sampleClass) pageOf(name string) []string {
	return []string{string(c.read("feedback/*" + name + "*.html"))}
}

func TestACanvasClassGoesFromDownloadToFeedback(t *testing.T) {
	c, output := playSample(t, "gradebooks/canvas-excused", "gcc", "--assignment", "Week 1")
	assert.Regexp(t, `Give .*Ashgrove, Wren.* their feedback by hand`, output)
	assignment := coursetest.CanvasAssignment{Uploads: map[string][]string{"4101": {"70001"}, "4102": {"70002"}}}
	shown, ignored, err := assignment.Reupload(c.path("return/canvas.zip"))
	require.NoError(t, err)
	assert.Equal(t, coursetest.Feedback{"4101": c.pageOf("Odile"), "4102": c.pageOf("Tobin")}, shown)
	assert.Empty(t, ignored)

	c.run("battleship", "grade", "out", "4101", "--set", "91.5", "--why", "an appeal")
	output = c.run("battleship", "grade", "out", "4102", "--set", "60", "--why", "an appeal")
	assert.Regexp(t, `send only what is in out.return.again`, output)
	stored, err := coursetest.Canvas(c.read("gradebook.csv"))
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"4101": "91.5", "4102": "60", "4103": "EX", "4104": "N/A"}, stored.Grades)

	c.run("battleship", "season", "out", "--out", "out/term")
	stored, err = coursetest.Canvas(c.read("term/gradebook.csv"))
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"4101": "91.5", "4102": "60", "4103": "EX", "4104": "EX"}, stored.Grades)
}

func TestAMoodleClassGoesFromDownloadToFeedback(t *testing.T) {
	c, _ := playSample(t, "gradebooks/moodle-worksheet", "gcc", "--deadline", "2026-02-09 08:30")
	stored, err := coursetest.Worksheet{Maximum: 100, Language: coursetest.English()}.Import(c.read("gradebook.csv"))
	require.NoError(t, err)
	assert.Empty(t, stored.Comments)
	for _, participant := range []string{"501", "502"} { // the second has an extension
		points, err := strconv.ParseFloat(stored.Grades[participant], 64)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, points, 70.0)
	}
	shown, ignored, err := coursetest.MoodleAssignment{"501": {"501"}, "502": {"502"}}.UploadFeedback(c.path("return/moodle.zip"))
	require.NoError(t, err)
	assert.Equal(t, coursetest.Feedback{"501": c.pageOf("Odile"), "502": c.pageOf("Tobin")}, shown)
	assert.Empty(t, ignored)
}

func TestAMoodleGradebookHasTheMaximumUnlessGradesAreUnlimited(t *testing.T) {
	c, output := playSample(t, "gradebooks/moodle-gradebook", "gcc", "--assignment", "Week 1")
	output += c.run("battleship", "grade", "out", "4101", "--set", "110", "--why", "a prize")
	assert.Regexp(t, `has the maximum, 100, for .*Odile Quillfeather \(110.0\)`, output)
	stored, err := coursetest.MoodleGradebook{Maximum: 100}.Import(c.read("gradebook.csv"))
	require.NoError(t, err)
	assert.Equal(t, "100", stored.Grades["oq17@example.org"])

	require.NoError(t, os.WriteFile(filepath.Join(c.dir, "site.toml"), []byte("unlimited_grades = true\n"), 0o600))
	c.run("battleship", "report", "out", "--config", "site.toml")
	stored, err = coursetest.MoodleGradebook{Maximum: 1000}.Import(c.read("gradebook.csv"))
	require.NoError(t, err)
	assert.Equal(t, "110", stored.Grades["oq17@example.org"])
}

func TestOtherRostersGiveEachStudentOneCorrectRow(t *testing.T) {
	for _, sample := range []string{"moodle-german-worksheet", "google-classroom-rows"} {
		t.Run(sample, func(t *testing.T) {
			c, _ := playSample(t, "gradebooks/"+sample, "gfortran")
			correct := map[string]string{}
			for _, row := range records(t, c.path("standings.csv")) {
				correct[row["entry"]] = row["correct"]
			}
			assert.Equal(t, map[string]string{"Odile Quillfeather": "yes", "Tobin Marrowby": "yes"}, correct)
		})
	}
}

// The test sends with the manual's own line.
func TestAnEmailClassGoesFromDownloadToFeedback(t *testing.T) {
	testenv.Program(t, "msmtp")
	c, _ := playSample(t, "downloads/emails", "gcc", "--deadline", "2026-03-02T08:30:00Z")
	manual, err := os.ReadFile("../../docs/reference/gradebooks.md")
	require.NoError(t, err)
	const send = `for m in week1/return/mail/*.eml; do msmtp -t < "$m" || echo "not sent: $m"; done`
	require.Contains(t, string(manual), send)

	server := coursetest.NewMailServer(t)
	settings := "account default\nhost 127.0.0.1\nport " + strconv.Itoa(server.Port) + "\nfrom instructor@example.org\n"
	require.NoError(t, os.WriteFile(filepath.Join(c.dir, "msmtprc"), []byte(settings), 0o600))
	assert.Empty(t, c.run("sh", "-c", strings.NewReplacer("week1", "out", "msmtp", "msmtp -C msmtprc").Replace(send)))

	grades := map[string]string{}
	for _, row := range records(t, c.path("gradebook.csv")) {
		grades[row["Email"]] = row["grade"]
	}
	mailboxes := server.Mailboxes()
	require.Len(t, mailboxes, 3)
	for address, name := range map[string]string{"oq17@example.org": "Odile", "tm22@example.org": "Tobin", "wa3@example.org": "Wren"} {
		require.Len(t, mailboxes[address], 1)
		message, err := enmime.ReadEnvelope(strings.NewReader(mailboxes[address][0]))
		require.NoError(t, err)
		assert.Equal(t, "instructor@example.org", message.GetHeader("From"))
		assert.NotEmpty(t, message.GetHeader("Date"))
		assert.Contains(t, message.Text, "is "+grades[address]+" out of 100")
		require.Len(t, message.Attachments, 1)
		assert.Contains(t, c.pageOf(name), string(message.Attachments[0].Content))
	}
}
