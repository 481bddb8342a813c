//go:build unix

package console

import (
	"bufio"
	"context"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"
)

func TestKeysStepThroughAGame(t *testing.T) {
	t.Setenv("TERM", "xterm")
	person, terminal, err := pty.Open()
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = person.Close(), terminal.Close() })
	before, err := term.GetState(int(terminal.Fd()))
	require.NoError(t, err)

	viewer, screen := NewViewer(terminal, terminal), bufio.NewReader(person)
	await := func(text string) (line string) {
		for !strings.Contains(line, text) {
			line, err = screen.ReadString('\n')
			require.NoError(t, err)
		}
		return strings.TrimSpace(line)
	}
	for last, want := range map[string]error{"q": ErrQuit, "\x03": context.Canceled} {
		shown := make(chan error, 1)
		go func() { shown <- viewer.Show(t.Context(), crashedGame()) }()
		await("Round 1 of 3")
		for _, step := range [][2]string{{"\x1b[C", "2"}, {"\r", "3"}, {"\r", "3"}, {"\x1b[D", "2"}, {"\x1b[1~", "1"}, {"\x1bOF", "3"}} {
			_, err := person.WriteString(step[0])
			require.NoError(t, err)
			assert.Equal(t, "Round "+step[1]+" of 3", await("Round"), "after %q", step[0])
		}
		_, err = person.WriteString(last)
		require.NoError(t, err)
		await(leaveScreen)
		await("Segmentation fault")
		require.ErrorIs(t, <-shown, want)
	}
	after, err := term.GetState(int(terminal.Fd()))
	require.NoError(t, err)
	assert.Equal(t, before, after)
}
