package intake

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/internal/entry/starter"
)

func TestAPlainFolder(t *testing.T) {
	long := strings.Repeat("Longname ", 7)
	checkAll(t, map[string]layoutCase{
		"an entry does not count for the absent student that it names": {
			files: files{"spiral/entry.toml": "name = 'sweeper'\nrun = 'true'"}, roster: "sweeper\nspiral",
			want: map[string]string{"spiral": "entry.toml", "sweeper": "absent"},
		},
		"and leaves a rival its name": {
			files: files{"sweeper.c": noMain, "spiral/entry.toml": "name = 'sweeper'\nrun = 'true'"}, roster: "sweeper",
			want: map[string]string{"sweeper": "sweeper.c", "spiral": "entry.toml UNMATCHED"}, says: "spiral plays as spiral",
		},
		"a chosen name matches nobody": {
			files: files{"bot/entry.toml": "name = 'sweeper'\nrun = 'true'", "other.c": noMain}, roster: "sweeper\nother",
			want: map[string]string{"bot": "entry.toml UNMATCHED", "sweeper": "absent", "other": "other.c"},
		},
		"a file that names two students counts for neither": {
			files: files{"spiral+sweeper.c": noMain}, roster: "sweeper\nspiral", says: "sweeper or spiral",
			want: map[string]string{
				"spiral+sweeper": "spiral+sweeper.c UNMATCHED SHARED",
				"spiral":         "absent", "sweeper": "absent",
			},
		},
		"unless they are partners": {
			files: files{"naive_sweep_and_edge_hugger.c": noMain, "ss.c": noMain}, roster: teamRoster,
			want: map[string]string{"Naïve Sweep & Edge Hugger": "naive_sweep_and_edge_hugger.c x2", "Slow Spiral": "ss.c"},
		},
		"nothing tells which of two programs is the later": {
			files: files{"sweeper.c": program("a"), "sweeper (1).c": program("b")}, roster: "Sweeper",
			want: map[string]string{"sweeper": "held"}, says: "is the later",
		},
		"unless they are the same": {
			files: files{"sweeper.c": program("a"), "sweeper.zip": zipped(t, files{"bot.c": program("a")})}, roster: "Sweeper",
			want: map[string]string{"sweeper": "bot.c=a"},
		},
		"a name and another student's ID point two ways": {
			files: files{"edge_hugger_4104.c": noMain}, roster: "name,id\nEdge Hugger,4103\nSlow Spiral,4104",
			want: map[string]string{"edge_hugger_4104": "edge_hugger_4104.c UNMATCHED SHARED", "Edge Hugger": "absent", "Slow Spiral": "absent"},
		},
		"a middle name makes a suggestion, and no match for the student whose name it holds": {
			files: files{"Mary Ann Lee.c": noMain, "Edge Q Hugger.c": noMain}, roster: "Mary Lee\nAnn Lee\nEdge Hugger", says: `accept OUT "Edge Hugger" "OUT/held/Edge Q Hugger"`,
			want: map[string]string{
				"Mary Ann Lee": "Mary Ann Lee.c UNMATCHED", "Edge Q Hugger": "Edge Q Hugger.c UNMATCHED", "Mary Lee": "absent", "Ann Lee": "absent", "Edge Hugger": "absent",
			},
		},
		"a spreadsheet has rounded the IDs": {
			files: files{"202601004104.c": noMain, "Edge Hugger 202601004101.c": noMain}, roster: "Name,Student ID\nEdge Hugger,2.02601E+11\nSlow Spiral,2.02601E+11",
			want: map[string]string{"202601004104": "202601004104.c UNMATCHED", "Edge Hugger": "Edge Hugger 202601004101.c", "Slow Spiral": "absent"}, says: "scientific notation",
		},
		"names as Google Classroom gives them, beside a report in text": {
			files:  files{"Edge Hugger - main.c": `#include "grid.h"` + "\n" + program("a"), "Edge Hugger - grid.h": "", "Edge Hugger - README.md": "It sweeps."},
			roster: "Edge Hugger", want: map[string]string{"Edge Hugger": "grid.h main.c=a"},
		},
		"a section's download is no group's entry": {
			files:  files{"Lab A.zip": zipped(t, files{"huggeredge_12_92_bot.c": program("b")}), "Slow Spiral.c": noMain},
			roster: "name,id,group\nEdge Hugger,12,Lab A\nLone Diver,14,Lab A\nSlow Spiral,13,Lab B",
			want:   map[string]string{"Edge Hugger": "bot.c=b", "Lone Diver": "absent", "Slow Spiral": "Slow Spiral.c"},
		},
		"loose files that no longer have the names by which they are included": {
			files: files{"main_eh.c": `#include "grid.h"` + "\n" + program("a"), "grid_eh.h": ""}, roster: "name,login\nEdge Hugger,eh",
			want: map[string]string{"Edge Hugger": "held"},
		},
		"a document may hide a program": {
			files: files{"Edge Hugger.docx": "PK", "Slow Spiral.c": noMain}, roster: "Edge Hugger\nSlow Spiral",
			want: map[string]string{"Edge Hugger": "held", "Slow Spiral": "Slow Spiral.c"},
		},
		"programs in two folders may be two attempts": {
			files: files{"a/first/main.c": program("1"), "a/second/bot.c": program("2"), "b.c": noMain}, want: map[string]string{"a": "held", "b": "b.c"},
		},
		"a student's loose files are one entry": {
			files:  files{"eh_main.c": program("a"), "eh_grid.c": `#include "grid.h"`, "eh_grid.h": "", "eh_report.pdf": "", "syllabus.pdf": "", "ss.pdf": ""},
			roster: "name,login\nEdge Hugger,eh\nSlow Spiral,ss",
			want:   map[string]string{"Edge Hugger": "grid.c grid.h main.c=a", "Slow Spiral": "held", "syllabus": "held UNMATCHED"},
		},
		"the folder of the only student who handed in is no wrapper": {
			files: files{"4104/a.c": noMain, "4104/b.c": noMain}, roster: "name,id\nSweep,4104\nSpiral,4105", want: map[string]string{"Sweep": "a.c b.c", "Spiral": "absent"},
		},
		"long names are matched whole": {
			files: files{long + "Two.c": program("b")}, roster: "name,id\n" + long + "One,1\n" + long + "Two,2",
			want: map[string]string{long[:60] + " (1)": "absent", long[:60] + " (2)": long + "Two.c=b"},
		},
		"a number in a file's name picks a namesake, and a short one picks nobody": {
			files: files{"sweep_4104.c": noMain, "week_1.c": noMain}, roster: "name,id\nSweep,1\nSweep,4104",
			want: map[string]string{"Sweep (4104)": "sweep_4104.c", "Sweep (1)": "absent", "week_1": "week_1.c UNMATCHED"},
		},
	})
}

