package lobby

import (
	"slices"

	"battleship/board"
	"battleship/internal/engine/odds"
)

// Odds are what the shooter of a move could know just before it.
type Odds struct {
	Fleets    int64                `json:"fleets"`
	Chances   [board.Cells]float64 `json:"chances"`
	Likeliest []string             `json:"best"`     // of the untried cells
	Marks     string               `json:"marks"`    // of the board fired at
	OwnMarks  string               `json:"ownMarks"` // of the shooter's own
}

// A MoveReview sets a shot beside the likeliest cell at that moment.
type MoveReview struct {
	Chance          float64 `json:"chance"` // of a new hit
	Likeliest       string  `json:"best"`   // the shot itself, if none was likelier
	LikeliestChance float64 `json:"bestChance"`
}

// Odds returns the exact odds before a move, counted from 0. Until a game is
// over, they are only for a person's own next move against a bot.
func (l *Lobby) Odds(token Token, id string, number int) (Odds, error) {
	shooter, own, moves, err := l.position(token, id, number)
	if err != nil {
		return Odds{}, err
	}
	fired := shotsBy(shooter, moves)
	exact, likeliest := l.count(board.ViewOf(fired...))
	reply := Odds{Fleets: exact.Fleets, Marks: marks(fired, board.Fleet{}), OwnMarks: marks(shotsBy(1-shooter, moves), own)}
	for c := range board.Cell(board.Cells) {
		reply.Chances[c] = exact.Chance(c)
	}
	for c := range likeliest.All() {
		reply.Likeliest = append(reply.Likeliest, c.String())
	}
	return reply, nil
}

// position returns the shooter of a move, their fleet if it is known, and the moves before it.
func (l *Lobby) position(token Token, id string, number int) (shooter int, own board.Fleet, before []move, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	g, err := l.find(id)
	switch {
	case err != nil:
	case g.phase == Over && number >= 0 && number < len(g.moves):
		shooter = g.moves[number].side
	case g.phase == Over:
		err = refuse(Missing, "The game has no such move.")
	case g.sides[1].bot == nil || g.sideOf(l.people[token]) != 0:
		err = refuse(Forbidden, "The coach helps only a player against a bot.")
	case number < 0 || number > len(g.moves):
		err = refuse(Missing, "The game has not reached that move.")
	}
	if err != nil {
		return 0, board.Fleet{}, nil, err
	}
	return shooter, g.sides[shooter].fleet, slices.Clone(g.moves[:number]), nil
}

// Review returns a review of each move of a game that is over.
func (l *Lobby) Review(id string) ([]MoveReview, error) {
	l.mu.Lock()
	g, err := l.find(id)
	if err == nil && g.phase != Over {
		err = refuse(Conflict, "The review comes when the game is over.")
	}
	l.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return g.review(), nil
}

func (l *Lobby) reviewMoves(moves []move) []MoveReview {
	var views [2]board.View
	reviews := make([]MoveReview, len(moves))
	for i, m := range moves {
		view := views[m.side]
		exact, likeliest := l.count(view)
		cell := m.Cell
		if !likeliest.Has(cell) {
			cell = likeliest.First()
		}
		reviews[i] = MoveReview{exact.Chance(m.Cell), cell.String(), exact.Chance(cell)}
		if view.Tried().Has(m.Cell) { // an entry may repeat a shot
			reviews[i].Chance = 0
		}
		views[m.side] = view.With(m.Cell, m.Result)
	}
	return reviews
}

func (l *Lobby) count(view board.View) (counts odds.Odds, likeliest board.Set) {
	l.compute(func() { counts = odds.Fleets(view) })
	return counts, counts.Likeliest(view.Tried().Complement())
}
