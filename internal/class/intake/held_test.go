package intake

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry"
	"battleship/internal/entry/source"
)

// outcomes gives the program of each entry that plays, and for the others "held", "late" or "absent".
func outcomes(t *testing.T, c *Class) map[string]string {
	all := map[string]string{}
	hasStrays := slices.ContainsFunc(c.rulings, ruling.isStray)
	for i, record := range c.Records {
		switch {
		case record.Unmatched:
		case record.Held != "", record.Absent != "" && hasStrays:
			all[record.Name] = "held"
		case record.Absent != "" && record.Late:
			all[record.Name] = "late"
		case record.Absent != "":
			all[record.Name] = "absent"
		default:
			recipe, err := c.rulings[i].entry.Recipe()
			require.NoError(t, err, record.Name)
			all[record.Name] = recipe.Main
		}
	}
	return all
}

func deadline(t *testing.T, text string) time.Time {
	if text == "" {
		return time.Time{}
	}
	at, err := ParseDeadline(text)
	require.NoError(t, err)
	return at
}

func TestUnusualDownloads(t *testing.T) {
	const odile, tobin, wren = "Odile Quillfeather", "Tobin Marrowby", "Wren Ashgrove"
	for name, c := range map[string]struct {
		deadline string
		want     map[string]string
	}{
		"mail-unquoted-filename":  {"", map[string]string{odile: "my bot.f90", tobin: "bot.f90"}},
		"mail-latin1-filename":    {"", map[string]string{odile: "flotte armée.f90", tobin: "bot.f90"}},
		"mail-attached-from-line": {"", map[string]string{odile: "bot.f90", tobin: "bot.f90"}},
		"mail-appledouble":        {"", map[string]string{odile: "bot.f90", tobin: "bot.f90"}},
		"mail-thunderbird":        {"", map[string]string{odile: "bot.c", tobin: "bot.c", wren: "bot.c"}},
		"mail-pasted":             {"", map[string]string{odile: "held", tobin: "bot.f90"}},
		"mail-zone-names":         {"2026-02-09T08:30:00-05:00", map[string]string{odile: "held", tobin: "held", wren: "bot.c"}},
		"brightspace-no-space":    {"2026-03-02 11:00", map[string]string{odile: "bot.f90", tobin: "late"}},
		"version-ten":             {"", map[string]string{odile: "held", tobin: "tm22@example.org_1_handin.f90"}},
		"canvas-suffix-two-dots":  {"", map[string]string{"Quillfeather, Odile": "bot.f90", "Marrowby, Tobin": "bot.f90"}},
		"moodle-worksheet":        {"2026-02-09 08:30", map[string]string{odile: "bot.c", tobin: "bot.c"}},
	} {
		dir := filepath.Join("testdata/cases", name)
		class := read(t, Options{Download: filepath.Join(dir, "class"), Roster: filepath.Join(dir, "roster.csv"), Deadline: deadline(t, c.deadline)}, "")
		assert.Equal(t, c.want, outcomes(t, class), name)
		for _, p := range class.Programs {
			for _, file := range p.Entry.Files() {
				assert.NotContains(t, string(file.Data), "does not compile", name)
				assert.NotContains(t, file.Name, "-1", name)
				assert.NotContains(t, string(file.Data), "\x00", name)
			}
		}
	}
}

