package lobby

import (
	"maps"
	"slices"
)

// A Viewer is what every page is told of its own person.
type Viewer struct {
	You string `json:"you"` // empty until they have a name
	// Challenges are their other games that need a look: a challenge to them
	// (Waiting), and one that the other side has Cancelled or joined while they are elsewhere.
	Challenges []Summary `json:"challenges"`
	// Rivals names the opponents who can win a game if the person stays away from it.
	Rivals []string `json:"rivals,omitempty"`
	// Away lists the games that they may be about to lose that way (Playing),
	// or have lost that way and not looked at since (Over).
	Away []AwayGame `json:"away,omitempty"`
}

// An AwayGame is a game that its player has left.
type AwayGame struct {
	Summary
	// Moves tells one absence from the next.
	Moves int `json:"moves"`
}

// viewer leaves one game out of Challenges and Away, because the page shows it already.
func (p *person) viewer(shown *game) Viewer {
	view := Viewer{Challenges: []Summary{}}
	if p == nil {
		return view
	}
	view.You = p.name
	for _, g := range slices.SortedFunc(maps.Keys(p.games), newestFirst) {
		side := g.sideOf(p)
		if g.isAtStake() {
			view.Rivals = append(view.Rivals, g.sides[1-side].name)
		}
		if g != shown && g.isLeftBy(side) {
			view.Away = append(view.Away, AwayGame{Summary: g.summary(p), Moves: len(g.moves)})
		}
		if g != shown && g.hasChallengeNewsFor(side) {
			view.Challenges = append(view.Challenges, g.summary(p))
		}
	}
	return view
}

// isLeftBy reports whether a side's absence may lose the game, or has lost it without their knowing.
func (g *game) isLeftBy(side int) bool {
	if g.ending == Abandoned {
		return g.winner != side && !g.knowsEnding(side)
	}
	return g.isAtStake() && g.turn() == side && !g.present(side)
}

func (g *game) hasChallengeNewsFor(side int) bool {
	if g.ending == Declined || g.ending == Withdrawn {
		return g.cancelledBy != side && !g.knowsEnding(side)
	}
	if side == 1 {
		return g.phase == Waiting
	}
	justBegun := g.phase == Placing || g.phase == Playing && len(g.moves) < 2
	return justBegun && g.sides[1].bot == nil && !g.present(side)
}
