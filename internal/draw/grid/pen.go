// Package grid draws boards and heat maps as text. It uses only the standard
// library, because the entry takes it along when it is packed as one source
// file. Package draw adds what needs more: finding out whether to use colour,
// and measuring and cleaning users' text.
package grid

import "strings"

// A Pen draws. The zero Pen draws plain text, and needs titles in ASCII.
type Pen struct {
	Colour bool
	// Width returns the columns that a line takes on a terminal. It must be set along with Colour.
	Width func(line string) int
}

// An Ink is the parameters of an ANSI colour sequence. Boards are drawn every
// turn, and a styling library's work for each cell would cost more than the turn itself.
type Ink string

// The inks.
const (
	Bold   Ink = "1"
	Faint  Ink = "2"
	Red    Ink = "1;31"
	Green  Ink = "32"
	Yellow Ink = "1;33"
	Cyan   Ink = "36"
)

// Paint returns the text in an ink, or unchanged if the pen has no colour.
func (p Pen) Paint(ink Ink, text string) string {
	if !p.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(ink) + "m" + text + "\x1b[m"
}

func (p Pen) width(line string) int {
	if p.Width == nil {
		return len(line)
	}
	return p.Width(line)
}

// A panel is a block of lines that stands beside others.
type panel []string

func (p Pen) sideBySide(panels []panel) string {
	const gap = 4
	height := 0
	widths := make([]int, len(panels))
	for i, lines := range panels {
		height = max(height, len(lines))
		for _, line := range lines {
			widths[i] = max(widths[i], p.width(line))
		}
	}
	var out strings.Builder
	for row := range height {
		pad := 0
		for i, lines := range panels {
			if row < len(lines) && lines[row] != "" {
				out.WriteString(strings.Repeat(" ", pad))
				out.WriteString(lines[row])
				pad = -p.width(lines[row])
			}
			pad += widths[i] + gap
		}
		out.WriteByte('\n')
	}
	return out.String()
}