func TestWhoIsHeldAndWhoIsAbsent(t *testing.T) {
	const sweep = "ns@example.org"
	bot := files{"bot.c": program("a")}
	mail := func(body string, attached files) files {
		return files{"1.eml": mailFrom(sweep, "08:00", body, attached)}
	}
	edited := func(old, replacement string) files {
		return files{"1.eml": strings.Replace(mailFrom(sweep, "08:00", "", bot), old, replacement, 1)}
	}
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"nothing":                       {files{}, "absent"},
		"a report and a picture":        {mail("See my report.", files{"report.pdf": "x", "board.png": "x"}), "held"},
		"a zip of pictures":             {mail("", files{"shots.zip": zipped(t, files{"1.png": "x"})}), "held"},
		"a report, and then thanks":     {files{"1.eml": mailFrom(sweep, "08:00", "", files{"a.pdf": "x"}), "2.eml": mailFrom(sweep, "08:01", "Thanks", nil)}, "held"},
		"a late program":                {files{"1.eml": mailFrom(sweep, "09:00", "", bot)}, "late"},
		"a late pasted program":         {files{"1.eml": mailFrom(sweep, "09:00", pasted, nil)}, "late"},
		"an excuse, and then late":      {files{"1.eml": mailFrom(sweep, "08:00", "Soon!", nil), "2.eml": mailFrom(sweep, "09:00", "", bot)}, "held"},
		"pasted in time, and one late":  {files{"1.eml": mailFrom(sweep, "08:00", pasted, nil), "2.eml": mailFrom(sweep, "09:00", "", bot)}, "held"},
		"a report and a link":           {mail("It is at https://example.org/bot", files{"report.pdf": "x"}), "held"},
		"a pasted program and a logo":   {mail(pasted, files{"logo.png": "x"}), "held"},
		"a report and a link in HTML":   {mail(`<a href="https://example.org/bot">bot</a>`, files{"report.pdf": "x"}), "held"},
		"a program in a document":       {mail("", files{"bot.html": pasted}), "held"},
		"an encrypted message":          {mail("", files{"encrypted.asc": "x"}), "held"},
		"only a logo in the text":       {edited(`Content-Disposition: attachment; filename="bot.c"`, "Content-Type: image/png; name=a.png\r\nContent-ID: <a>"), "held"},
		"a stamp that cannot be read":   {edited("From:", "Received: by mx; soon\r\nFrom:"), "held"},
		"a subject with a first dot":    {files{".c file.eml": mailFrom(sweep, "08:00", "", bot)}, "bot.c"},
		"a message saved as text":       {files{"Battleship.txt": mailFrom(sweep, "08:00", "", bot)}, "bot.c"},
		"a message saved by Apple Mail": {files{"1.emlx": "512\n" + mailFrom(sweep, "08:00", "", bot)}, "bot.c"},
		"after a lost separator":        {files{"all.mbox": mailFrom("eh@example.org", "07:00", "", nil) + "\nFrom \n" + mailFrom(sweep, "08:00", "", bot)}, "bot.c"},
		"in a damaged section":          {files{"Section B.zip": "PK"}, "held"},
		"only text":                     {mail("I forgot the file.", nil), "held"},
		"an unknown extension":          {mail("", files{"bot.pas": "begin end."}), "held"},
		"two main programs":             {mail("", files{"a.c": program("a"), "b.c": program("b")}), "held"},
		"a report and an empty zip":     {mail("", files{"a.pdf": "x", "bot.zip": zipped(t, nil)}), "held"},
		"an empty file":                 {mail("", files{"bot.c": ""}), "held"},
		"a file with no name":           {edited(`; filename="bot.c"`, ""), "held"},
		"a zone that is not known":      {edited("+0000", "CET"), "held"},
		"no date":                       {edited("Date:", "Dated:"), "held"},
		"a sender who is lost":          {edited("From:", "Fro:"), "held"},
		"a text file in the folder":     {files{"Naive Sweep.txt": program("a")}, "held"},
		"added by hand, with no time":   {files{"Naive Sweep/games.jsonl": "", "Naive Sweep/src/bot.c": program("a")}, "held"},
		"a time in French":              {files{"71-9 - Naïve Sweep - 2 mars 2026 8 h 10/bot.c": program("a")}, "held"},
		"a time in digits":              {files{"71-9 - Naïve Sweep - 2026-03-02 08:10/bot.c": program("a")}, "bot.c"},
		"forwarded late":                {files{"1.eml": forward("ta@example.org", mailFrom(sweep, "08:00", "", bot))}, "held"},
		"sent late, and forwarded":      {files{"1.eml": forward("ta@example.org", mailFrom(sweep, "08:45", "", bot))}, "held"},
		"a mailbox with no extension":   {files{"Inbox": "From \n" + mailFrom(sweep, "08:00", "", bot)}, "bot.c"},
		"whole, but never closed":       {files{"1.eml": strings.TrimSuffix(mailFrom(sweep, "08:00", "", files{"bot.c": "int main() {\n}\n"}), "--cut--\r\n")}, "bot.c"},
		"nested, and never closed":      {files{"1.eml": "From: " + sweep + "\n" + nestedParts(40)}, "held"},
		"too many parts":                {edited("--cut--", strings.Repeat("--cut\r\n\r\nx\r\n", 200_000)+"--cut--"), "held"},
	} {
		c.files["hugger.eml"] = mailFrom("eh@example.org", "08:00", "", bot)
		class := read(t, Options{Download: writeFolder(t, c.files), Deadline: deadline(t, "2026-03-02T08:30:00+00:01")}, mailRoster)
		got := outcomes(t, class)
		assert.Equal(t, c.want, got["Naïve Sweep"]+got["Naive Sweep"], name)
		assert.Equal(t, "bot.c", got["Edge Hugger"], name)
		if c.want == "held" {
			assert.Regexp(t, `battleship accept OUT (ns@example.org |--nobody)`, said(class), name)
		}
	}
}

