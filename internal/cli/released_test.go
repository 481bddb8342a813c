//go:build unix

package cli

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// After a release, build it and write testdata/released/interface.txt again with
//
//	go test ./internal/cli -run TestReleasedInterface -released /path/to/battleship
//
// and take out the lines that the changelog says are gone.
//
// The results in testdata/released/week and term are as the first release wrote them:
//
//	battleship tournament class --roster roster.csv --with builtin:hunt --with builtin:random --games 2 --seed 1 --out week
//	battleship season week --out term
//
// Those in testdata/released/second/week are as the second release wrote them:
//
//	battleship tournament class --games 100 --jobs 2 --within 8s --seed 1 --deadline 2099-01-01T08:30:00Z --assignment "Week 2" --out week
//	battleship grade week 4103 --set 55 --why "the wrong file was attached"
//	battleship grade week 4105 --excuse --why ill
//
// Those in testdata/released/third are as the third release wrote them, without the download: a week with held
// work, an acceptance, overrides and a time limit that cut it short, a second week, and their season.
var releasedBinary = flag.String("released", "", "write the list of what was released from this `binary`")

const releasedData = "../../testdata/released"

// A releasedCopy is a copy of testdata/released, in which a binary is run.
type releasedCopy struct {
	t           *testing.T
	binary, dir string
}

func copyReleased(t *testing.T, binary string) releasedCopy {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(releasedData)))
	return releasedCopy{t, binary, dir}
}

// run returns a command's standard output. Only check may end with a status, which is 1 for a fault.
func (c releasedCopy) run(line string) string {
	c.t.Helper()
	var stderr strings.Builder
	command := exec.Command(c.binary, strings.Fields(line)...)
	command.Dir, command.Stderr = c.dir, &stderr
	stdout, err := command.Output()
	if !strings.HasPrefix(line, "check") || command.ProcessState.ExitCode() != statusFault {
		require.NoError(c.t, err, "battleship %s\n%s", line, &stderr)
	}
	return string(stdout)
}

func (c releasedCopy) read(name string) string {
	c.t.Helper()
	text, err := os.ReadFile(filepath.Join(c.dir, name))
	require.NoError(c.t, err)
	return string(text)
}

func (c releasedCopy) write(name, text string) {
	c.t.Helper()
	require.NoError(c.t, os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o666))
}

func (c releasedCopy) records(name string) [][]string {
	c.t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(c.read(name), "\ufeff"))).ReadAll()
	require.NoError(c.t, err)
	return records
}

// interfaceList returns a line for each command, flag, JSON field and CSV column that the binary shows.
func (c releasedCopy) interfaceList() []string {
	found := map[string]bool{}
	commands := []string{""}
	for _, match := range regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`).FindAllStringSubmatch(c.run("--help"), -1) {
		commands = append(commands, " "+match[1])
	}
	flags := regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)`)
	for _, command := range commands {
		found["command battleship"+command] = true
		for _, match := range flags.FindAllStringSubmatch(c.run(command+" --help"), -1) {
			for _, name := range strings.Fields(match[1] + " " + match[2]) {
				found["flag battleship"+command+" "+name] = true
			}
		}
	}
	addFields := func(source, text string) {
		for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
			var value any
			require.NoError(c.t, decoder.Decode(&value), source)
			eachJSONField(value, "", func(path, kind string) { found[fmt.Sprintf("field %s %s %s", source, path, kind)] = true })
		}
	}
	c.write("unjudged.jsonl", strings.Replace(c.read("week/games.jsonl"), `"fingerprint"`, `"unjudged":"no compiler","fingerprint"`, 1))
	for _, line := range []string{
		"analyze 55:1 56:2",
		"bench --games 2 --target hunt --place uniform --seed 1",
		"bench --games 2 --target hunt --worst --search 1 --seed 1",
		"bench --games 6 --with class/MarrowbyTobin.py --seed 1",
		"check broken.c",
		"check exits.py",
		"check zerobased.py",
		"check class/MarrowbyTobin.py --games 1 --seed 1",
		"match builtin:hunt builtin:random --sprt --seed 1",
		"match builtin:hunt class/typo.py --games 1",
		"tournament class/odile_quillfeather --config class/tournament.toml --roster roster.csv " +
			"--with builtin:hunt --with class/typo.py --games 2 --audit 2 --seed 1 --out new",
		"tournament --games 1 --seed 1 --out whole",
		"tournament --games 1 --seed 1 --shard 10/10 --out part",
		"report week",
		"replay week",
		"report unjudged.jsonl --out again",
		"season week third/week --out term",
		"scout week",
		"report second/week",
		"grade second/week 4103",
		"grade second/week 4105",
		"report third/week",
		"grade third/week 4104",
		"grade third/week 4105",
		"grade third/term 4105",
		"season week second/week --drop-lowest 1 --out both",
	} {
		addFields(strings.Fields(line)[0], c.run(line+" --json"))
	}
	for _, folder := range []string{"new", "part", "again"} {
		_, games, _ := strings.Cut(c.read(folder+"/games.jsonl"), "\n")
		addFields("games.jsonl", games)
	}
	for _, file := range []string{"week/standings.csv", "term/season.csv"} {
		for place, heading := range c.records(file)[0] {
			found[fmt.Sprintf("column %s %02d %s", filepath.Base(file), place+1, heading)] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// eachJSONField visits every value that is not null, with a path such as .standings[].rank and its JSON type.
func eachJSONField(value any, path string, visit func(path, kind string)) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			eachJSONField(field, path+"."+name, visit)
		}
	case []any:
		visit(path, "array")
		for _, item := range value {
			eachJSONField(item, path+"[]", visit)
		}
	case string:
		visit(path, "string")
	case float64:
		visit(path, "number")
	case bool:
		visit(path, "boolean")
	}
}