func TestEntriesAreToldFromTheInstructorsFiles(t *testing.T) {
	dir := writeFolder(t, files{
		"Nai\u0308ve Sweep.F90": noMain, "twin.c": noMain, "Twin.py": noMain, "v1.2/a.c": noMain, "essay.pdf": "", "saved.f90.txt": "",
		"renamed/entry.toml": `name = "Edge \u001b[31mHugger"`, "broken.zip": "not a zip",
		"README.md": "", "notes.txt": "", "tournament.toml": "", "class.list": "", ".DS_Store": "", "twin.c~": "", "__MACOSX/a": "",
		"week1/games.jsonl": "", "week1/sources/a/a.c": noMain, "results/term/.battleship-lock": "", "v1.2/games.jsonl": "", "out/new/lock": "",
	})
	c := read(t, Options{Download: dir, Except: []string{filepath.Join(dir, "class.list")}, Out: filepath.Join(dir, "out", "new")}, "")
	var names []string
	for _, record := range c.Records {
		names = append(names, record.Name)
	}
	assert.ElementsMatch(t, []string{"Edge Hugger", "Naïve Sweep", "Twin.py", "broken", "essay", "saved.f90", "twin.c", "v1.2"}, names)
	assert.Equal(t, []string{
		"README.md is left out: it is not a program",
		"notes.txt is left out: it is not a program",
		"results is left out: it holds a tournament's results",
		"twin.c~ is left out: it is an editor's backup",
		"week1 is left out: it holds a tournament's results",
		"more than one entry is named Twin: Twin.py plays as Twin.py",
		"more than one entry is named twin: twin.c plays as twin.c",
	}, c.Notes)
}

