package player

import (
	"context"

	"battleship/referee"
)

// A running player is a Session, or a player that wraps one.
type running interface {
	End(gameOver bool)
	Qualify(*referee.Foul)
}

// Play is referee.Play for players that may be Sessions. It ends those, and adds
// to the reason for a foul any sign that the loser's answers were misread.
func Play(ctx context.Context, first, second referee.Player) (referee.Record, error) {
	record, err := referee.Play(ctx, first, second)
	for side, p := range [...]referee.Player{first, second} {
		if session, ok := p.(running); ok {
			session.End(err == nil)
			if record.Foul != nil && record.Winner != referee.Side(side) {
				session.Qualify(record.Foul)
			}
		}
	}
	return record, err
}
