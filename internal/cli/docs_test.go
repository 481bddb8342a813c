package cli

import (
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

func docs(t *testing.T) map[string]string {
	paths, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	reference, err := filepath.Glob("../../docs/reference/*.md")
	require.NoError(t, err)
	pages := map[string]string{}
	for _, path := range slices.Concat(paths, reference, []string{"../../README.md"}) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[filepath.ToSlash(path)] = string(text)
	}
	return pages
}

// TestDocsCommandsRun runs each page's sh blocks in order, in a folder of their
// own and with few games. Commands of the go tool are left to CI.
func TestDocsCommandsRun(t *testing.T) {
	shell := testenv.Program(t, "bash")
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```")
	manyGames := regexp.MustCompile(`--games \d\d+`)
	longSearch := regexp.MustCompile(`--worst(.*?)( --search \d+)?\n`)
	for path, text := range docs(t) {
		var commands []string
		for _, block := range blocks.FindAllStringSubmatch(text, -1) {
			for line := range strings.Lines(block[1]) {
				line = strings.Replace(line, "tournament class", "tournament class --audit 2", 1)
				line = longSearch.ReplaceAllString(line, "--worst$1 --search 1 --games 2\n")
				if !strings.HasPrefix(line, "go ") && !strings.Contains(line, " go test ") {
					commands = append(commands, manyGames.ReplaceAllString(line, "--games 2"))
				}
			}
		}
		if len(commands) == 0 {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			for mention, programs := range map[string][]string{
				"testdata/entries": {"gcc", "gfortran", "javac", "python3"}, "init c": {"gcc"}, "init fortran": {"gfortran"}, "parallel ": {"parallel"},
			} {
				if strings.Contains(strings.Join(commands, ""), mention) {
					for _, program := range programs {
						testenv.Program(t, program)
					}
				}
			}
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS("../../testdata")))
			built, err := exec.LookPath("battleship")
			require.NoError(t, err)
			require.NoError(t, os.Symlink(built, filepath.Join(dir, "battleship")))
			for _, line := range commands {
				run := exec.Command(shell, "-o", "pipefail", "-c", line)
				run.Dir = dir
				output, err := run.CombinedOutput()
				require.NoError(t, err, "%s%s", line, output)
			}
		})
	}
}

// anchors returns the names by which a link can reach a page's headings.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.+)$`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestDocsNameWhatExists(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	benchmarks := regexp.MustCompile(`go test (\./\S+) .*-bench '?(\w+)`)
	pages := docs(t)
	for path, text := range pages {
		for _, link := range links.FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if assert.FileExists(t, target, path) && link[2] != "" {
				assert.Contains(t, anchors(pages[filepath.ToSlash(target)]), link[2], "%s links to %s", path, link[0])
			}
		}
		for _, named := range benchmarks.FindAllStringSubmatch(text, -1) {
			files, err := filepath.Glob(filepath.Join("../..", named[1], "*_test.go"))
			require.NoError(t, err)
			var source []byte
			for _, file := range files {
				more, err := os.ReadFile(file)
				require.NoError(t, err)
				source = append(source, more...)
			}
			assert.True(t, regexp.MustCompile(`func Benchmark\w*`+named[2]).Match(source), "%s: %s", path, named[0])
		}
	}
}

// TestTheInstructorsGuideIsTrue types the guide's commands in its sample class, and looks
// for each line of output that the guide shows. Numbers and spacing may differ.
func TestTheInstructorsGuideIsTrue(t *testing.T) {
	shell := testenv.Program(t, "bash")
	testenv.Program(t, "gfortran")
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../../testdata/sample-class")))
	// A run of numbers counts as one: after four games, a column may be empty.
	numbers := regexp.MustCompile(`<?[\d.]+( +<?[\d.]+)*`)
	shape := func(text string) string {
		return strings.Join(strings.Fields(numbers.ReplaceAllString(text, "0")), " ")
	}
	guide := docs(t)["../../docs/running-a-class.md"]
	blocks := regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(guide, -1)
	require.NotEmpty(t, blocks)
	var output []byte
	for _, block := range blocks {
		for line := range strings.Lines(block[1]) {
			if command, typed := strings.CutPrefix(line, "$ "); typed {
				run := exec.Command(shell, "-c", strings.Replace(command, "--out week1", "--games 4 --audit 4 --out week1", 1))
				run.Dir = dir
				var err error
				output, err = run.CombinedOutput()
				require.NoError(t, err, "%s%s", command, output)
			} else if line != "...\n" {
				assert.Contains(t, shape(string(output)), shape(line))
			}
		}
	}
	standings, err := os.ReadFile(filepath.Join(dir, "week1", "standings.csv"))
	require.NoError(t, err)
	assert.Contains(t, string(standings), `"Ashgrove, Wren",yes,yes,`, "the rescued program plays correctly")
}