func TestALoneFolderThatMeetsAGuestIsAnEntry(t *testing.T) {
	guest, err := entry.Parse("builtin:hunt")
	require.NoError(t, err)
	c := read(t, Options{Download: writeFolder(t, files{"bot/a.c": noMain, "bot/b.c": noMain}), Guests: []entry.Entry{guest}}, "")
	assert.Equal(t, map[string]string{"bot": "a.c b.c", "hunt/uniform": ""}, summary(c))
}

func TestWorkAddedByHandToADownloadIsAStudents(t *testing.T) {
	c := read(t, Options{Download: writeFolder(t, files{"sweep_11_91_bot.c": noMain, "Edge Hugger.c": noMain})}, "")
	assert.True(t, c.Records[0].Enrolled)
	assert.Equal(t, roster.Student{Name: "Edge Hugger"}, c.Records[0].Students[0].Student)
}

func TestAFolderOfDownloads(t *testing.T) {
	c := read(t, Options{Download: writeFolder(t, files{
		"section A.zip": zipped(t, files{"sweepnaive_11_91_bot.c": program("a")}), "section A/sweepnaive_11_91_bot.c": program("a"),
		"section B/huggeredge_12_92_bot.c": program("b"), "ss.c": program("c"), "stranger/bot_2026_10_final.c": program("d"),
	})}, canvasRoster+"Slow Spiral,13,S3,ss,B")
	assert.Equal(t, map[string]string{
		"Sweep, Naïve": "bot.c=a", "Hugger, Edge": "bot.c=b", "Slow Spiral": "ss.c=c", "stranger": "bot_2026_10_final.c=d UNMATCHED",
	}, summary(c))
	assert.Contains(t, said(c), "section B is taken as a part of this week's download")

	late := files{"Edge Hugger_502_assignsubmission_file/bot.c": program("b")}
	c = read(t, Options{
		Download: writeFolder(t, files{"a.zip": zipped(t, late), "b.zip": zipped(t, late)}), Deadline: time.Date(2026, 3, 2, 8, 30, 0, 0, time.Local),
	}, worksheet)
	assert.Equal(t, "absent LATE", summary(c)["Edge Hugger"])
}

func TestAStudentsLinkIsNotFollowed(t *testing.T) {
	dir := writeFolder(t, files{"class/a/bot.c": noMain, "secret/secret.c": noMain})
	for link, target := range map[string]string{"class/a/stolen.c": "secret/secret.c", "class/b.c": "secret/secret.c"} {
		if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link)); err != nil {
			t.Skip("this account cannot make links")
		}
	}
	assert.Equal(t, map[string]string{"a": "bot.c", "b": "b.c"}, summary(read(t, Options{Download: filepath.Join(dir, "class")}, "")))
}

func TestWorkThatThisMachineCannotReadIsNoNoShow(t *testing.T) {
	dir := writeFolder(t, files{"spiral.c": noMain})
	if err := os.Symlink(filepath.Join(dir, "unmounted"), filepath.Join(dir, "sweep.c")); err != nil {
		t.Skip("this account cannot make links")
	}
	_, err := Read(Options{Download: dir})
	require.ErrorContains(t, err, "sweep.c")
}

func sparseFile(t *testing.T, path string, size int64) {
	require.NoError(t, os.WriteFile(path, []byte("From "), 0o600))
	require.NoError(t, os.Truncate(path, size))
}

func TestBadDownloadsAreRefusedWithTheCause(t *testing.T) {
	large := t.TempDir()
	for _, name := range []string{"all.zip", "all.mbox"} {
		sparseFile(t, filepath.Join(large, name), maxBytes+1)
	}
	many := t.TempDir()
	for i := range maxBytes/source.MaxBytes + 1 {
		sparseFile(t, filepath.Join(many, fmt.Sprint(i, ".c")), source.MaxBytes)
	}
	whole := zipped(t, files{"a.c": program("a"), "b.c": program("b")})
	for download, want := range map[string]string{
		filepath.Join(large, "all.zip"):  "more than 1 GiB",
		filepath.Join(large, "all.mbox"): "more than 1 GiB",
		many:                             "more than 1 GiB",
		writeFile(t, "cut.zip", whole[:len(whole)/2]):                             "download it again",
		writeFile(t, "changed.zip", strings.Replace(whole, "main", "mien", 1)):    "download it again",
		writeFile(t, "bot.c", program("a")):                                       "not a folder, a zip",
		writeFolder(t, files{"a.msg": ""}):                                        "as .eml",
		writeFolder(t, files{"submission_metadata.yml": "a: [", "a/b.c": noMain}): "export the submissions again",
		filepath.Join(large, "absent"):                                            "absent",
	} {
		_, err := Read(Options{Download: download})
		require.ErrorContains(t, err, want, download)
	}
}

