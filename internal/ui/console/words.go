package console

import (
	"strings"

	"battleship/board"
	"battleship/internal/draw"
)

// outcome is draw.Outcome in colour.
func outcome(style draw.Style, whose string, result board.Result) string {
	switch words := draw.Outcome(whose, result); result {
	case board.Miss:
		return words
	case board.Hit:
		return style.Warn(words)
	default:
		return style.Bad(words)
	}
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }
