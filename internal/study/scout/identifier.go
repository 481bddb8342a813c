package scout

import (
	"cmp"
	"math"
	"slices"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// An identifier weighs who the opponent is, from its shots and answers in one game.
// It is a policy.Estimator.
type identifier struct {
	candidates []candidate
	// family holds the candidates' habits, to pick out quickly those worth weighing.
	family *belief.Family
	// named is set when the opponent's name is known, so its shots need no weighing.
	named bool

	reader   reader
	stranger stranger
	followed int
}

type candidate struct {
	*Rival
	// logOdds compares it with a stranger, by frequency and shots.
	logOdds float64
}

// shortlist is how many candidates are weighed in full for a move.
const shortlist = 4

// newIdentifier returns the rival of a name alone, or with no name all the rivals.
func newIdentifier(book *Book, name string) *identifier {
	l := &identifier{named: name != ""}
	for _, r := range book.Rivals {
		if name == "" || name == r.Name {
			l.candidates = append(l.candidates, candidate{r, math.Log(float64(r.Frequency+minFrequency) / strangerFrequency)})
		}
	}
	if len(l.candidates) > shortlist {
		members := make([]belief.Member, len(l.candidates))
		for i, s := range l.candidates {
			members[i] = belief.Member{Weights: &s.habit().Weights}
		}
		l.family = belief.NewFamily(members)
	}
	return l
}

// follow weighs those of the opponent's shots that are new.
func (l *identifier) follow(shots []board.Shot) {
	for ; !l.named && l.followed < min(len(shots), MaxShots); l.followed++ {
		st := l.reader.read(shots[l.followed])
		strange := l.stranger.follow(&st)
		for i := range l.candidates {
			l.candidates[i].logOdds += shotDiscount * (strange - l.candidates[i].Search.surprise(&st))
		}
	}
}

// weigh calls visit with each shortlisted candidate, its chances, its odds against
// a stranger, and the likelihood of the answers, which for a stranger is asAnyone.
func (l *identifier) weigh(position *belief.Position, asAnyone float64, visit func(r *Rival, chances *belief.Chances, odds, likelihood float64)) {
	list := l.candidates
	if l.family != nil {
		type ranked struct {
			candidate
			rank float64
		}
		all := make([]ranked, len(list))
		for i, fit := range l.family.Fits(position)[:len(list)] {
			likelihood := float64(fit)*asAnyone + list[i].Hiding.KnownFleets.likelihood(&position.View)
			all[i] = ranked{list[i], list[i].logOdds + math.Log(likelihood)}
		}
		slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.rank, a.rank) })
		list = nil
		for _, r := range all[:shortlist] {
			list = append(list, r.candidate)
		}
	}
	var chances belief.Chances
	for _, s := range list {
		odds := math.Exp(s.logOdds)
		if l.named {
			odds = 1e6
		}
		visit(s.Rival, &chances, odds, s.Estimate(position, &chances))
	}
}

// Estimate blends the candidates' habits with the champion's own belief, which
// takes over as the answers stop fitting them.
func (l *identifier) Estimate(position *belief.Position, chances *belief.Chances) float64 {
	var total float64
	distrusted := 1.0 // the stranger
	*chances = belief.Chances{}
	add := func(more *belief.Chances, mass float64) {
		if mass > 0 {
			total += mass
			belief.Blend(chances, more, float32(mass/total))
		}
	}
	var guarded belief.Chances
	asAnyone := belief.Guarded().Estimate(position, &guarded)
	l.weigh(position, asAnyone, func(r *Rival, learnt *belief.Chances, odds, likelihood float64) {
		add(learnt, odds*r.Hiding.trust()*likelihood)
		distrusted += odds * (1 - r.Hiding.trust())
	})
	add(&guarded, distrusted*asAnyone)
	return total
}

// likeliest returns the rival that a game fits best, or nil for a stranger.
func (l *identifier) likeliest(position *belief.Position) (best *Rival) {
	var chances belief.Chances
	asAnyone := belief.Programs().Estimate(position, &chances)
	bestOdds := 1.0
	l.weigh(position, asAnyone, func(r *Rival, _ *belief.Chances, odds, likelihood float64) {
		if asAnyone > 0 {
			odds *= r.Hiding.trust()*likelihood/asAnyone + 1 - r.Hiding.trust()
		}
		if odds > bestOdds {
			best, bestOdds = r, odds
		}
	})
	return best
}
