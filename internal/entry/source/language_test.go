package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// plan takes names and contents by turns, and returns the recipe as text.
func plan(files ...string) string {
	var b Bundle
	for i := 0; i < len(files); i += 2 {
		b = append(b, File{Name: files[i], Data: []byte(files[i+1])})
	}
	recipe, err := Plan(b)
	if err != nil {
		return err.Error()
	}
	text := recipe.Language + ":"
	for _, command := range append(recipe.Builds, recipe.Run) {
		text += " " + strings.Join(command, " ") + ";"
	}
	return text
}

func TestPlan(t *testing.T) {
	const c, python = "int main(void) {}", "input()"
	for _, test := range [][2]string{
		{`^C: .* \./-My Bot\.c -lm`, plan("-My Bot.C", c)},
		{`^C\+\+: .* \./bot\.cpp`, plan("bot.C", "#include <iostream>\n"+c)},
		{`^C: .*exe \./board\.c \./bot\.c -lm`, plan("README", "", "board.c", "", "bot.c", c, "old/board.c", "", "old/bot.c", c, "plot.py", python)},
		{`^C: .*exe \./main\.c -lm`, plan("main.c", c, "test.c", c)},
		{`more than one main program \(a\.c and b\.c\).*entry\.toml`, plan("a.c", c, "b.c", c)},
		{`^Fortran: .* \./z\.f90 \./b\.f90 \./a\.f90 `, plan("a.F90", "PROGRAM a\r\nuse b", "b.f90", "module b\r\n  use :: Z\r\n", "z.f90", "MODULE z ! base\r\n")},
		{`^Fortran: .*exe \./a\.f `, plan("a.f77", "      PROGRAM A\n      INCLUDE 'b.f'", "b.f", "")},
		{`^Java: .* \./Fleet\.java; .* week\.Player;`, plan("homework 3.JAVA",
			"package week; // public class No\npublic final class Fleet { String s = \"}\"; class In {} }\nclass Player { public static void main(String[] a) {} }")},
		{`^Python: \S+ \{home\}/play\.py;`, plan("board.py", "import sys\nsys.stdin", "play.py", "import board\n"+python)},
		{`^Python: \S+ \{home\}/bot\.py;`, plan("bot.PY", "\xff\xfei\x00")},
		{`^JavaScript: node \{home\}/bot\.js;`, plan("bot.js", "require('./grid')", "grid.js", "")},
		{`^Go: .* \./entry\.main\.go;`, plan("_my bot_test.go", "package main\nfunc main() {}")},
		{`^Go: .* \./\.;`, plan("go.mod", "", "main.go", "package main", "testdata/a.c", c, "tools/gen.go", "package main")},
		{`^Go: .* \./cmd/bot;`, plan("cmd/bot/a.go", "package main", "go.mod", "", "vendor/x/gen.go", "package main")},
		{`no package main`, plan("go.mod", "")},
		{`it is empty`, plan()},
		{`it is empty`, plan("bot.f90", "\r\n")},
		{`one extension too many.*named bot\.f90`, plan("bot.f90.txt", "")},
		{`archive inside`, plan("bot.zip", "")},
		{`use \.zip`, plan("bot.rar", "")},
		{`bot\.docx is not a program.*Fortran, C,`, plan("bot.docx", "")},
	} {
		assert.Regexp(t, test[0], test[1])
	}
}

func TestAProgramForAnotherSystemIsNamedAsThat(t *testing.T) {
	linux, windows := plan("bot", "\x7fELF"), plan("bot.exe", "MZ\x00")
	assert.Contains(t, linux+windows, "hand in the source code")
}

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
