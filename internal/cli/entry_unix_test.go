//go:build unix

package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// battleshipProcess runs the command that TestMain has put on PATH.
func battleshipProcess(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, "battleship", args...)
}

func TestEntryOutlastsItsStreams(t *testing.T) {
	const turns = 500
	for _, trouble := range []string{"closed stderr", "unread stderr", "closed stdout"} {
		t.Run(trouble, func(t *testing.T) {
			reader, writer, err := os.Pipe()
			require.NoError(t, err)
			t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
			if strings.HasPrefix(trouble, "closed") {
				require.NoError(t, reader.Close())
			}
			var out strings.Builder
			cmd := battleshipProcess(t, "--target", "hunt", "--dossier", "missing") // which it warns of before it plays
			cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(strings.Repeat("011\n", turns)), &out, writer
			if trouble == "closed stdout" {
				cmd.Stdout, cmd.Stderr = writer, &out
				require.NoError(t, cmd.Run())
				assert.Contains(t, out.String(), "the opponent has gone")
				return
			}
			require.NoError(t, cmd.Run())
			assert.Len(t, strings.Fields(out.String()), turns)
		})
	}
}

func TestEntryAnswersUTF16ATurnAtATime(t *testing.T) {
	for _, turns := range [][]string{
		{"\xff\xfe8\x003\x00\r\x00\n\x00", "8\x004\x00\r\x00\n\x00"},
		{"\xfe\xff\x008\x003\x00\n", "\x008\x004\x00\n"},
	} {
		cmd := battleshipProcess(t, "--fleet", strings.Trim(sampleFleet, `"`))
		in, err := cmd.StdinPipe()
		require.NoError(t, err)
		out, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		answers := bufio.NewScanner(out)
		for i, turn := range turns {
			_, err := io.WriteString(in, turn)
			require.NoError(t, err)
			require.True(t, answers.Scan())
			assert.Regexp(t, "^"+"12"[i:i+1]+"[1-9][1-9]$", answers.Text())
		}
		require.NoError(t, in.Close())
		require.NoError(t, cmd.Wait())
	}
}

// typeAt runs a command in a pseudo-terminal, types each line at its prompt,
// and returns what the screen showed.
func typeAt(t *testing.T, cmd *exec.Cmd, lines ...string) string {
	t.Helper()
	terminal, err := pty.Start(cmd)
	require.NoError(t, err)
	var screen strings.Builder
	shown := bufio.NewReader(io.TeeReader(terminal, &screen))
	for _, line := range lines {
		_, err := shown.ReadString('>')
		require.NoError(t, err, screen.String())
		_, err = io.WriteString(terminal, line)
		require.NoError(t, err)
	}
	_, _ = io.Copy(io.Discard, shown) // Linux ends a terminal's output with an error
	require.NoError(t, cmd.Wait())
	require.NoError(t, terminal.Close())
	return screen.String()
}

func TestEntryAtATerminal(t *testing.T) {
	for _, noColour := range []string{"", "1"} {
		cmd := battleshipProcess(t, "--fleet", strings.Trim(sampleFleet, `"`))
		cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR="+noColour)
		screen := typeAt(t, cmd, "\n", "?\n", "4x\n", "083\n", "584\n", "084\n", "undo\n", "900\n")
		for _, said := range []string{
			"My fleet", "first digit", "is not a code", "You fire at row 8, column 3.", "is impossible", "sank my PT Boat", "Took back", "I win.",
		} {
			assert.Contains(t, screen, said)
		}
		assert.Equal(t, noColour == "", strings.Contains(screen, "\x1b["))
	}
}

func TestPlayAtATerminal(t *testing.T) {
	const endOfInput = "\x04"
	screen := typeAt(t, battleshipProcess(t, "play", "--fleet", strings.Trim(sampleFleet, `"`)), "83\n", "8 4\n", endOfInput)
	assert.Contains(t, screen, "sank my PT Boat")
	assert.Contains(t, screen, "The input ended")
}

func TestServePrintsItsAddressAndStopsAtCtrlC(t *testing.T) {
	cmd := battleshipProcess(t, "serve", "--addr", "127.0.0.1:0")
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	require.Regexp(t, `^Play at http://127\.0\.0\.1:\d+\n`, line)
	response, err := http.Get(strings.Fields(line)[2])
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusOK, response.StatusCode)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.NoError(t, cmd.Wait())
}
