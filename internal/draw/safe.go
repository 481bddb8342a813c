package draw

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Safe returns a user's text as one line that a terminal shows and does not
// obey: escape sequences are dropped, line breaks and tabs become spaces, and
// other control characters and invalid bytes become U+FFFD.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		default:
			return r
		}
	}, ansi.Strip(strings.ToValidUTF8(text, string(unicode.ReplacementChar))))
}

// SafeLines is Safe for text of several lines, such as a compiler's message.
// It keeps the line breaks, except those at the end.
func SafeLines(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = Safe(strings.TrimSuffix(line, "\r"))
	}
	return strings.Join(lines, "\n")
}

// Clip returns Safe text cut to a number of columns.
func Clip(text string, columns int) string { return ansi.Truncate(Safe(text), columns, "…") }
