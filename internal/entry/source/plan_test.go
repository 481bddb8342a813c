package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	cProgram       = "int main(void) {}"
	fortranProgram = "program a\nend"
	pythonProgram  = "while True: input()"
	javaProgram    = "public static void main(String[] a) {}"
)

// plan takes names and contents by turns, and returns the recipe as text.
func plan(files ...string) string {
	recipe, err := Plan(bundleOf(files...))
	if err != nil {
		return err.Error()
	}
	text := recipe.Language.Name + ":"
	for _, command := range append(recipe.Builds, recipe.Run) {
		text += " " + strings.Join(command, " ") + ";"
	}
	return text
}

func TestWhichFileIsTheProgram(t *testing.T) {
	for _, test := range []struct {
		want, note string
		files      []string
	}{
		{"bot.py", "", []string{"bot.py", pythonProgram, "test_bot.py", "import bot\ndef test_fleet(): pass"}},
		{"bot.py", "", []string{"bot.py", pythonProgram, "checks.py", "import unittest, bot\nunittest.main()"}},
		{"bot.py", "simulate.py is another", []string{"bot.py", pythonProgram, "simulate.py", "import bot\nbot.play()"}},
		{"bot.py", "", []string{"bot.py", pythonProgram, "venv/pyvenv.cfg", "", "venv/lib/probe.c", cProgram, "venv/bin/main.py", pythonProgram}},
		{"bot.py", "", []string{"bot.py", pythonProgram, "bin/main.py", pythonProgram, "pyvenv.cfg", ""}},
		{"pkg/cli.py", "", []string{"__init__.py", "", "pkg/cli.py", pythonProgram, "setup.py", "setup()"}},
		{"go.py", "", []string{"game.py", "def play(): input()", "go.py", "from game import play\nplay()", "notes.py", "print(1)"}},
		{"play", "", []string{"navy/__init__.py", "", "navy/cli.py", "def ask(): input()", "play", "#!/usr/bin/env python3\r\nfrom navy.cli import *\nask()"}},
		{"Game/Game.cpp", "is another", []string{"Game.Tests/Runner.cpp", cProgram + " ", "Game/Game.cpp", cProgram}},
		{"test.py", "", []string{"board.py", "def ask(): input()", "test.py", "import board\nboard.ask()"}},
		{"a.py", "", []string{"a.py", "import b\n" + pythonProgram, "b.py", "import a"}},
		{"bot.js", "", []string{"bot.js", "require('./io')", "io.test.js", "test('a', f)", "io.js", "exports.a = 1", "node_modules/x/index.js", "process.stdin"}},
		{"bot.c", "", []string{"bot.c", cProgram, "board.c", "/* int main() {} */", "build/CMakeFiles/3.2/CMakeCCompilerId.c", cProgram}},
		{"src/bot.c", "BoardTest.c is another", []string{"BoardTest.c", "int main() {}", "src/bot.c", cProgram}},
		{"bot.cpp", "", []string{"all.cpp", "#include <gtest/gtest.h>\n" + cProgram, "bot.cpp", cProgram}},
		{"bot.c", "bot.py is another", []string{"bot.c", cProgram, "bot.py", pythonProgram}},
		{"latest.c", "sizes.c is another", []string{"latest.c", "int main() { scanf(); }", "sizes.c", cProgram}},
		{"test.f90", "", []string{"grid.f90", "module grid\nend", "test.f90", fortranProgram}},
		{"main.f90", "main.f90 was taken as the program, and main_final.f90 is another main program",
			[]string{"main.f90", fortranProgram, "main_final.f90", fortranProgram + " "}},
		{"ships.f90", "bot_old.f90 is another", []string{"bot_old.f90", fortranProgram, "ships.f90", fortranProgram + " "}},
		{"bot.f", "test.f is another", []string{"bot.f", "C A BOT\n      IMPLICIT NONE\n      READ *, I\n      END\n", "test.f", fortranProgram}},
		{"test.f90", "", []string{"f.f90", "integer function f()\ninteger :: i\nend", "sizes.f90", "integer :: n", "test.f90", fortranProgram}},
		{"bot (1).f90", "bot.f90 is another", []string{"bot (1).f90", fortranProgram, "bot.f90", fortranProgram}},
		{"GameTester.java", "", []string{"Game.java", "class Game {}", "GameTester.java", javaProgram}},
		{"Game.java", "Board.java is another", []string{"Board.java", javaProgram, "Game.java", javaProgram + "System.in"}},
		{"cmd/bot", "cmd/bench is another", []string{"cmd/bench/a.go", "package main", "cmd/bot/a.go", "package main", "go.mod", "", "vendor/x/gen.go", "package main"}},
	} {
		recipe, err := Plan(bundleOf(test.files...))
		require.NoError(t, err, test.files)
		assert.Equal(t, test.want, recipe.Main, test.files)
		if test.note == "" {
			assert.Empty(t, recipe.Notes, test.files)
		} else {
			assert.Contains(t, strings.Join(recipe.Notes, ";"), test.note, test.files)
		}
	}
}

