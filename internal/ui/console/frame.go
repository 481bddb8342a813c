package console

import (
	"fmt"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/protocol"
	"battleship/referee"
)

// rounds counts a turn of each side as one round, and a turn with no answer too.
func rounds(game gamelog.Game) int {
	turns := len(game.Codes)
	if game.Faults[turns%2] != nil {
		turns++
	}
	return max((turns+1)/2, 1)
}

func heading(style draw.Style, game gamelog.Game) string {
	return style.Bold(draw.Safe(fmt.Sprintf("Game %d: %s against %s", game.Number, draw.PlayerName(game.Names[referee.First]), draw.PlayerName(game.Names[referee.Second])))) + "\n"
}

// frame draws the game after a round, from 1, and its ending after the last.
func frame(style draw.Style, game gamelog.Game, round int) string {
	if game.Forfeit() {
		return ending(style, game)
	}
	last, soFar := round == rounds(game), game
	if !last {
		soFar.Codes, soFar.Faults = game.Codes[:2*round], [2]*gamelog.Fault{}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Round %d of %d\n", round, rounds(game))
	out.WriteString(style.Boards(
		draw.Board{Title: draw.PlayerName(game.Names[referee.First]), Shots: soFar.Shots(referee.Second)},
		draw.Board{Title: draw.PlayerName(game.Names[referee.Second]), Shots: soFar.Shots(referee.First)}))
	for i := 2 * (round - 1); i < len(soFar.Codes); i++ {
		read := protocol.Start
		if i > 0 {
			read = game.Codes[i-1]
		}
		words := draw.Narrate(read, game.Codes[i])
		if fault := soFar.Faults[i%2]; fault != nil && i == len(game.Codes)-1 {
			words = style.Bad(string(fault.Kind)) + ", which the boards leave out"
		}
		fmt.Fprintf(&out, "  %s  %s: %s\n", style.Bold(game.Codes[i].String()), draw.Safe(draw.PlayerName(game.Names[i%2])), words)
	}
	if last {
		out.WriteString("\n" + ending(style, game))
	}
	return out.String()
}

func ending(style draw.Style, game gamelog.Game) string {
	text := style.Bold(draw.Safe(game.Outcome())) + "\n"
	for side, fault := range game.Faults {
		if fault != nil {
			text += draw.Safe(draw.PlayerName(game.Names[side])+": "+fault.Reason) + "\n"
		}
	}
	return text
}

// evidence is no part of a frame, since it may be taller than the screen.
func evidence(game gamelog.Game) (text string) {
	for _, fault := range game.Faults {
		if fault != nil && fault.Evidence != "" {
			text += draw.SafeLines(fault.Evidence) + "\n\n"
		}
	}
	return text
}