func nestedParts(depth int) (text string) {
	for i := range depth {
		text += fmt.Sprintf("Content-Type: multipart/mixed; boundary=b%dx\n\n--b%[1]dx\n", i)
	}
	return text
}

// damage changes data as a bad disk, a broken transfer or a careless program might.
func damage(random *rand.Rand, data string) string {
	at := random.IntN(len(data))
	lines := strings.SplitAfter(data, "\n")
	line := random.IntN(len(lines))
	switch random.IntN(6) {
	case 0:
		return data[:at]
	case 1:
		return data[:at] + string([]byte{byte(random.Uint32())}) + data[at+1:]
	case 2:
		return data[:at] + data[min(len(data), at+random.IntN(30)):]
	case 3:
		return strings.Join(slices.Delete(lines, line, line+1), "")
	case 4:
		return strings.Join(slices.Insert(lines, line, "\r\n"), "")
	}
	return data
}

func TestNoDamagedOrUnusualWorkEndsAsAZero(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 0))
	pick := func(all ...string) string { return all[random.IntN(len(all))] }
	counts := map[string]int{}
	for _, system := range []string{"mail", "mbox", "canvas", "moodle", "blackboard", "brightspace", "plain"} {
		download := files{}
		sent := map[string]string{}
		list := "name,id,login,email\n"
		for i := 1; i <= 60; i++ {
			list += fmt.Sprintf("Sweep Number%d,%d,s%[1]d,s%[1]d@example.org\n", i, 4000+i)
			name := pick("bot.c", "bot.c", "bot.C", "bot", "bot.txt", "bot.c.txt", "bot.c.pdf", "bot.dat", "bot.md", "b\xf6t.c", "bot.rar", "bot.zip", "bot.c~", "Makefile")
			data := pick(program("a"), program("a"), "", "\x00\x01", pasted)
			for range random.IntN(3) {
				data = damage(random, zipped(t, files{pick("", "src/", "../") + name: data, pick("notes.pdf", "other.c"): program("b")}))
				name = "bot.zip"
			}
			name = strings.ToValidUTF8(name, "ö") // not every file system takes other names
			// The first line is spared, since it makes the student known.
			from, rest, _ := strings.Cut(mailFrom(fmt.Sprintf("s%d@example.org", i), "08:00", "Hello", files{name: data, "logo.png": "x"}), "\n")
			message := from + "\n" + damage(random, rest)
			sent[fmt.Sprint(4000+i)] = fmt.Sprintf("%q, %q", name, data)
			if system == "mail" || system == "mbox" {
				sent[fmt.Sprint(4000+i)] = fmt.Sprintf("%q", message)
			}
			switch system {
			case "mail":
				download[fmt.Sprint(i, ".eml")] = message
			case "mbox":
				download["all.mbox"] += pick("From \n", "From - Mon Mar  2 08:00:00 2026\n") + message + "\n"
			default:
				pattern := map[string]string{
					"canvas":      "sweep_%[2]d_9_%[3]s",
					"moodle":      "Sweep Number%[1]d_%[1]d_assignsubmission_file/%[3]s",
					"blackboard":  "HW_s%[1]d_attempt_2026-03-02-08-00-00_%[3]s",
					"brightspace": "%[1]d-9 - Sweep Number%[1]d - " + pick("Mar 2, 2026 800 AM", "2. März 2026 800") + "/%[3]s",
					"plain":       "Sweep Number%[1]d" + pick("/", " ") + "%[3]s",
				}[system]
				download[fmt.Sprintf(pattern, i, 4000+i, name)] = data
			}
		}
		class := read(t, Options{Download: writeFolder(t, download), Out: t.TempDir()}, list)
		for _, record := range class.Records {
			if record.Unmatched {
				continue
			}
			assert.Empty(t, record.Absent, "%s: %s", system, sent[record.Students[0].ID])
			counts[textIf(record.Held != "", "held")]++
		}
		outcomes(t, class) // whatever is not held has a program
		keep(t, class, t.TempDir())
	}
	assert.Greater(t, counts["held"], 100)
	assert.Greater(t, counts[""], 30)
}

func TestAPartnersReportDoesNotHideTheTeamsPastedProgram(t *testing.T) {
	c := read(t, Options{Download: writeFolder(t, files{"sweep_11_91_report.pdf": "x", "hugger_12_text.html": pasted})}, teamRoster)
	assert.Equal(t, map[string]string{"Red Fleet": "held", "Slow Spiral": "absent"}, outcomes(t, c))
}

