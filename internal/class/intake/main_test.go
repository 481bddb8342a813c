package intake

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
)

// files maps paths to contents.
type files map[string]string

// noMain is source code that is only a part of a program.
const noMain = "int x;"

// program returns a C program whose comment tells it from the others.
func program(tag string) string { return "int main(void) { return 0; } // " + tag }

func writeFolder(t testing.TB, contents files) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range contents {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(data), 0o600))
	}
	return dir
}

func writeFile(t testing.TB, name, data string) string {
	return filepath.Join(writeFolder(t, files{name: data}), name)
}

func zipped(t testing.TB, contents files) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		require.NoError(t, err)
		_, err = member.Write([]byte(contents[name]))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return data.String()
}

func within(folder string, contents files) files {
	moved := files{}
	for name, data := range contents {
		moved[folder+"/"+name] = data
	}
	return moved
}

// mailFrom returns a message of 2 March 2026, sent at a time in UTC.
func mailFrom(from, clock, body string, attached files) string {
	text := fmt.Sprintf("From: %s\r\nSubject: Battleship\r\nDate: Mon, 02 Mar 2026 %s:00 +0000\r\n"+
		"Content-Type: multipart/mixed; boundary=cut\r\n\r\n--cut\r\nContent-Type: text/plain\r\n\r\n%s\r\n", from, clock, body)
	for _, name := range slices.Sorted(maps.Keys(attached)) {
		text += fmt.Sprintf("--cut\r\nContent-Disposition: attachment; filename=%q\r\nContent-Transfer-Encoding: base64\r\n\r\n%s\r\n",
			name, base64.StdEncoding.EncodeToString([]byte(attached[name])))
	}
	return text + "--cut--\r\n"
}

// read takes in a download with the given roster, if there is one.
func read(t testing.TB, o Options, roster string) *Class {
	t.Helper()
	if roster != "" {
		o.Roster = writeFile(t, "roster.csv", roster)
	}
	o.RealNames = o.RealNames || o.AliasFile == ""
	c, err := Read(o)
	require.NoError(t, err)
	return c
}

// summary gives the files of each entry that plays, with their programs' tags, or else its state.
func summary(c *Class) map[string]string {
	all := map[string]string{}
	for i, record := range c.Records {
		var parts []string
		for _, file := range c.rulings[i].entry.Files() {
			if _, tag, ok := strings.Cut(string(file.Data), "} // "); ok {
				file.Name += "=" + tag
			}
			parts = append(parts, file.Name)
		}
		switch {
		case record.Held != "":
			parts = []string{"held"}
		case record.Absent != "":
			parts = []string{"absent"}
		}
		parts = append(parts, textIf(record.Late, "LATE"), textIf(record.Unmatched, "UNMATCHED"), textIf(record.Shared, "SHARED"),
			textIf(len(record.Students) > 1, fmt.Sprint("x", len(record.Students))))
		all[record.Name] = strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
	}
	return all
}

// said returns what a run would say of a class as it begins, and of those who wait as it ends.
func said(c *Class) string {
	first := record.Event{Terms: &gamelog.Terms{Rules: grade.CurrentRules, Grading: grade.DefaultWeights()}, Submissions: c.Records}
	first.Terms.Rounds = 1
	for _, p := range c.Programs {
		first.Programs = append(first.Programs, p.Program)
	}
	lines := slices.Concat(c.Warnings, c.Notes)
	week, err := record.NewWeek(first)
	if err != nil {
		return err.Error()
	}
	lineup := week.Lineup()
	lineup.Final = true
	tally := standings.NewTally(lineup)
	for _, matter := range tally.Table().Matters("OUT") {
		if matter.Waits != standings.NotJudged {
			lines = append(lines, matter.Lines()...)
		}
	}
	return strings.Join(lines, "\n")
}

// keep stores a class's attempts in a results folder.
func keep(t testing.TB, c *Class, dir string) {
	t.Helper()
	folder, err := record.Lock(dir)
	require.NoError(t, err)
	defer folder.Close()
	require.NoError(t, c.KeepAttempts(folder))
}
