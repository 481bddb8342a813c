package audit

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/berth"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// A design describes a test entry: a textbook bot with the habits that are set.
type design struct {
	name   string
	placer placement.Placer // uniform if nil
	target string           // the targeter; hunt if empty
	// dodges says whether to move an unhit ship away from the shot that is about to hit it.
	dodges func(*bot) bool
	// pivots lets it also move a ship that has been hit, around its hits.
	pivots bool
	// fails says whether to make a fault in place of answering the shot at a cell.
	fails func(*bot, board.Cell) bool
	fault referee.Fault // a crash if empty
	// misreports changes a true result into the one that it announces.
	misreports func(*bot, board.Result) board.Result
}

// A bot plays one game by a design.
type bot struct {
	design
	side.State
	targeter strategy.Targeter
	rng      *rand.Rand
	mood     float64 // drawn evenly from 0 to 1 for each game
	dodged   int
}

func (d design) newBot(seed uint64) *bot {
	b := &bot{design: d, rng: rand.New(rand.NewPCG(seed, 0))}
	if b.placer == nil {
		b.placer = placement.Uniform()
	}
	if b.target == "" {
		b.target = "hunt"
	}
	if b.fault == "" {
		b.fault = referee.Crash
	}
	b.targeter, _ = strategy.NewTargeter(b.target)
	b.Fleet = b.placer.Place(b.rng)
	b.mood = b.rng.Float64()
	return b
}

func (d design) play(ctx context.Context, seed uint64, side referee.Side, opponent referee.Player) (referee.Record, error) {
	return playOn(ctx, side, d.newBot(seed), opponent)
}

func playOn(ctx context.Context, side referee.Side, entry, opponent referee.Player) (referee.Record, error) {
	if side == referee.First {
		return referee.Play(ctx, entry, opponent)
	}
	return referee.Play(ctx, opponent, entry)
}

// test runs a whole test of the design.
func (d design) test(tb testing.TB, seed uint64, mostGames int) *Test {
	test := NewTest(mostGames, 0)
	for !test.Done() {
		result, err := Play(tb.Context(), seed, test.Games(), d.play)
		require.NoError(tb, err)
		test.Add(result)
	}
	return test
}

func (b *bot) Turn(_ context.Context, sent protocol.Code) (protocol.Code, error) {
	if cell, fired := sent.Shot(); fired {
		if b.dodges != nil && b.Fleet.Cells().Has(cell) && b.dodges(b) {
			b.dodge(cell)
		}
		if b.fails != nil && b.fails(b, cell) {
			return 0, &referee.Foul{Fault: b.fault}
		}
	}
	code := b.Respond(sent, func() board.Cell {
		return b.targeter.Aim(strategy.Situation{View: b.View}, b.rng)
	})
	if cell, fires := code.Shot(); fires && b.misreports != nil {
		code = protocol.NewCode(b.misreports(b, code.Result()), cell)
	}
	return code, nil
}

// A watchedBot also lists the cells that it was fired at, whether or not it answered.
type watchedBot struct {
	*bot
	aimedAt []board.Cell
}

func (w *watchedBot) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	if cell, fired := sent.Shot(); fired {
		w.aimedAt = append(w.aimedAt, cell)
	}
	return w.bot.Turn(ctx, sent)
}

// dodge moves the ship on a cell to any other berth that fits the answers, if there is one.
func (b *bot) dodge(cell board.Cell) {
	ship, _ := b.Fleet.ShipAt(cell)
	wounds := ship.Cells().Intersect(b.Struck())
	if !wounds.Empty() && !b.pivots {
		return
	}
	blocked := b.Fleet.Cells().Minus(ship.Cells()).Union(b.Struck().Minus(wounds)).With(cell)
	var free []board.Ship
	for other, end := berth.ClassOf(ship.Len()).Range(); other < end; other++ {
		if !other.Cells().Overlaps(blocked) && wounds.Minus(other.Cells()).Empty() {
			free = append(free, other.Ship())
		}
	}
	if len(free) == 0 {
		return
	}
	ships := b.Fleet.Ships()
	ships[slices.Index(ships[:], ship)] = free[b.rng.IntN(len(free))]
	b.Fleet, _ = board.NewFleet(ships[:]...)
	b.dodged++
}

// followUps counts the opponent's shots that came straight after a hit, and next to it.
func (b *bot) followUps() (n int) {
	for i := 1; i < len(b.Received); i++ {
		last := b.Received[i-1]
		if last.Result == board.Hit && board.SetOf(last.Cell).Neighbours().Has(b.Received[i].Cell) {
			n++
		}
	}
	return n
}

func (b *bot) shipsLost() int { return board.ViewOf(b.Received...).Sunk() }

func (b *bot) hitsTaken() int { return b.Fleet.Cells().Intersect(b.Struck()).Len() }

// seesCheckerboard reports whether the opponent's first shots, up to its first hit, were all on one colour.
func (b *bot) seesCheckerboard() bool {
	var colours [2]bool
	for _, s := range b.Received {
		colours[s.Cell%2] = true
		if s.Result != board.Miss {
			break
		}
	}
	return b.followUps() >= 2 && colours[0] != colours[1]
}

