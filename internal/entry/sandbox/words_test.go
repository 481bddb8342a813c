package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSplitWords(t *testing.T) {
	for _, c := range []struct {
		command string
		windows bool
		want    []string
	}{
		{`python3  bot.py -x`, false, []string{"python3", "bot.py", "-x"}},
		{`"my bot"/run 'a "b"' c\ d ""`, false, []string{"my bot/run", `a "b"`, "c d", ""}},
		{"make && (./bot 2>log | tee $HOME/x; `y`) # z", false, []string{"make", "&&", "(./bot", "2>log", "|", "tee", "$HOME/x;", "`y`)", "#", "z"}},
		{`C:\new\tools\bot.exe \\server\share\`, true, []string{`C:\new\tools\bot.exe`, `\\server\share\`}},
		{`"C:\Program Files (x86)\O'Neil\" 'a\b c'`, true, []string{`C:\Program Files (x86)\O'Neil\`, `a\b c`}},
	} {
		words, err := splitWords(c.command, c.windows)
		require.NoError(t, err, c.command)
		assert.Equal(t, c.want, words)
	}
	for command, want := range map[string]string{`a "b`: "not closed", `a 'b`: "not closed", " \t": "empty", `"" a`: "empty"} {
		_, err := splitWords(command, false)
		assert.ErrorContains(t, err, want, command)
	}
}
