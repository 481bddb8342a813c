package draw

import (
	"regexp"
	"runtime"
	"strings"
	"unicode"
)

// ShellWord quotes text, if it needs it, for a command that the user may paste.
func ShellWord(text string) string { return shellWord(text, runtime.GOOS) }

// shellWord prefers double quotes, which sh, cmd.exe and PowerShell all read.
func shellWord(text, goos string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:@", r) && (r != '\\' || goos != "windows")
	}
	switch {
	case !strings.ContainsFunc(text, special) && !strings.HasPrefix(text, "@"):
		return text
	case goos == "windows":
		// A backslash before the closing quote would make that a part of the text.
		return `"` + regexp.MustCompile(`(\\*)("|$)`).ReplaceAllString(text, "$1$1$2$2") + `"`
	case !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
