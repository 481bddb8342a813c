package console

import (
	"errors"
	"fmt"
	"slices"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/game/honesty"
	"battleship/internal/ui/piped"
	"battleship/protocol"
)

const handHelp = `
Hide five straight ships on paper: Battleship (5 cells), Destroyer (4),
Cruiser (3) and two PT Boats (2). They may touch. Then we exchange codes:

  first digit   what my last shot did: 0 miss (or no shot yet), 1 hit, or sunk:
                2 PT Boat, 3 Cruiser, 4 Destroyer, 5 Battleship
  second digit  the row of your shot, 1 to 9 from the top
  third digit   its column, 1 to 9 from the left

  145    "You hit. I fire at row 4, column 5."
  000    lets me start
  900    "You sank my last ship."
  undo   takes back your last code, as often as you need
  quit   leaves the game
`

// A handGame is a game against a person who keeps a paper board.
type handGame struct {
	dialogue
	*piped.Game
	contender Contender
	streams   Streams
	codes     []protocol.Code // the person's so far
	said      protocol.Code   // the bot's last
}

// ByHand plays one game against a person who types codes at a terminal.
func ByHand(contender Contender, streams Streams) {
	g := handGame{
		dialogue: newDialogue(streams.In, streams.Talk, handHelp),
		Game:     contender.Start(), contender: contender, streams: streams,
	}
	g.say("%s Hide your fleet on paper, and type ? for help.", g.style.Bold("Battleship."))
	if streams.Boards != nil {
		g.say("%s", g.style.Faint("My board shows my ships: --quiet hides it, and \"battleship play\" needs no paper."))
	}
	g.show()
	for !g.Over() {
		line, ok := g.ask(g.prompt())
		if !ok {
			return
		}
		if err := g.handle(line); err != nil {
			g.warn(err)
		}
	}
	g.sayWhoWon()
}

func (g *handGame) show() {
	if w := g.streams.Boards; w != nil {
		fmt.Fprint(w, "\n", draw.For(w).Boards(g.Boards()...), "\n")
	}
}

func (g *handGame) prompt() string {
	if aimed, ok := g.Aimed(); ok {
		return fmt.Sprintf("Result of my shot at %v, then your row and column", aimed)
	}
	return "0, then your row and column (or 000 to let me start)"
}

func (g *handGame) handle(line string) error {
	if line == "undo" || line == "u" {
		return g.undo()
	}
	code, err := protocol.ParseCode(line)
	if err != nil {
		return fmt.Errorf("%w, or ? for help", err)
	}
	if err := g.check(code); err != nil {
		return err
	}
	g.codes = append(g.codes, code)
	g.sayYours(code)
	cell, shot := code.Shot()
	repeated := shot && g.Struck().Has(cell)
	g.said = g.Respond(code)
	if code.Result() != board.GameOver {
		fmt.Fprintln(g.streams.Codes, g.said)
	}
	g.show()
	if repeated {
		g.say("You had fired at %v before, so that shot was wasted.", cell)
	}
	g.sayMine()
	return nil
}

// check returns what is wrong with a code, if anything is.
func (g *handGame) check(code protocol.Code) error {
	result := code.Result()
	aimed, aiming := g.Aimed()
	switch {
	case result == board.GameOver || code == protocol.Start && !aiming:
		return nil
	case !result.Valid():
		return fmt.Errorf("%d is no result: start with 0 (miss), 1 (hit), 2 to 5 (sunk) or 9 (game over)", result)
	case !aiming && result != board.Miss:
		return errors.New("the first digit must be 0, as I have not fired yet")
	}
	view := g.View
	if aiming {
		view = view.With(aimed, result)
		answers := honesty.Checker{Lenient: true}
		for _, shot := range append(slices.Clone(g.Fired), board.Shot{Cell: aimed, Result: result}) {
			if contradiction := answers.Add(shot); contradiction != nil {
				return fmt.Errorf("%w.\nType the code again, or undo if an earlier one was wrong", contradiction)
			}
		}
	}
	if _, ok := code.Shot(); !ok && view.Sunk() < board.FleetShips {
		return fmt.Errorf("%v names no cell: after the result come your row and column, each 1 to 9", code)
	}
	return nil
}

// undo plays a new bot through all the codes but the last. It repeats its
// shots, since it has the same seed.
func (g *handGame) undo() error {
	if len(g.codes) == 0 {
		return errors.New("there is nothing to undo")
	}
	last := len(g.codes) - 1
	g.say("Took back your %v.", g.codes[last])
	g.codes = g.codes[:last]
	g.Game = Contender{New: g.contender.New}.Start()
	for _, code := range g.codes {
		g.said = g.Respond(code)
	}
	g.Answered = g.contender.Answered
	g.show()
	g.sayMine()
	return nil
}

func (g *handGame) sayYours(code protocol.Code) {
	words := ""
	if aimed, ok := g.Aimed(); ok {
		words = fmt.Sprintf(" My shot at %v %s.", aimed, outcome(g.style, "your", code.Result()))
	}
	cell, shot := code.Shot()
	switch {
	case code.Result() == board.GameOver:
		words = " Game over."
	case shot:
		words += fmt.Sprintf(" You fire at row %d, column %d.", cell.Row(), cell.Col())
	case code == protocol.Start:
		words = " I start."
	}
	g.say("You said %s:%s", g.style.Bold(code.String()), words)
}

func (g *handGame) sayMine() {
	if len(g.codes) == 0 || g.Over() && !g.Lost() {
		return
	}
	words := ""
	if cell, ok := g.codes[len(g.codes)-1].Shot(); ok {
		words = fmt.Sprintf(" Your shot at %v %s.", cell, outcome(g.style, "my", g.said.Result()))
	}
	if aimed, ok := g.Aimed(); ok {
		words += fmt.Sprintf(" I fire at row %d, column %d.", aimed.Row(), aimed.Col())
	}
	g.say("I say %s:%s", g.style.Bold(g.said.String()), words)
}

func (g *handGame) sayWhoWon() {
	switch {
	case g.Lost():
		g.say("%s You sank my fleet at %v.", g.style.Good("You win!"), g.Fleet)
	case g.SankAll():
		g.say("%s I sank your fleet in %s.", g.style.Bold("I win."), draw.Plural(len(g.Fired), "shot"))
	default:
		g.say("%s You called the game over, though I had not sunk five ships.", g.style.Bold("I win."))
	}
}
