package console

import (
	"fmt"
	"strings"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/protocol"
	"battleship/referee"
)

// This file shows a recorded game in the terminal, a round at a time.

// rounds counts a turn of each side as one round, and a turn with no answer too.
func rounds(game gamelog.Game) int {
	turns := len(game.Codes)
	if game.Faults[turns%2] != nil {
		turns++
	}
	return max((turns+1)/2, 1)
}

func heading(style draw.Style, game gamelog.Game) string {
	return style.Bold(draw.Safe(fmt.Sprintf("Game %d: %s against %s", game.Number, game.Names[referee.First], game.Names[referee.Second]))) + "\n"
}

// frame draws the game after a round, from 1, and its ending after the last.
func frame(style draw.Style, game gamelog.Game, round int) string {
	if game.Forfeit() {
		return ending(style, game)
	}
	last, sofar := round == rounds(game), game
	if !last {
		sofar.Codes, sofar.Faults = game.Codes[:2*round], [2]*gamelog.Fault{}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Round %d of %d\n", round, rounds(game))
	out.WriteString(style.Boards(
		draw.Board{Title: game.Names[referee.First], Shots: sofar.Shots(referee.Second)},
		draw.Board{Title: game.Names[referee.Second], Shots: sofar.Shots(referee.First)}))
	for i := 2 * (round - 1); i < len(sofar.Codes); i++ {
		words := meaning(game.Codes, i)
		if fault := sofar.Faults[i%2]; fault != nil && i == len(game.Codes)-1 {
			words = style.Bad(string(fault.Kind)) + ", which the boards leave out"
		}
		fmt.Fprintf(&out, "  %s  %s: %s\n", style.Bold(game.Codes[i].String()), draw.Safe(game.Names[i%2]), words)
	}
	if last {
		out.WriteString("\n" + ending(style, game))
	}
	return out.String()
}

// meaning puts the i-th code into words.
func meaning(codes []protocol.Code, i int) string {
	shot, _ := codes[i].Shot()
	if i == 0 {
		return fmt.Sprintf("I open fire at %v", shot)
	}
	answered, _ := codes[i-1].Shot()
	switch result := codes[i].Result(); {
	case result == board.GameOver:
		return fmt.Sprintf("%v sank my last ship; game over", answered)
	case result.Sunk():
		return fmt.Sprintf("%v sank my %s; I fire at %v", answered, strings.TrimPrefix(result.String(), "sunk "), shot)
	default:
		return fmt.Sprintf("%v is a %v; I fire at %v", answered, result, shot)
	}
}

func ending(style draw.Style, game gamelog.Game) string {
	text := style.Bold(draw.Safe(game.Outcome())) + "\n"
	for side, fault := range game.Faults {
		if fault != nil {
			text += draw.Safe(game.Names[side]+": "+fault.Reason) + "\n"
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
