package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
	"battleship/internal/testenv/lesser"
)

func TestMain(m *testing.M) {
	// A tournament with a roster keeps its aliases in the user's settings folder.
	settings := filepath.Join(os.TempDir(), "battleship-test-settings")
	if os.Getenv("XDG_CONFIG_HOME") == "" && filepath.Ext(os.Args[0]) == ".test" {
		_ = os.Setenv("XDG_CONFIG_HOME", settings) // the name is valid
	}
	testscript.Main(m, map[string]func(){"battleship": func() { os.Exit(Main()) }, "without": lesser.Main})
}

// TestTranscripts runs the scripts in testdata/script. They find the other
// test data under $TESTDATA.
func TestTranscripts(t *testing.T) {
	testenv.Slow(t)
	testdata, err := filepath.Abs("../../testdata")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "script"),
		// [missing:PROGRAM] is [!exec:PROGRAM], except that in CI it fails.
		Condition: func(condition string) (bool, error) {
			program, known := strings.CutPrefix(condition, "missing:")
			if !known {
				return false, fmt.Errorf("there is no condition %q", condition)
			}
			_, err := exec.LookPath(program)
			if err != nil && os.Getenv("CI") == "true" {
				return false, err
			}
			return err != nil, nil
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(os.Getenv("HOME"), ".rustup")))
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, ".config"))
			return nil
		},
	})
}
