package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/odds"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/strategy/placement"
)

const playHelp = `
Sink my five ships before I sink yours: Battleship (5 cells), Destroyer (4),
Cruiser (3) and two PT Boats (2). Ships are straight, and may touch.

  45       fires at row 4, column 5
  145      does the same as a code: its first digit answers my last shot, with
           0 for a miss, 1 for a hit, or the length of the ship that I sank
  hint     shows the exact chance of a ship on each cell
  quit     leaves the game

Before the first shot:

  shuffle  gives you another fleet
  11-15 31-61 57-77 83-84 38-39   places your ships by their end cells
  pass     lets me start, and so does 000
`

var errLeft = errors.New("the person left the game")

// A person types shots or codes, and has their board kept for them. It is a referee.Player.
type person struct {
	dialogue
	side.State
	opponent Opponent
	rng      *rand.Rand
	said     protocol.Code // the person's last code
	started  bool
}

// Play plays one game between a person and an opponent, under the referee. The
// person's fleet starts as the one given or, if that is zero, as one drawn from
// the seed. A fault of the opponent's ends the game, and is no error.
func Play(ctx context.Context, opponent Opponent, fleet board.Fleet, seed uint64, in io.Reader, out io.Writer) error {
	p := &person{
		dialogue: newDialogue(untilDone(ctx, in), out, playHelp),
		State:    side.State{Fleet: fleet}, opponent: opponent, rng: rand.New(rand.NewPCG(seed, 0)),
	}
	if fleet == (board.Fleet{}) {
		p.Fleet = placement.Uniform().Place(p.rng)
	}
	p.show(board.Fleet{})
	p.say("%s\nFire to begin, or type shuffle for another fleet, or ? for help.", p.style.Legend())
	if !p.choose() {
		return ctx.Err()
	}
	p.started = true
	result, err := opponent.play(ctx, p, p.said != protocol.Start)
	if errors.Is(err, errLeft) {
		return nil
	}
	if err == nil {
		p.sayEnding(result)
	}
	return err
}

// Turn shows the opponent's code and asks for a shot. The shot that opens the game has been chosen already.
func (p *person) Turn(_ context.Context, sent protocol.Code) (protocol.Code, error) {
	if sent == protocol.Start {
		return p.said, nil
	}
	p.Hear(sent)
	if p.Over() {
		return protocol.GameOver, nil
	}
	p.show(board.Fleet{})
	p.sayShots(sent)
	if !p.choose() {
		return 0, errLeft
	}
	return p.said, nil
}

// choose takes commands until the person fires or passes. It reports false if they leave.
func (p *person) choose() bool {
	for {
		line, ok := p.ask(p.prompt())
		if !ok {
			return false
		}
		switch chosen, err := p.handle(line); {
		case err != nil:
			p.warn(err)
		case chosen:
			return true
		}
	}
}

func (p *person) prompt() string {
	return fmt.Sprintf("Your shot (as in 45, or as the code %d45)", p.answer())
}

// answer returns the result of the opponent's last shot, which is the first digit of the person's code.
func (p *person) answer() board.Result {
	if len(p.Received) == 0 {
		return board.Miss
	}
	return p.Received[len(p.Received)-1].Result
}

func (p *person) handle(line string) (chosen bool, err error) {
	ships := strings.Count(line, "-") > 1
	digits := strings.NewReplacer(" ", "", ",", "").Replace(line)
	passes := line == "pass" || digits == protocol.Start.String()
	switch {
	case line == "hint":
		p.say("\n%s", Analysis(p.style, p.Fired, new(odds.Fleets(p.View))))
	case line == "undo":
		return false, errors.New("a shot cannot be taken back, and I work out your answers for you")
	case (line == "shuffle" || passes || ships) && p.started:
		return false, errors.New("that can be done only before the first shot")
	case passes:
		return true, nil
	case line == "shuffle":
		p.Fleet = placement.Uniform().Place(p.rng)
		p.show(board.Fleet{})
	case ships:
		fleet, err := board.ParseFleet(line)
		if err != nil {
			return false, err
		}
		p.Fleet = fleet
		p.show(board.Fleet{})
	default:
		return true, p.fireAt(digits)
	}
	return false, nil
}

// fireAt takes a shot of two digits, or a code of three.
func (p *person) fireAt(digits string) error {
	if code, err := protocol.ParseCode(digits); err == nil && len(digits) == 3 {
		if err := p.checkAnswer(code); err != nil {
			return err
		}
		digits = digits[1:]
	}
	cell, err := board.ParseCell(digits)
	if err != nil {
		return fmt.Errorf("%w, or ? for help", err)
	}
	if p.View.Tried().Has(cell) {
		return fmt.Errorf("you have fired at %v already: choose another cell", cell)
	}
	p.said = p.Fire(cell)
	return nil
}

// checkAnswer refuses a code whose first digit is not the true result of the opponent's last shot.
func (p *person) checkAnswer(code protocol.Code) error {
	switch {
	case code.Result() == p.answer():
		return nil
	case code.Result() == board.GameOver:
		return errors.New("you still have a ship afloat, so the game is not over: fire again, or type quit")
	case len(p.Received) == 0:
		return errors.New("your code must start with 0, as I have not fired yet")
	}
	shot := p.Received[len(p.Received)-1]
	return fmt.Errorf("my shot at %v %s, so your code must start with %d", shot.Cell, draw.Outcome("your", shot.Result), shot.Result)
}

// show draws both boards, with the opponent's fleet unless that is zero.
func (p *person) show(revealed board.Fleet) {
	theirs := draw.Board{Title: "My fleet", Shots: p.Fired, Fleet: revealed}
	if p.opponent.name != "" {
		theirs.Title = draw.Clip(p.opponent.name, 23)
	}
	if !p.Over() {
		theirs.Title += ": fire here"
	}
	p.say("\n%s", p.style.Boards(draw.Board{Title: "Your fleet", Shots: p.Received, Fleet: p.Fleet}, theirs))
}

// sayShots tells what the person's last shot did, and what the opponent's did in return.
func (p *person) sayShots(heard protocol.Code) {
	if cell, ok := p.said.Shot(); ok {
		p.say("%s  Your shot at %v %s.", p.style.Faint(p.said.String()), cell, outcome(p.style, "my", heard.Result()))
	}
	if heard.Result() != board.GameOver {
		shot := p.Received[len(p.Received)-1]
		p.say("%s  My shot at %v %s.", p.style.Faint(heard.String()), shot.Cell, outcome(p.style, "your", shot.Result))
	}
}

func (p *person) sayEnding(result result) {
	if foul := result.Foul; foul != nil {
		p.say("\n%s %s made a fault on its turn %d: %s.\n%s", p.style.Good("You win!"), draw.Safe(p.opponent.called()),
			result.Turn, p.style.Bad(string(foul.Fault)), draw.Wrap(sentence(strings.TrimSuffix(draw.Safe(foul.Reason), "."))))
		if result.stderr != "" {
			p.say("\nThe end of its standard error:\n%s", draw.SafeLines(result.stderr))
		}
		return
	}
	last := result.Codes[len(result.Codes)-1]
	if p.Lost() {
		last = result.Codes[len(result.Codes)-2]
	} else {
		p.Hear(last)
	}
	p.show(result.fleet)
	p.sayShots(last)
	if p.Lost() {
		p.say("%s I sank your fleet in %s.", p.style.Bold("I win."), draw.Plural(len(p.Received), "shot"))
	} else {
		p.say("%s You sank my fleet in %s.", p.style.Good("You win!"), draw.Plural(len(p.Fired), "shot"))
	}
}
