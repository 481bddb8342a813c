// Package draw renders boards, heat maps and tables as text for a terminal or
// a pipe. Colour only adds to a drawing: each reads as well without it.
package draw

import (
	"io"
	"os"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"battleship/internal/draw/grid"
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

// Bold marks a heading or the main point.
func (s Style) Bold(text string) string { return s.Pen().Paint(grid.Bold, text) }

// Faint marks an aside.
func (s Style) Faint(text string) string { return s.Pen().Paint(grid.Faint, text) }

// Good marks a success.
func (s Style) Good(text string) string { return s.Pen().Paint(grid.Green, text) }

// Warn marks a doubt.
func (s Style) Warn(text string) string { return s.Pen().Paint(grid.Yellow, text) }

// Bad marks a failure.
func (s Style) Bad(text string) string { return s.Pen().Paint(grid.Red, text) }

// Width returns the columns that a line takes on a terminal, colours aside.
func Width(line string) int { return ansi.StringWidth(line) }

// Pen returns the pen that draws in this style.
func (s Style) Pen() grid.Pen { return grid.Pen{Colour: s.colour, Width: Width} }
