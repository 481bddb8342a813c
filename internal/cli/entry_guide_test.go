package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// guideScript returns the bot author's guide as a shell script, with few games.
// Its Go block is saved as main.go, as the guide tells its reader to do.
func guideScript(t *testing.T) string {
	guide, err := os.ReadFile("../../docs/go-api.md")
	require.NoError(t, err)
	// Without the checksum database, the modules that built this test are enough.
	script := "set -e\nunset GOPROXY\nexport GOSUMDB=off GOWORK=off\n"
	for _, block := range regexp.MustCompile("(?s)```(go|console)\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		if block[1] == "go" {
			script += "cat > main.go <<'END'\n" + block[2] + "END\n"
			continue
		}
		for line := range strings.Lines(block[2]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				command = strings.Replace(command, "battleship tournament", "battleship tournament --audit 5", 1)
				command = strings.Replace(command, "battleship check", "battleship check --games 4", 1)
				script += regexp.MustCompile(`--games \d+`).ReplaceAllString(command, "--games 4")
			}
		}
	}
	return script
}

func TestTheBotAuthorsGuideLeadsFromAnEmptyFolderToAGrade(t *testing.T) {
	shell := testenv.Program(t, "bash")
	goTool := testenv.Program(t, "go")
	testenv.Program(t, "tar")
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	if _, err := os.Stat(filepath.Join(root, "vendor")); err == nil {
		testenv.Missing(t, "a module cache, which the source archive does without")
	}
	w := workshop{t, t.TempDir()}
	require.NoError(t, os.Symlink(root, filepath.Join(w.dir, "battleship")))

	output, boards := w.run("", shell, "-c", guideScript(t))
	assert.Contains(t, boards, "My fleet")
	assert.Contains(t, output, "mybot passes.")
	assert.NotContains(t, output, "warning")
	assert.Regexp(t, `mybot +\d+\.\d.*this entry`, output)
	standings, err := os.ReadFile(filepath.Join(w.dir, "week1", "standings.csv"))
	require.NoError(t, err)
	assert.Regexp(t, `\n\d,mybot,yes,yes,4,`, string(standings))
	assert.FileExists(t, filepath.Join(w.dir, "entry.go"))

	w.dir = filepath.Join(w.dir, "mybot")
	source, err := os.ReadFile(filepath.Join(w.dir, "main.go"))
	require.NoError(t, err)
	rebuild := func(old, changed string) {
		require.Contains(t, string(source), old)
		require.NoError(t, os.WriteFile(filepath.Join(w.dir, "main.go"), []byte(strings.Replace(string(source), old, changed, 1)), 0o600))
		w.run("", goTool, "build", "-o", "changed.exe")
	}

	rebuild("return best", "return best / 2")
	play := func(seed string) string {
		codes, talk := w.run("000\n011\n012\n", shell, "-c", "BATTLESHIP_SEED="+seed+" ./changed.exe")
		return codes + talk
	}
	first := play("1")
	assert.Equal(t, first, play("1"), "the referee's seed repeats a game")
	assert.NotEqual(t, first, play("2"))
	report, _ := w.run("", "battleship", "check", "./changed.exe")
	assert.Regexp(t, `(?s)warning.*the\s+targeter\s+chose\s+\d\d,\s+which\s+it\s+had\s+already\s+tried`, report)

	rebuild("placement.Champion()", "placement.Fixed(board.Fleet{})")
	_, complaint := w.run("000\n", shell, "-c", "! ./changed.exe")
	assert.Contains(t, complaint, "the placer returned an empty fleet")
}