func TestAnEmptyDownloadIsNoClassOfNoShows(t *testing.T) {
	_, err := Read(Options{Download: writeFolder(t, files{"README.md": ""}), Roster: writeFile(t, "roster.csv", mailRoster)})
	require.ErrorContains(t, err, "holds no submissions")
	require.ErrorContains(t, read(t, Options{Download: t.TempDir(), DryRun: true}, mailRoster).Refusal, "holds no submissions")
}

func TestOneStudentsOversizedWorkStopsNobodyElse(t *testing.T) {
	dir := writeFolder(t, files{"sweep_11_91_bot.c": program("a"), "spiral_13_93_bot.zip": "not a zip"})
	sparseFile(t, filepath.Join(dir, "hugger_12_92_bot.c"), 2*maxBytes)
	c := read(t, Options{Download: dir}, "")
	assert.Equal(t, map[string]string{"sweep": "bot.c=a", "hugger": "held", "spiral": "held"}, summary(c))
	assert.Regexp(t, `hugger is held.*more than 128 MiB(?s:.*)spiral is held.*damaged`, said(c))
}

func TestInstalledLibrariesDoNotTakeWorkPastTheLimit(t *testing.T) {
	dir := writeFolder(t, files{"sweep/bot.py": noMain, "sweep/venv/lib/site-packages/big.so": "", "spiral.c": noMain})
	sparseFile(t, filepath.Join(dir, "sweep/venv/lib/site-packages/big.so"), source.MaxBytes+1)
	assert.Equal(t, "bot.py", summary(read(t, Options{Download: dir}, ""))["sweep"])
}

func TestDryRun(t *testing.T) {
	c := read(t, Options{Download: writeFolder(t, files{
		"sweepnaive_LATE_11_91_main.c": program("a"), "sweepnaive_LATE_11_92_grid.h": "", "sweepnaive_LATE_11_93_report.pdf": "", "stranger_77_94_bot.py": "input()",
	}), DryRun: true}, canvasRoster)
	warnings, entries, _ := strings.Cut(c.DryRun(), "\n\n")
	assert.Regexp(t, `(?s)^stranger matches no one student.* stranger_77_94_bot.py.*seem absent.*Hugger, Edge `, warnings)
	assert.Equal(t, `stranger
  student    none: it matches nobody
  from       Canvas: stranger_77_94_bot.py
  files      bot.py
  program    bot.py, in Python
Sweep, Naïve
  student    Sweep, Naïve (11)
  matched    by ID
  from       Canvas: sweepnaive_LATE_11_91_main.c
  late       yes
  files      grid.h, main.c
  left out   report.pdf
  program    main.c, in C
Hugger, Edge
  student    Hugger, Edge (12)
  held       it is on the roster, and nothing was handed in under that name, but some work matches nobody

Entries: 3, of which 2 have a program to build. Nothing was played or written.
`, entries)
}

func TestDryRunNamesTheUploadThatPlays(t *testing.T) {
	c := read(t, Options{Download: writeFolder(t, files{"sweep_11_91_bot.c": program("old"), "sweep_11_99_bot-1.c": program("new")})}, "")
	assert.Contains(t, c.DryRun(), "Canvas: sweep_11_99_bot-1.c")
	assert.Contains(t, c.DryRun(), "sweep_11_91_bot.c is replaced by the later upload")
}