func TestWhatIsBuiltAndHow(t *testing.T) {
	statement := "      X = 1" + strings.Repeat(" ", 61)
	for _, test := range [][2]string{
		{`^C: .* -x c \./-My Bot\.C -lm`, plan("-My Bot.C", cProgram)},
		{`^C\+\+: .* \./bot\.C`, plan("bot.C", "#include <iostream>\n"+cProgram)},
		{`-x c \./bot\.c \./board\.c -lm`, plan("README", "", "board.c", "", "bot.c", cProgram, "old/board.c", "", "old/bot.c", cProgram, "tests/fake.c", "")},
		{`-x c \./bot\.c -lm`, plan("bot.c", "#include \"all.h\"\n"+cProgram, "all.h", `#include "board.c"`, "board.c", "")},
		{`-x c \./board\.c \./bot\.c -lm`, plan("bot.c", "#include \"board.h\"\n"+cProgram, "board.h", "", "board.c", "", "test.c", "#include \"board.c\"\n"+cProgram)},
		{`-x f95 \./z\.f90 -x f95-cpp-input \./b\.F90 -x f95 \./a\.F90;`,
			plan("a.F90", "PROGRAM a\r\nuse b", "b.F90", "#define N 9\nmodule b\r\n  use :: Z\r\n", "z.f90", "MODULE z ! base\r\n")},
		{`optimizations -x f77 \./a\.f77 -ffixed-line-length-72;`, plan("a.f77", "      PROGRAM A\n      INCLUDE 'B.F'\n"+statement+"SEA00010", "b.f", "")},
		{`length-none;`, plan("a.f", statement+" + Y")},
		{`length-72;`, plan("a.f", statement+"! + Y\nC"+statement+"(see above)")},
		{`^Java: .* \.renamed/Fleet\.java; .* week\.Player;`, plan("homework 3.JAVA",
			"package week; // public class No\npublic final class Fleet { String s = \"}\"; class In {} }\nclass Player { "+javaProgram+" }")},
		{`classes \./b/Aim\.java \./a/Bot\.java;`, plan("a/Bot.java", "package a; import b.*; class Bot { Aim aim; "+javaProgram+" } // Unused",
			"a/Unused.java", "package a; class Unused {}", "b/Aim.java", "package b; public class Aim {}", "c/Aim.java", "package c; class Aim {}", "module-info.java", "module a {}")},
		{`^Python: .* run bot\.PY;`, plan("bot.PY", "\xff\xfei\x00")},
		{`run navy/main\.py;`, plan("__init__.py", "", "aim.py", "", "main.py", "from navy.aim import shot\n"+pythonProgram)},
		{`--edition=2021 .* \./a\.rs;`, plan("a.rs", "fn main() {}")},
		{`--edition=2024 `, plan("Cargo.toml", "\ufeff[package]\r\nedition = \"2024\"", "src/main.rs", "fn main() {}")},
		{`--edition=2015 `, plan("Cargo.toml", "[package]", "src/main.rs", "fn main() {}")},
		{`^Go: .* \./entry\.main\.go;`, plan("_my bot_test.go", "package main\nfunc main() {}")},
		{`^Go: .* \./\.;`, plan("go.mod", "", "main.go", "package main", "testdata/a.c", cProgram, "tools/gen.go", "package main")},
	} {
		assert.Regexp(t, test[0], test[1])
	}
}

func TestWhyNothingCanBeRun(t *testing.T) {
	for _, test := range [][2]string{
		{`more than one main program \(a\.c and b\.c\).*entry\.toml`, plan("a.c", cProgram, "b.c", cProgram+" ")},
		{`no package main`, plan("go.mod", "")},
		{`it is empty`, plan()},
		{`it is empty`, plan("bot.f90", "\r\n")},
		{`one extension too many.*named bot\.f90`, plan("bot.f90.txt", "")},
		{`archive inside`, plan("bot.zip", "")},
		{`use \.zip`, plan("bot.xz", "")},
		{`only installed libraries`, plan("node_modules/a/index.js", "a")},
		{`bot\.docx is not a program.*Fortran, C,`, plan("bot.docx", "")},
		{`hand in the source code`, plan("bot", "\x7fELF") + plan("bot.exe", "MZ\x00")},
	} {
		assert.Regexp(t, test[0], test[1])
	}
}

func TestPlanLeavesTheSubmissionAlone(t *testing.T) {
	files := bundleOf("_bot.go", "func main() {}\r\n")
	_, err := Plan(files)
	require.NoError(t, err)
	assert.Equal(t, bundleOf("_bot.go", "func main() {}\r\n"), files)
}

func TestADataFileIsFoundWhereItsAuthorHadIt(t *testing.T) {
	recipe, err := Plan(bundleOf("README", "", "src/Ships.txt", "fleet", "src/bot.f90", "program a\nopen(9, file='ships.txt')\nend", "src/notes.txt", ""))
	require.NoError(t, err)
	assert.Equal(t, Bundle{{Name: "ships.txt", Data: []byte("fleet")}}, recipe.Files[4:])
}
