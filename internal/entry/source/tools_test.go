package source

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnInstallationLeavesOutTheRestOfItsFolder(t *testing.T) {
	prefix, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for _, dir := range []string{"bin", "lib", "credentials", "share"} {
		require.NoError(t, os.Mkdir(filepath.Join(prefix, dir), 0o700))
	}
	assert.Equal(t, []string{filepath.Join(prefix, "bin"), filepath.Join(prefix, "lib")}, installation(prefix))

	t.Setenv("HOME", prefix)
	t.Setenv("USERPROFILE", prefix)
	assert.Empty(t, installation(prefix))
}