func TestCopiesAndStartersAreKnown(t *testing.T) {
	contents := files{"a.c": "int main() { int x = 1; }", "b.c": "int main()\n{ int y=1; } // mine", "c.c": "int main() { int x = 2; }"}
	for _, language := range starter.Languages() {
		name, data, err := starter.For(language)
		require.NoError(t, err)
		contents["starter "+name] = string(data)
	}
	shapes := map[string]string{}
	for _, p := range read(t, Options{Download: writeFolder(t, contents)}, "").Programs {
		assert.Equal(t, strings.HasPrefix(p.Name, "starter"), p.Starter, p.Name)
		shapes[p.Name] = p.Shape
	}
	assert.Len(t, shapes, len(contents))
	assert.Equal(t, shapes["a"], shapes["b"])
	assert.NotEqual(t, shapes["a"], shapes["c"])
}

// BenchmarkRead takes in a class of 30 and one of ten times that size, each
// student with two files of 10 kB.
func BenchmarkRead(b *testing.B) {
	code := strings.Repeat("int shots[9][9]; /* where it has fired */\n", 250)
	for _, system := range []string{"canvas", "brightspace", "mbox"} {
		for _, students := range []int{30, 300} {
			contents, mbox, list := files{}, "", "Student,ID,Section,Email\n"
			for i := 1; i <= students; i++ {
				list += fmt.Sprintf("\"Sweep%d, Naïve\",%[1]d,A,s%[1]d@example.org\n", i)
				own := files{"main.c": fmt.Sprint(code, "int main() { return ", i, "; }"), "grid.c": code}
				mbox += "From - Mon Mar  2 08:00:00 2026\n" + mailFrom(fmt.Sprintf("s%d@example.org", i), "08:00", "", own)
				for name, data := range own {
					pattern := map[string]string{"canvas": "sweep%[1]dnaive_%[1]d_9_%[2]s", "brightspace": "7%[1]d-9 - Naïve Sweep%[1]d - Feb 9, 2026 830 AM/%[2]s"}[system]
					contents[fmt.Sprintf(pattern, i, name)] = data
				}
			}
			o := Options{Download: writeFile(b, "all.mbox", mbox), Roster: writeFile(b, "roster.csv", list), AliasFile: filepath.Join(b.TempDir(), "aliases.json")}
			if system != "mbox" {
				o.Download = writeFile(b, "all.zip", zipped(b, contents))
			}
			b.Run(fmt.Sprint(system, "/", students), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					c := read(b, o, "")
					require.Len(b, c.Records, students)
					require.Empty(b, c.Warnings)
				}
			})
		}
	}
}

func TestTheLatestOfTheVersionsThatTeamsKeepsPlays(t *testing.T) {
	c := read(t, Options{Download: writeFolder(t, within("Submitted files", files{
		"Naïve Sweep/Week 1/Version 9/bot.c": program("old"), "Naïve Sweep/Week 1/Version 10/bot.c": program("new"),
		"Edge Hugger/Week 1/Version 1/main.c": program("old"), "Edge Hugger/Week 1/Version 2/ships.c": program("new"),
		"Slow Spiral/Week 1/Version 1/bot.c": program("old"), "Slow Spiral/Week 1/Version 2/grid.h": "",
		"Lone Diver/Week 1/Version 2/bot.c": program("one"), "Lone Diver/Week 2/Version 1/bot.c": program("two"),
	}))}, "Naïve Sweep\nEdge Hugger\nSlow Spiral\nLone Diver")

	assert.Equal(t, map[string]string{"Naïve Sweep": "bot.c=new", "Edge Hugger": "ships.c=new", "Slow Spiral": "held", "Lone Diver": "held"}, summary(c))
}

func TestADeadlineNeedsTimesOrLateMarks(t *testing.T) {
	for _, name := range []string{"sweep.c", "Sweep_501_assignsubmission_file/bot.c", "sweep_naive11_question_55_91_bot.c", "71-9 - Sweep - 2 mars 2026 8 h 10/bot.c"} {
		_, err := Read(Options{Download: writeFolder(t, files{name: noMain}), Deadline: deadline(t, "2026-03-02 08:30")})

		require.ErrorContains(t, err, "no late marks", name)
	}
}

func TestArchivesOfEveryKind(t *testing.T) {
	c := read(t, Options{Download: "testdata/archives"}, "")

	const packed = "bot.c=packed"
	assert.Equal(t, map[string]string{"bot.7z": packed, "bot.rar": packed, "bot.tar.xz": packed, "deflate64": "held", "locked": "held"}, summary(c))
	assert.Regexp(t, `deflate64 is held.*Deflate64(?s:.*)locked is held.*locked`, said(c))
}