func TestWorkThatTheCourseSystemExpectsIsHeld(t *testing.T) {
	const worksheet = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n" +
		"Participant 1,Edge Hugger,,Submitted for grading,,100,\"Monday, 9 February 2026, 8:00 AM\",-\n" +
		"Participant 2,Naive Sweep,,Submitted for grading,,100,\"Monday, 9 February 2026, 8:00 AM\",-\n" +
		"Participant 3,Slow Spiral,,\"Submitted for grading - Extension granted until: Monday, 9 February 2099, 8:00 AM\",,100,-,-\n" +
		"Participant 4,Lone Diver,,No submission,,100,-,-\n"
	moodle := read(t, Options{Download: writeFolder(t, files{
		"Edge Hugger_1_assignsubmission_file/bot.c": program("a"), "Slow Spiral_3_assignsubmission_file/report.pdf": "x",
	})}, worksheet)
	assert.Equal(t, map[string]string{"Edge Hugger": "bot.c", "Naive Sweep": "held", "Slow Spiral": "held", "Lone Diver": "absent"}, outcomes(t, moodle))

	const metadata = "submission_1:\n  :submitters:\n  - :name: Edge Hugger\nsubmission_2:\n  :submitters:\n  - :name: Naive Sweep\n"
	gradescope := read(t, Options{Download: writeFolder(t, files{"submission_metadata.yml": metadata, "submission_1/bot.c": program("a")})}, "")
	assert.Equal(t, map[string]string{"Edge Hugger": "bot.c", "Naive Sweep": "held"}, outcomes(t, gradescope))
}

func TestATextBoxIsSavedAsItWasTyped(t *testing.T) {
	page := `<html><head><title>Week 1</title></head><body><p>if (a &lt; b)<br>&nbsp;&nbsp;c = &#x27;x&#x27;</p><p><a href="https://example.org">more</a></p>`
	assert.Equal(t, "\nif (a < b)\n  c = 'x'\n https://example.org more", textOfPage(page))
}

func TestHeldWorkIsSavedAsItCame(t *testing.T) {
	o := Options{Out: t.TempDir(), Download: writeFolder(t, files{
		"1.eml": mailFrom("ns@example.org", "08:00", pasted, files{"cut.zip": "PK"}),
		"2.eml": mailFrom("eh@example.org", "08:00", "", files{"bot.c": program("a")}),
	})}
	c := read(t, o, mailRoster)
	keep(t, c, o.Out)
	held := filepath.Join(o.Out, c.Records[0].Kept[0])
	text, err := os.ReadFile(filepath.Join(held, "message.txt"))
	require.NoError(t, err)
	assert.Contains(t, string(text), pasted)
	assert.FileExists(t, filepath.Join(held, "cut.zip"))
}

func TestALargeVideoIsNamedAndDoesNotCount(t *testing.T) {
	dir := writeFolder(t, files{"sweep_11_91_bot.c": program("a"), "spiral/bot.c": program("b")})
	sparseFile(t, filepath.Join(dir, "sweep_11_92_demo.mp4"), maxBytes)
	sparseFile(t, filepath.Join(dir, "spiral/film.webm"), source.MaxBytes+1)
	c := read(t, Options{Download: dir}, "")
	assert.Equal(t, map[string]string{"sweep": "bot.c", "spiral": "bot.c"}, outcomes(t, c))
	assert.Regexp(t, `size limit: film.webm(?s:.*)size limit: demo.mp4`, c.DryRun())
}

func TestEveryCommandReadsTheSameEntry(t *testing.T) {
	dir := writeFolder(t, files{
		"named/entry.toml": `name = "Blade Runner"`, "named/bot.zip": zipped(t, files{"bot.c": program("a")}),
		"own/entry.toml": `run = "python3 bot.zip"`, "own/bot.zip": zipped(t, files{"__main__.py": "input()"}),
	})
	c := read(t, Options{Download: dir}, "")
	assert.Equal(t, map[string]string{"Blade Runner": "bot.c=a entry.toml", "own": "bot.zip entry.toml"}, summary(c))
	for i, name := range []string{"named", "own"} {
		assert.Equal(t, c.rulings[i].entry.Fingerprint(), entry.FromPath(filepath.Join(dir, name)).Fingerprint())
	}
}

func TestMostlyUnmatchedWorkStopsTheRun(t *testing.T) {
	o := Options{Download: writeFolder(t, files{"a.c": noMain, "b.c": noMain, "Edge Hugger.c": noMain}), Roster: writeFile(t, "roster.csv", mailRoster)}
	_, err := Read(o)
	require.ErrorContains(t, err, "matches nobody")
	require.ErrorContains(t, err, "2 of 3: a.c, b.c")
	o.DryRun = true
	assert.Equal(t, err, read(t, o, "").Refusal)
}