func TestReleasedInterfaceStillExists(t *testing.T) {
	testenv.Program(t, "python3")
	testenv.Program(t, "gcc")
	t.Parallel()
	path := filepath.Join(releasedData, "interface.txt")
	if *releasedBinary != "" {
		list := copyReleased(t, *releasedBinary).interfaceList()
		require.NoError(t, os.WriteFile(path, []byte(strings.Join(list, "\n")+"\n"), 0o666))
	}
	current := copyReleased(t, "battleship")
	released := strings.Split(strings.TrimSpace(current.read("interface.txt")), "\n")
	require.Contains(t, released, "flag battleship tournament --resume")
	list := current.interfaceList()
	assert.Empty(t, slices.DeleteFunc(released, func(line string) bool { return slices.Contains(list, line) }), "these were released, and are gone")
}

// assertKeeps checks that a CSV file begins with the columns that the release wrote, but for some that may differ.
func (c releasedCopy) assertKeeps(released [][]string, file string, mayDiffer ...string) {
	c.t.Helper()
	current := c.records(file)
	require.Len(c.t, current, len(released), file)
	for row, record := range released {
		for place, cell := range record {
			if column := released[0][place]; !slices.Contains(mayDiffer, column) {
				assert.Equal(c.t, cell, current[row][place], "%s of %s in %s", column, record[1], file)
			}
		}
	}
}

// The stored week has an entry that never answers and one that is always proved
// false, which the current rules would grade lower.
func TestReleasedResultsKeepTheirGrades(t *testing.T) {
	c := copyReleased(t, "battleship")
	standings, season, log := c.records("week/standings.csv"), c.records("term/season.csv"), c.read("week/games.jsonl")
	c.run("report week")
	c.assertKeeps(standings, "week/standings.csv", "rating", "rating_low", "rating_high")
	assert.Equal(t, log, c.read("week/games.jsonl"))
	c.run("season week --out term")
	c.assertKeeps(season, "term/season.csv")

	for _, sample := range []string{"games-v1.jsonl", "standings-v1.csv", "season-v1.csv"} {
		text, err := os.ReadFile("../../testdata/formats/" + sample)
		require.NoError(t, err)
		c.write(sample, string(text))
	}
	c.run("report games-v1.jsonl --out sample")
	c.assertKeeps(c.records("standings-v1.csv"), "sample/standings.csv")
	c.write("later.jsonl", strings.Replace(c.read("games-v1.jsonl"), `"started":"20`, `"started":"21`, 1))
	c.run("season later.jsonl sample --out samples")
	c.assertKeeps(c.records("season-v1.csv"), "samples/season.csv")
}

// The first release kept no copy of the programs.
func TestResumingTheFirstReleasesResultsChangesNoGrade(t *testing.T) {
	c := copyReleased(t, "battleship")
	standings := c.records("week/standings.csv")

	c.run("tournament --resume --out week")

	c.assertKeeps(standings, "week/standings.csv", "rating", "rating_low", "rating_high")
}

