package draw

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

func TestOrdinaryWordsAreQuotedAlikeForEveryShell(t *testing.T) {
	for text, want := range map[string]string{
		"4101": "4101", "ada@school.invalid": "ada@school.invalid", "week-1/held/Zoë": "week-1/held/Zoë",
		"Ashgrove, Wren": `"Ashgrove, Wren"`, "O'Neil": `"O'Neil"`, "@ada": `"@ada"`,
	} {
		assert.Equal(t, want, shellWord(text, "linux"))
		assert.Equal(t, want, shellWord(text, "windows"))
	}
}

func TestWordsForWindows(t *testing.T) {
	for text, want := range map[string]string{`week\held`: `week\held`, `my week\`: `"my week\\"`, `Ada "Al" L`: `"Ada ""Al"" L"`} {
		assert.Equal(t, want, shellWord(text, "windows"))
	}
}

func TestAShellReadsAWordAsItWas(t *testing.T) {
	sh := testenv.Program(t, "sh")
	for _, text := range []string{"a b", "it's", "$HOME", "`date`", `say "hi"`, `back\`, "a!b 'c'", "*", "~", "a;b"} {
		output, err := exec.Command(sh, "-c", "printf %s "+shellWord(text, "linux")).Output()
		require.NoError(t, err)
		assert.Equal(t, text, string(output))
	}
}
