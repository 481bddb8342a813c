package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

func TestThePackedSourceIsUpToDate(t *testing.T) {
	testenv.Program(t, "go")
	want, err := bundle("battleship/internal/cmd/entry")
	require.NoError(t, err)
	stored, err := os.ReadFile("../../study/pack/entry.go.txt")
	require.NoError(t, err)
	assert.Truef(t, string(want) == string(stored), "run: go generate ./internal/study/pack") //nolint:testifylint // a diff would fill the screen
}
