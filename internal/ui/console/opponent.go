package console

import (
	"cmp"
	"context"

	"battleship/board"
	"battleship/internal/entry/player"
	"battleship/protocol"
	"battleship/referee"
)

// An Opponent is who a person plays in Play.
type Opponent struct {
	name string // empty for the built-in bot
	play func(ctx context.Context, person referee.Player, personStarts bool) (result, error)
}

// A result is a finished game, with what is known of the opponent.
type result struct {
	referee.Record
	fleet  board.Fleet // the built-in bot's
	stderr string      // the end of a program's
}

// Bot returns the built-in bot as an opponent.
func Bot(contender Contender) Opponent {
	return Opponent{play: func(ctx context.Context, person referee.Player, personStarts bool) (result, error) {
		bot := contender.Start()
		record, err := playInOrder(ctx, person, referee.InProcess(bot), personStarts)
		if err == nil && !bot.Over() {
			bot.Respond(protocol.GameOver) // so that it learns from a win too
		}
		return result{Record: record, fleet: bot.Fleet}, err
	}}
}

// Program returns an entry as an opponent. It is started when the person has placed their fleet.
func Program(name string, program *player.Program, seed uint64) Opponent {
	return Opponent{name, func(ctx context.Context, person referee.Player, personStarts bool) (result, error) {
		session, err := program.Start(ctx, player.Game{Seed: seed})
		if err != nil {
			return result{}, err
		}
		record, err := playInOrder(ctx, person, session, personStarts)
		return result{Record: record, stderr: session.Evidence().Stderr}, err
	}}
}

func playInOrder(ctx context.Context, person, opponent referee.Player, personStarts bool) (referee.Record, error) {
	if personStarts {
		return player.Play(ctx, person, opponent)
	}
	return player.Play(ctx, opponent, person)
}

func (o Opponent) called() string { return cmp.Or(o.name, "The bot") }
