package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFailedWriteLeavesTheFileAsItWas(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	writing := func(text string, err error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, _ = io.WriteString(w, text)
			return err
		}
	}
	require.NoError(t, Write(path, writing("first", nil)))
	require.NoError(t, Write(path, writing("second", nil)))
	require.ErrorIs(t, Write(path, writing("third", io.ErrShortWrite)), io.ErrShortWrite)

	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "second", string(text))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 1)
}

func nothing(io.Writer) error { return nil }

func TestAReplacedFileKeepsItsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "private")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	before, err := os.Stat(path)
	require.NoError(t, err)
	require.NoError(t, Write(path, nothing))
	after, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, before.Mode(), after.Mode())
}

func TestErrorsNameTheFileAndNotItsDraft(t *testing.T) {
	for _, path := range []string{filepath.Join(t.TempDir(), "absent", "file"), t.TempDir()} {
		err := Write(path, nothing)
		require.ErrorContains(t, err, path+": ")
		assert.NotContains(t, err.Error(), ".draft-")
	}
}
