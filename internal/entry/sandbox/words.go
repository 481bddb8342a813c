package sandbox

import (
	"errors"
	"runtime"
	"strings"

	"github.com/mattn/go-shellwords"
)

// SplitWords splits a command at spaces that are not quoted or, on Unix, escaped.
func SplitWords(command string) ([]string, error) {
	return splitWords(command, runtime.GOOS == "windows")
}

func splitWords(command string, keepBackslashes bool) ([]string, error) {
	// Backslashes are swapped for zero bytes while the words are split. No command can contain
	// a zero byte.
	if keepBackslashes {
		command = strings.ReplaceAll(command, `\`, "\x00")
	}
	var parser shellwords.Parser
	// Operators stay in their words: CommandWords leaves them to the shell.
	parser.SetExcludeSeparators([]rune(";&|<>()`")...)
	words, err := parser.Parse(command)
	switch {
	case err != nil:
		return nil, errors.New("a quotation mark is not closed")
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("it is empty")
	}
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "\x00", `\`)
	}
	return words, nil
}

// CommandWords returns the arguments that run a command that SplitWords accepts:
// its own words, or the shell's if it needs one.
func CommandWords(command string) []string {
	words, _ := SplitWords(command)
	switch {
	case !strings.ContainsAny(command, "|&;<>()$`*?~\n") && !strings.Contains(words[0], "=") && words[0] != "exec":
		return words
	case runtime.GOOS == "windows":
		return []string{"cmd", "/C", command}
	}
	return []string{"/bin/sh", "-c", command}
}
