package lobby

import (
	"battleship/board"
	"battleship/internal/engine/odds"
)

// Odds are what the shooter of a move could know just before it.
type Odds struct {
	Fleets   int64                `json:"fleets"`
	Chances  [board.Cells]float64 `json:"chances"`
	Best     []string             `json:"best"`     // the likeliest untried cells
	Marks    string               `json:"marks"`    // of the waters fired at
	OwnMarks string               `json:"ownMarks"` // of the shooter's own
}

// An Appraisal sets a shot beside the likeliest cell at that moment.
type Appraisal struct {
	Chance     float64 `json:"chance"`
	Best       string  `json:"best"` // the shot itself, if none was likelier
	BestChance float64 `json:"bestChance"`
}

// Odds returns the exact odds before a move, counted from 0. Until a game is
// over, they are only for a person's own next move against a bot.
func (l *Lobby) Odds(token Token, id string, move int) (Odds, error) {
	view, err := l.Game(token, id)
	shooter := view.Seat
	switch {
	case err != nil:
		return Odds{}, err
	case view.Phase == Over && move >= 0 && move < len(view.Moves):
		shooter = view.Moves[move].Side
	case view.Phase == Over:
		return Odds{}, refuse(Missing, "The game has no such move.")
	case !view.Sides[1].Bot || view.Seat != 0:
		return Odds{}, refuse(Forbidden, "The coach helps only a player against a bot.")
	case move < 0 || move > len(view.Moves):
		return Odds{}, refuse(Missing, "The game has not reached that move.")
	}
	var shots [2][]board.Shot
	for _, m := range view.Moves[:move] {
		shots[m.Side] = append(shots[m.Side], m.shot())
	}
	own, _ := board.ParseFleet(view.Sides[shooter].Fleet) // zero if it is not yet placed
	exact, best := l.count(board.ViewOf(shots[shooter]...))
	odds := Odds{Fleets: exact.Fleets, Marks: marks(shots[shooter], board.Fleet{}), OwnMarks: marks(shots[1-shooter], own)}
	for c := range board.Cell(board.Cells) {
		odds.Chances[c] = exact.Chance(c)
	}
	for c := range best.All() {
		odds.Best = append(odds.Best, c.String())
	}
	return odds, nil
}

// Review returns an appraisal of each move of a game that is over.
func (l *Lobby) Review(id string) ([]Appraisal, error) {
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

func (l *Lobby) appraise(moves []Move) []Appraisal {
	var views [2]board.View
	appraisals := make([]Appraisal, len(moves))
	for i, move := range moves {
		shot := move.shot()
		odds, likeliest := l.count(views[move.Side])
		best := shot.Cell
		if !likeliest.Has(best) {
			best = likeliest.First()
		}
		appraisals[i] = Appraisal{odds.Chance(shot.Cell), best.String(), odds.Chance(best)}
		views[move.Side] = views[move.Side].With(shot.Cell, shot.Result)
	}
	return appraisals
}

func (l *Lobby) count(view board.View) (counts odds.Odds, likeliest board.Set) {
	l.think(func() { counts = odds.Fleets(view) })
	return counts, counts.Likeliest(view.Tried().Complement())
}
