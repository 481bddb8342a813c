package textfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":         "Zoë\n1\n",
		"mark and CRLF": "\ufeffZoë\r\n1\r\n",
		"CR":            "Zoë\r1\r",
		"Windows-1252":  "Zo\xeb\r\n1\r\n",
		"UTF-16LE":      "\xff\xfeZ\x00o\x00\xeb\x00\r\x00\n\x001\x00\n\x00",
		"UTF-16BE":      "\xfe\xff\x00Z\x00o\x00\xeb\x00\n\x001\x00\n",
	} {
		assert.Equal(t, "Zoë\n1\n", Decode([]byte(saved)), name)
	}
	assert.Empty(t, Decode(nil))
}

func TestDecodeJudgesByTheWholeText(t *testing.T) {
	start := strings.Repeat("plain\n", 1000)
	for saved, want := range map[string]string{
		start + "Zoë":             start + "Zoë",
		start + "Zo\xeb":          start + "Zoë",
		"Zoë\x00\x00\x00\x00\x00": "Zoë\x00\x00\x00\x00\x00",
		"\ufeffZoë\xff":           "Zoë\ufffd",
	} {
		assert.Equal(t, want, Decode([]byte(saved)))
	}
}

func TestNewReaderFollowsAMark(t *testing.T) {
	for _, saved := range []string{"Zoë", "\ufeffZoë", "\xff\xfeZ\x00o\x00\xeb\x00"} {
		text, err := io.ReadAll(NewReader(strings.NewReader(saved)))
		require.NoError(t, err)
		assert.Equal(t, "Zoë", string(text))
	}
}

func TestReadKeepsToItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(path, []byte("abc\r\n"), 0o600))
	text, err := Read(path, 5)
	require.NoError(t, err)
	assert.Equal(t, "abc\n", text)
	_, err = Read(path, 4)
	require.ErrorIs(t, err, ErrTooLarge)
	assert.ErrorContains(t, err, "roster.csv")
}
