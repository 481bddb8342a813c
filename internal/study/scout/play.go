package scout

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/policy"
	"battleship/internal/entry/builtin"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// NewBot returns a built-in player's bot for one game. Those of its parts that
// are the champion's use the book. A placer, if given, replaces the player's own.
func (k Knowledge) NewBot(p builtin.Player, placer placement.Placer, seed uint64) *strategy.Bot {
	targeter, own, _ := p.Parts() // the caller has checked the names
	if k.Book != nil && p.Target == builtin.Default().Target {
		targeter = k.Book.Targeter(k.Opponent, targeter)
	}
	switch {
	case k.Book != nil && placesByBook(p, placer):
		placer = k.Book.Placer(k.Opponent)
	case placer == nil:
		placer = own
	}
	return strategy.NewBot(targeter, placer, seed)
}

// placesByBook reports whether a book, if there is one, chooses a player's placer.
func placesByBook(p builtin.Player, replacement placement.Placer) bool {
	return replacement == nil && p.Place == builtin.Default().Place
}

// CanUse reports whether a part of a built-in player is the champion's, and so can use a book.
func CanUse(p builtin.Player) bool {
	champion := builtin.Default()
	return p.Target == champion.Target || p.Place == champion.Place
}

// Targeter returns a targeter for one game against the rival of a name, or
// with no name against whoever it turns out to be. The plain targeter plays
// when the book has nothing to offer.
func (b *Book) Targeter(name string, plain strategy.Targeter) strategy.Targeter {
	candidates := newIdentifier(b, name)
	if len(candidates.candidates) == 0 {
		return plain
	}
	return &targeter{candidates, policy.Champion(), plain}
}

type targeter struct {
	candidates *identifier
	shooter    *policy.Shooter
	plain      strategy.Targeter
}

func (t *targeter) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	t.candidates.follow(now.Incoming)
	if cell, ok := t.shooter.Shoot(&now.View, t.candidates, rng); ok {
		return cell
	}
	return t.plain.Aim(now, rng)
}
