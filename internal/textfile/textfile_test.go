package textfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":              "Zoë\n1\n",
		"mark and CRLF":      "\ufeffZoë\r\n1\r\n",
		"CR":                 "Zoë\r1\r",
		"Windows-1252":       "Zo\xeb\r\n1\r\n",
		"UTF-16LE":           "\xff\xfeZ\x00o\x00\xeb\x00\r\x00\n\x001\x00\n\x00",
		"UTF-16BE":           "\xfe\xff\x00Z\x00o\x00\xeb\x00\n\x001\x00\n",
		"UTF-16LE, unmarked": "Z\x00o\x00\xeb\x00\n\x001\x00\n\x00",
		"UTF-16BE, unmarked": "\x00Z\x00o\x00\xeb\x00\n\x001\x00\n",
	} {
		assert.Equal(t, "Zoë\n1\n", Decode([]byte(saved)), name)
	}
	assert.Empty(t, Decode(nil))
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
