package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestVersionsAsToolsPrintThem(t *testing.T) {
	for _, c := range [][3]string{
		{"gcc", "gcc (Debian 12.2.0-14+deb12u1) 12.2.0\nCopyright (C) 2022", "gcc 12.2.0"},
		{"gcc", "x86_64-conda-linux-gnu-gcc (conda-forge gcc 9.5.0-19) 9.5.0", "gcc 9.5.0"},
		{"g++", "Apple clang version 15.0.0 (clang-1500.3.9.4)\nTarget: arm64-apple-darwin23.4.0", "clang 15.0.0"},
		{"javac", "Picked up JAVA_TOOL_OPTIONS: -Dlevel=1.5\njavac 21", "javac 21"},
		{"go", "go version go1.26.8 linux/amd64", "go 1.26.8"},
		{"node", "v22.1.0", "node 22.1.0"},
		{"gcc", "", "gcc"},
	} {
		assert.Equal(t, c[2], parseVersion(c[0], c[1]).String())
	}
}

// The messages are those of Go 1.23.
func TestAGoErrorIsExcusedOnlyUnderAReleaseThatLacksTheFeature(t *testing.T) {
	recipe, err := Plan(Bundle{{Name: "bot.go", Data: []byte("package main\nfunc main() { _ = new(9) }")}})
	require.NoError(t, err)
	for message, want := range map[string]string{
		"undefined: strings.SplitSeq":                                     "1.24",
		"wg.Go undefined (type sync.WaitGroup has no field or method Go)": "1.25",
		"9 is not a type":           "1.26",
		"undefined: strings.Splitt": "",
		"undefined: slices.Sorted":  "",
	} {
		failure := ReadFailure("# command-line-arguments\n./bot.go:2:19: " + message)
		assert.Equal(t, want, recipe.NeededRelease(Version{"go", "1.23.12"}, failure), message)
		assert.Empty(t, recipe.NeededRelease(Version{"go", "1.26"}, failure), message)
	}
}

func TestAMakefilesFlagsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][]string{
		"CFLAGS=-D GRID -I lib -O2":                {"-DGRID", "-Ilib"},
		"CFLAGS+=-DNAME=\\\"bot\\\" -DT='\"a b\"'": {`-DNAME="bot"`, `-DT="a b"`},
		"DIR = lib\nFLAGS = -I$(DIR) -DN=-1 # -DX": {"-DN=-1", "-Ilib"},
		"all:\n\tls -l bot; gcc -o my-lib -lm":     {"-lm"},
		"FLAGS = -fplugin=x.so -I @file -D -B.":    nil,
	} {
		assert.Equal(t, want, makefileFlags(File{Data: []byte(text)}), text)
	}
}
