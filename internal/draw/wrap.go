package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Wrap breaks prose at its spaces, to fit a terminal of 80 columns.
func Wrap(text string) string {
	// Wordwrap also breaks at every hyphen, which would split a flag or a ship such as 11-15.
	const nonBreakingHyphen = "\u2011"
	wrapped := ansi.Wordwrap(strings.ReplaceAll(text, "-", nonBreakingHyphen), 79, "")
	return strings.ReplaceAll(wrapped, nonBreakingHyphen, "-")
}
