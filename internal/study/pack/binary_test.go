package pack

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/builtin"
)

func program(t *testing.T, code string) string {
	path := filepath.Join(t.TempDir(), "program")
	require.NoError(t, os.WriteFile(path, []byte(code), 0o755))
	return path
}

func TestPackingAgainReplacesTheEntry(t *testing.T) {
	const code = "machine code that " + playerMark + " and " + dossierMark + " and more"
	solver := builtin.Player{Target: "solver", Place: "hidden"}
	path := program(t, code)
	for _, entry := range []Entry{
		{Player: builtin.Default(), Dossier: "first"},
		{Player: solver, Dossier: "second"},
		{Player: solver},
		{Player: builtin.Default()},
	} {
		var err error
		path, err = Binary(path, filepath.Join(t.TempDir(), "packed"), entry)
		require.NoError(t, err)
		carried, err := Carried(path)
		require.NoError(t, err)
		assert.Equal(t, entry, carried)
	}
	unpacked, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, code, string(unpacked))
}

func TestABinaryThatWouldIgnoreTheEntryIsRefused(t *testing.T) {
	out := filepath.Join(t.TempDir(), "packed")
	_, err := Binary(program(t, "another program"), out, Entry{Player: builtin.Default(), Dossier: "text"})
	require.ErrorContains(t, err, "not a battleship program")

	older := program(t, "a release that only "+dossierMark+" and no more")
	_, err = Binary(older, out, Entry{Player: builtin.Player{Target: "hunt", Place: "edge"}})
	require.ErrorContains(t, err, "give a battleship of this version")
	assert.NoFileExists(t, out)
}

func TestADossierIsFoundWhereEveryReleasePutsIt(t *testing.T) {
	carried, err := Carried(program(t, "code"+"text"+"\x04\x00\x00\x00\x00\x00\x00\x00"+"carries-a-dossier"))
	require.NoError(t, err)
	assert.Equal(t, Entry{Player: builtin.Default(), Dossier: "text"}, carried)
}
