// Package draw renders boards, heat maps and tables as text for a terminal or
// a pipe. Colour only adds to a drawing: each reads as well without it.
package draw

import (
	"io"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"
)

// A Style draws with or without colour. The zero Style has none.
type Style struct{ colour bool }

// For returns the style that suits w: colour only on a terminal, and never
// when NO_COLOR is set.
func For(w io.Writer) Style {
	file, ok := w.(*os.File)
	if !ok || !IsTerminal(file) || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return Style{}
	}
	lipgloss.EnableLegacyWindowsANSI(file)
	return Style{colour: true}
}

// IsTerminal reports whether a reader or a writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// An ink is the parameters of an ANSI colour sequence. Boards are drawn every
// turn, and a lipgloss.Style for each cell would cost more than the turn itself.
type ink string

const (
	bold   ink = "1"
	faint  ink = "2"
	red    ink = "1;31"
	green  ink = "32"
	yellow ink = "1;33"
	cyan   ink = "36"
)

func (s Style) paint(with ink, text string) string {
	if !s.colour || text == "" {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + "\x1b[m"
}

// Bold marks a heading or the main point.
func (s Style) Bold(text string) string { return s.paint(bold, text) }

// Faint marks an aside.
func (s Style) Faint(text string) string { return s.paint(faint, text) }

// Good marks a success.
func (s Style) Good(text string) string { return s.paint(green, text) }

// Warn marks a doubt.
func (s Style) Warn(text string) string { return s.paint(yellow, text) }

// Bad marks a failure.
func (s Style) Bad(text string) string { return s.paint(red, text) }

// A panel is a block of lines that stands beside others.
type panel []string

func sideBySide(panels []panel) string {
	const gap = 4
	height := 0
	widths := make([]int, len(panels))
	for i, p := range panels {
		height = max(height, len(p))
		for _, line := range p {
			widths[i] = max(widths[i], width(line))
		}
	}
	var out strings.Builder
	for row := range height {
		pad := 0
		for i, p := range panels {
			if row < len(p) && p[row] != "" {
				out.WriteString(strings.Repeat(" ", pad))
				out.WriteString(p[row])
				pad = -width(p[row])
			}
			pad += widths[i] + gap
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// width returns the columns that a line takes, at once if it is plain ASCII.
func width(line string) int {
	for i := range len(line) {
		if line[i] < ' ' || line[i] > '~' {
			return lipgloss.Width(line)
		}
	}
	return len(line)
}
