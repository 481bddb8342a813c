package console

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/odds"
)

// impossible says why no fleet fits a shot's result after the view.
func impossible(view board.View, shot board.Shot) string {
	return fmt.Sprintf("the result %d (%v) at %v is impossible: %s", shot.Result, shot.Result, shot.Cell, why(view, shot))
}

func why(view board.View, shot board.Shot) string {
	length := int(shot.Result)
	switch {
	case view.Tried().Has(shot.Cell):
		return "it contradicts the earlier shot at that cell"
	case view.Sunk() == board.FleetShips:
		return "the whole fleet is already sunk"
	case shot.Result == board.GameOver && view.Sunk() < board.FleetShips-1:
		return draw.Plural(board.FleetShips-view.Sunk(), "ship") + " were still afloat"
	case shot.Result.Sunk() && view.Afloat(length) == 0:
		return "no such ship is still afloat"
	case shot.Result.Sunk() && !completesRun(view.Hits(), shot.Cell, length):
		return fmt.Sprintf("that ship needs %d hits in a line through the cell", length)
	}
	var possible []string
	for result := board.Miss; result <= board.SunkBattleship; result++ {
		if _, ok := odds.Witness(view.With(shot.Cell, result)); ok {
			possible = append(possible, fmt.Sprintf("%d (%v)", result, result))
		}
	}
	if len(possible) == 0 {
		return "no fleet fits it and the results before it"
	}
	return "after the results before it, no fleet gives anything there but " + strings.Join(possible, " or ")
}

func completesRun(hits board.Set, cell board.Cell, length int) bool {
	for ship := range board.Ships(length) {
		if ship.Cells().Minus(hits) == board.SetOf(cell) {
			return true
		}
	}
	return false
}

// outcome tells what a shot did to its target, which is "my" or "your" fleet.
func outcome(style draw.Style, whose string, result board.Result) string {
	switch {
	case result == board.GameOver:
		return style.Bad("sank " + whose + " last ship")
	case result.Sunk():
		return style.Bad("sank " + whose + strings.TrimPrefix(result.String(), "sunk"))
	case result == board.Hit:
		return style.Warn("hit")
	default:
		return "missed"
	}
}

func wrap(text string) string { return ansi.Wordwrap(text, 79, "") }

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }
