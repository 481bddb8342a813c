package console

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/odds"
	"battleship/internal/ui/piped"
	"battleship/protocol"
	"battleship/strategy/placement"
)

const playHelp = `
Sink my five ships before I sink yours: Battleship (5 cells), Destroyer (4),
Cruiser (3) and two PT Boats (2). Ships are straight, and may touch.

  45       fires at row 4, column 5
  hint     shows the exact chance of a ship on each cell
  quit     leaves the game

Before the first shot:

  shuffle  gives you another fleet
  11-15 31-61 57-77 83-84 38-39   places your ships by their end cells
  pass     lets me start
`

// A keptGame is a game against a person whose board is kept for them.
type keptGame struct {
	dialogue
	bot   *piped.Game
	fleet board.Fleet // the person's
	rng   *rand.Rand
	// pending is the result of the bot's last shot, which it hears with the person's next one.
	pending board.Result
	struck  []board.Shot // the bot's shots, the pending one too
}

// Play plays one game against a person who types only shots. Their fleet
// starts as the one given or, if that is zero, as one drawn from the seed.
func Play(contender Contender, fleet board.Fleet, seed uint64, in io.Reader, out io.Writer) {
	g := keptGame{
		dialogue: newDialogue(in, out, playHelp),
		bot:      contender.Start(), fleet: fleet, rng: rand.New(rand.NewPCG(seed, 0)),
	}
	if fleet == (board.Fleet{}) {
		g.fleet = placement.Uniform().Place(g.rng)
	}
	g.show()
	g.say("%s\nFire to begin, or type shuffle for another fleet, or ? for help.", g.style.Legend())
	for !g.bot.Over() {
		line, ok := g.ask("Your shot (row and column, as in 45)")
		if !ok {
			return
		}
		if err := g.obey(line); err != nil {
			g.warn(err)
		}
	}
	if g.bot.Lost() {
		g.say("%s You sank my fleet in %s.", g.style.Good("You win!"), draw.Plural(len(g.bot.Received), "shot"))
	} else {
		g.say("%s I sank your fleet in %s.", g.style.Bold("I win."), draw.Plural(len(g.struck), "shot"))
	}
}

func (g *keptGame) show() {
	mine := draw.Board{Title: "My fleet: fire here", Shots: g.bot.Received}
	if g.bot.Over() {
		mine.Title, mine.Fleet = "My fleet", g.bot.Fleet
	}
	g.say("\n%s", g.style.Boards(draw.Board{Title: "Your fleet", Shots: g.struck, Fleet: g.fleet}, mine))
}

func (g *keptGame) obey(line string) error {
	ships := strings.Count(line, "-") > 1
	switch {
	case line == "hint":
		view := board.ViewOf(g.bot.Received...)
		odds := odds.Fleets(view)
		g.say("\n%s", Analysis(g.style, g.bot.Received, &odds))
	case line == "undo":
		return errors.New("a shot cannot be taken back, and I work out your answers for you")
	case (line == "shuffle" || line == "pass" || ships) && len(g.struck) > 0:
		return errors.New("that can be done only before the first shot")
	case line == "pass":
		g.exchange(protocol.Start)
	case line == "shuffle":
		g.fleet = placement.Uniform().Place(g.rng)
		g.show()
	case ships:
		fleet, err := board.ParseFleet(line)
		if err != nil {
			return err
		}
		g.fleet = fleet
		g.show()
	default:
		return g.fire(line)
	}
	return nil
}

func (g *keptGame) fire(line string) error {
	cell, err := board.ParseCell(strings.NewReplacer(" ", "", ",", "").Replace(line))
	if err != nil {
		return fmt.Errorf("%w, or ? for help", err)
	}
	if g.bot.Struck().Has(cell) {
		return fmt.Errorf("you have fired at %v already: choose another cell", cell)
	}
	g.exchange(protocol.NewCode(g.pending, cell))
	return nil
}

// exchange sends the person's code, and answers the bot's shot for them.
func (g *keptGame) exchange(code protocol.Code) {
	answer := g.bot.Respond(code)
	aimed, fired := answer.Shot()
	if fired {
		g.pending = g.fleet.Answer(g.bot.View.Tried(), aimed)
		g.struck = append(g.struck, board.Shot{Cell: aimed, Result: g.pending})
		if g.pending == board.GameOver {
			g.bot.Respond(protocol.GameOver)
		}
	}
	g.show()
	if cell, ok := code.Shot(); ok {
		g.say("%s  Your shot at %v %s.", g.style.Faint(code.String()), cell, outcome(g.style, "my", answer.Result()))
	}
	if fired {
		g.say("%s  My shot at %v %s.", g.style.Faint(answer.String()), aimed, outcome(g.style, "your", g.pending))
	}
}