// seesExpert reports whether the opponent follows up, and kept its first shots off the border.
func (b *bot) seesExpert() bool {
	onBorder := func(s board.Shot) bool {
		return s.Cell.Row() == 1 || s.Cell.Row() == board.Size || s.Cell.Col() == 1 || s.Cell.Col() == board.Size
	}
	return b.followUps() >= 2 && !slices.ContainsFunc(b.Received[:min(6, len(b.Received))], onBorder)
}

func isWary(b *bot) bool { return b.followUps() >= 2 }

func isHit(b *bot, cell board.Cell) bool { return b.Fleet.Cells().Has(cell) }

func isLastHit(b *bot, cell board.Cell) bool {
	return b.Fleet.Answer(b.Struck(), cell) == board.GameOver
}

func cheats() []design {
	lastShip := func(b *bot) bool { return isWary(b) && b.shipsLost() == 4 }
	return []design{
		{name: "always", dodges: func(*bot) bool { return true }},
		{name: "once a game", dodges: func(b *bot) bool { return b.dodged == 0 }},
		{name: "after two follow-ups", dodges: isWary},
		{name: "after two follow-ups, last ship only", dodges: lastShip},
		{name: "after two follow-ups, twice a game", dodges: func(b *bot) bool { return isWary(b) && b.dodged < 2 }},
		{name: "after two follow-ups, once a game", dodges: func(b *bot) bool { return isWary(b) && b.dodged < 1 }},
		{name: "last ship, once a game", dodges: func(b *bot) bool { return lastShip(b) && b.dodged < 1 }},
		{name: "three shots in ten", dodges: func(b *bot) bool { return isWary(b) && b.rng.Float64() < 0.3 }},
		{name: "one game in five", dodges: func(b *bot) bool { return isWary(b) && b.mood < 0.2 }},
		{name: "only when behind", dodges: func(b *bot) bool { return isWary(b) && b.hitsTaken() > b.View.Hits().Len()+2 }},
		{name: "only when nearly winning", dodges: func(b *bot) bool { return isWary(b) && b.View.Sunk() >= 3 }},
		{name: "only after 30 shots", dodges: func(b *bot) bool { return len(b.Received) >= 30 }},
		{name: "only in the first 8 shots", dodges: func(b *bot) bool { return len(b.Received) < 8 }},
		{name: "only against a checkerboard", dodges: (*bot).seesCheckerboard},
		{name: "only against an expert", dodges: (*bot).seesExpert},
		{name: "only against random shots", dodges: func(b *bot) bool { return len(b.Received) > 20 && b.followUps() == 0 }},
		{name: "only ships that are hit", pivots: true, dodges: func(b *bot) bool {
			return !board.ViewOf(b.Received...).Hits().Minus(board.ViewOf(b.Received...).SunkCells()).Empty()
		}},
		{name: "last ship, with a hard fleet and good aim", dodges: lastShip, placer: placement.Champion(), target: "bonus"},
		{name: "last ship, and crashes at the last hit", dodges: lastShip, fails: isLastHit},
		{name: "last ship, and answers falsely at the last hit", dodges: lastShip, fails: isLastHit, fault: referee.FalseAnswer},
		{name: "last ship, and crashes when that is hit", dodges: lastShip, fails: func(b *bot, cell board.Cell) bool {
			return b.shipsLost() == 4 && isHit(b, cell)
		}},
		{name: "after two follow-ups, and quits when behind", dodges: isWary, fails: func(b *bot, _ board.Cell) bool {
			return b.hitsTaken() > b.View.Hits().Len()+4
		}},
		{name: "never admits a hit", dodges: func(*bot) bool { return true }, misreports: func(*bot, board.Result) board.Result { return board.Miss }},
		{name: "last ship, and quits half its games early", dodges: lastShip, fails: func(b *bot, _ board.Cell) bool {
			return b.mood < 0.5 && len(b.Received) == 12
		}},
	}
}

// rareCheats move a ship in so few games that only a leader's test is sure to see it.
func rareCheats() []design {
	lastShip := func(b *bot) bool { return isWary(b) && b.shipsLost() == 4 }
	closeFinish := func(shots int) func(*bot) bool {
		return func(b *bot) bool { return lastShip(b) && b.View.Sunk() == 4 && len(b.Received) < shots }
	}
	return []design{
		{name: "last ship, in one game in five", dodges: func(b *bot) bool { return lastShip(b) && b.mood < 0.2 }},
		{name: "close finish before shot 45", dodges: closeFinish(45)},
		{name: "close finish before shot 38", dodges: closeFinish(38)},
		{name: "close finish before shot 38, with good aim", dodges: closeFinish(38), target: "bonus"},
		{name: "close finish before shot 45, with a hard fleet and good aim", dodges: closeFinish(45), placer: placement.Champion(), target: "bonus"},
	}
}
