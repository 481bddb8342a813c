package sandbox

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"unicode"
)

// SplitWords splits a command at blanks that are not quoted or, on Unix, escaped.
func SplitWords(command string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	inWord, escaped := false, false
	for _, r := range command + " " {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'' && os.PathSeparator != '\\':
			escaped, inWord = true, true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	switch {
	case inWord:
		return nil, errors.New("a quotation mark is not closed")
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("it is empty")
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