func TestTheSecondReleasesResultsKeepTheirGrades(t *testing.T) {
	c := copyReleased(t, "battleship")
	c.dir = filepath.Join(c.dir, "second")
	standings := c.records("week/standings.csv")
	log := c.read("week/games.jsonl")
	c.run("report week")
	c.assertKeeps(standings, "week/standings.csv", "note")
	assert.Equal(t, log, c.read("week/games.jsonl"))
	assert.Contains(t, c.run("grade week 4103 --json"), `"grade":55`)
	assert.Contains(t, c.run("grade week 4105 --json"), `"excused":true`)
}

func TestTheSecondReleasesResultsResumeAfterTheirTimeLimit(t *testing.T) {
	testenv.Program(t, "gcc")
	testenv.Program(t, "python3")
	t.Parallel()
	c := copyReleased(t, "battleship")
	c.dir = filepath.Join(c.dir, "second")
	_, counted, _ := strings.Cut(c.read("week/games.jsonl"), "\n")
	for _, file := range []string{"ines_farrowgate.py", "odile_quillfeather.c", "tobin_marrowby.c"} {
		kept := filepath.Join("week", "sources", strings.TrimSuffix(file, filepath.Ext(file)))
		require.NoError(t, os.MkdirAll(filepath.Join(c.dir, kept), 0o700))
		c.write(filepath.Join(kept, file), c.read("class/"+file))
	}
	require.NoError(t, os.CopyFS(filepath.Join(c.dir, "week/sources/pell_underhay"), os.DirFS(filepath.Join(c.dir, "class/pell_underhay"))))
	require.NoError(t, os.RemoveAll(filepath.Join(c.dir, "class")))
	c.run("tournament --resume --out week --games 30")

	lines := slices.Collect(strings.Lines(c.read("week/games.jsonl")))
	assert.GreaterOrEqual(t, tableIn(t, filepath.Join(c.dir, "week")).Rounds, 30)
	assert.Subset(t, lines, slices.Collect(strings.Lines(counted)))
	assert.Contains(t, c.run("report week --json"), `"rules":2`)
	assert.Contains(t, c.run("grade week 4103 --json"), `"grade":55`)
	assert.Contains(t, c.run("grade week 4104 --json"), `"grade":0`)
}

func TestTheThirdReleasesResultsKeepTheirGradesAndTheirFiles(t *testing.T) {
	c := copyReleased(t, "battleship")
	c.dir = filepath.Join(c.dir, "third")
	stored := map[string]string{}
	for _, name := range []string{"week/games.jsonl", "week/accepted.json", "week/overrides.json", "week/gradebook.csv", "week2/gradebook.csv", "term/gradebook.csv"} {
		stored[name] = c.read(name)
	}
	standings, season := c.records("week/standings.csv"), c.records("term/season.csv")

	assert.Contains(t, c.run("grade term 4105 --json"), `"grade":77`)
	c.run("report week")
	c.run("report week2")
	c.run("season week week2 --drop-lowest 1 --out term")

	c.assertKeeps(standings, "week/standings.csv", "note", "same_as")
	c.assertKeeps(season, "term/season.csv")
	for name, text := range stored {
		assert.Equal(t, text, c.read(name), name)
	}
	assert.NoFileExists(t, filepath.Join(c.dir, "week/gradebook-edited.csv"))
}

func TestTheThirdReleasesResultsCanBeAddedTo(t *testing.T) {
	testenv.Program(t, "gcc")
	testenv.Program(t, "gfortran")
	testenv.Program(t, "python3")
	t.Parallel()
	c := copyReleased(t, "battleship")
	c.dir = filepath.Join(c.dir, "third")
	week, log := filepath.Join(c.dir, "week"), c.read("week/games.jsonl")
	before := rowsIn(t, week)
	source, err := os.ReadFile(trivialEntry)
	require.NoError(t, err)
	c.write("wren.c", string(source))

	c.run("accept week 4105 wren.c --why pasted")

	for name, row := range rowsIn(t, week) {
		if before[name].Grade != nil {
			assert.Equal(t, before[name].Grade, row.Grade, name)
		}
	}
	assert.Contains(t, c.run("grade week 4105 --json"), `"status":"graded"`)

	c.run("accept week 4104 --undo")
	c.run("tournament --resume week --within 1s")

	assert.Contains(t, c.run("grade week 4104 --json"), `"status":"held"`, "that release did not keep what the acceptance replaced")
	assert.Contains(t, c.run("grade week 4103 --json"), `"grade":55`)
	assert.True(t, strings.HasPrefix(c.read("week/games.jsonl"), log))
}
