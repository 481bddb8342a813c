package scout

import (
	"math"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// Search sums up how a rival shoots. Only its hunting shots show its habits:
// those that follow up a hit go where the ships happened to be.
type Search struct {
	// Waits sums the hunting shots that each berth went untouched, and Finds
	// counts the hunting shots that were first to touch it. A berth that was
	// never reached adds a wait and no find, so short games do not mislead.
	Waits, Finds [berth.Count]float32
	// Picks counts hunting shots by stage and cell, and Chances how many of them
	// blind shooting would have given.
	Picks, Chances [stages * board.Cells]float32
	// Choices counts its shots by the choice that it had and the one it made.
	Choices [choiceKinds * 2]float32
	// MissesBeside counts its misses beside a hit, any of which would have found a ship
	// that touched another. ChancesBeside is how many blind shooting would have given.
	MissesBeside, ChancesBeside float32
	// HitRate is the share of its recent shots that hit.
	HitRate float32
	// Change is the evidence, in nats, that its search has changed.
	Change float32

	preferences [stages]*[board.Cells]float32 // computed from Picks and Chances when first needed
}

const stages = 5

// stageOf groups hunting shots: the first, the next two, four, eight, and the rest.
func stageOf(hunted int) int { return min(int(math.Log2(float64(hunted+1))), stages-1) }

// The choices that a shot shows, each yes or no.
const (
	repeats     = iota // it fired at a tried cell
	followsUp          // it fired beside a hit while a ship was wounded
	keepsColour        // it hunted on the colour of its last hunting shot
	choiceKinds
)

// A step is one shot, with what the shooter knew and chose when it fired.
type step struct {
	cell    board.Cell
	untried board.Set
	// beside holds the untried cells that share a side with an earlier hit.
	beside board.Set
	// missed is set for a miss at an untried cell.
	missed bool
	// choices lists indexes into Search.Choices.
	choices []int
	hunting bool
	stage   int
}

// A reader turns a player's shots into steps, one by one.
type reader struct {
	tried, hits       board.Set
	sunkCells, hunted int
	lastHunted        board.Cell
}

func (r *reader) read(shot board.Shot) step {
	s := step{cell: shot.Cell, untried: r.tried.Complement(), stage: stageOf(r.hunted)}
	choose := func(kind int, yes bool) bool {
		if yes {
			s.choices = append(s.choices, 2*kind+1)
		} else {
			s.choices = append(s.choices, 2*kind)
		}
		return yes
	}
	if choose(repeats, r.tried.Has(shot.Cell)) {
		return s
	}
	s.beside = r.hits.Neighbours().Intersect(s.untried)
	s.missed = shot.Result == board.Miss
	wounded := r.hits.Len() > r.sunkCells
	if !wounded || !choose(followsUp, s.beside.Has(shot.Cell)) {
		if r.hunted > 0 {
			choose(keepsColour, shot.Cell%2 == r.lastHunted%2)
		}
		s.hunting = true
		r.hunted++
		r.lastHunted = shot.Cell
	}
	r.tried = r.tried.With(shot.Cell)
	if shot.Result.Valid() && shot.Result != board.Miss {
		r.hits = r.hits.With(shot.Cell)
	}
	if shot.Result.Sunk() {
		r.sunkCells += int(shot.Result)
	}
	return s
}

// share returns how often the rival said yes to a kind of choice, or NaN if it never had one.
func (s *Search) share(kind int) float32 {
	return s.Choices[2*kind+1] / (s.Choices[2*kind] + s.Choices[2*kind+1])
}

// surprise returns how unlikely the search makes a step, in nats.
func (s *Search) surprise(st *step) float64 {
	chance := 1.0
	for _, choice := range st.choices {
		chance *= float64(s.Choices[choice]+0.5) / float64(s.Choices[choice]+s.Choices[choice^1]+1)
	}
	if st.hunting {
		preferences := s.preferencesAt(st.stage)
		var total float32
		for c := range st.untried.All() {
			total += preferences[c]
		}
		chance *= float64(preferences[st.cell] / total)
	}
	return -math.Log(chance)
}

// preferencesAt returns how much more often than blind shooting the rival picks each cell at a stage.
func (s *Search) preferencesAt(stage int) *[board.Cells]float32 {
	if s.preferences[stage] == nil {
		picks, chances := s.Picks[stage*board.Cells:][:board.Cells], s.Chances[stage*board.Cells:][:board.Cells]
		// The less the picks stray beyond chance, the firmer the belief that all cells are alike.
		excess, squares := excessVariance(picks, chances)
		priorWeight := max((squares+0.3)/(max(excess, 0)+1), 0.1)
		s.preferences[stage] = new([board.Cells]float32)
		for c := range picks {
			s.preferences[stage][c] = (picks[c] + priorWeight) / (chances[c] + priorWeight)
		}
	}
	return s.preferences[stage]
}

// A stranger stands for a shooter of whom nothing is known but this game's choices.
type stranger struct{ Search }

func (s *stranger) follow(st *step) (surprise float64) {
	surprise = s.surprise(st)
	for _, choice := range st.choices {
		s.Choices[choice]++
	}
	return surprise
}

// MaxShots bounds the shots that are read of one game, which repeats can make endless.
const MaxShots = 2 * board.Cells

func (s *Search) observe(shots []board.Shot) {
	if len(shots) == 0 {
		return
	}
	var r reader
	var anyone stranger
	var steps []step
	var nats float64
	for _, shot := range shots[:min(len(shots), MaxShots)] {
		st := r.read(shot)
		nats += shotDiscount * (s.surprise(&st) - anyone.follow(&st))
		steps = append(steps, st)
	}
	s.fade(pastWeight(detectChange(&s.Change, nats)))
	s.countChoices(steps)
	s.countWaits(steps)

	// The hit rate is a mean of about seven games. A short game moves it little.
	if s.HitRate == 0 {
		s.HitRate = usualHitRate
	}
	s.HitRate += 0.15 * (float32(r.hits.Len()) - float32(s.HitRate*float32(len(steps)))) / max(float32(len(steps)), 40)
}

func (s *Search) fade(keep float32) {
	fade(keep, s.Waits[:], s.Finds[:], s.Picks[:], s.Chances[:], s.Choices[:])
	s.MissesBeside *= keep
	s.ChancesBeside *= keep
	clear(s.preferences[:])
}

// countChoices adds what the rival chose in a game, and what blind shooting would have chosen.
func (s *Search) countChoices(steps []step) {
	for _, st := range steps {
		for _, choice := range st.choices {
			s.Choices[choice]++
		}
		if st.hunting {
			s.Picks[st.stage*board.Cells+int(st.cell)]++
			chance := 1 / float32(st.untried.Len())
			for c := range st.untried.All() {
				s.Chances[st.stage*board.Cells+int(c)] += chance
			}
		}
		if st.missed {
			s.ChancesBeside += float32(st.beside.Len()) / float32(st.untried.Len())
			if st.beside.Has(st.cell) {
				s.MissesBeside++
			}
		}
	}
}

// countWaits adds how long each berth went untouched in a game.
func (s *Search) countWaits(steps []step) {
	var touched berth.Set
	var hunted float32
	for _, st := range steps {
		if st.hunting {
			hunted++
		}
		for b := range berth.Covering(st.cell).All() {
			if !touched.Has(b) {
				touched.Add(b)
				s.Waits[b] += hunted
				if st.hunting {
					s.Finds[b]++
				}
			}
		}
	}
	for b := range berth.Berth(berth.Count) {
		if !touched.Has(b) {
			s.Waits[b] += hunted
		}
	}
}

// usualHitRate is a good shooter's: 16 hits in 40 shots.
const usualHitRate = 0.4

// shotDiscount discounts the evidence of shots, which in one game are far from independent.
const shotDiscount = 0.5

// lateness returns, for each berth, the logarithm of how much longer than
// others of its class it goes untouched.
func (s *Search) lateness() (logs [berth.Count]float32) {
	for class := range berth.Class(berth.Classes) {
		first, end := class.Range()
		var waits, finds float32
		for b := first; b < end; b++ {
			waits += s.Waits[b]
			finds += s.Finds[b]
		}
		if finds == 0 {
			continue
		}
		const priorWeight = 3 // finds' worth of belief that a berth is like the others
		for b := first; b < end; b++ {
			logs[b] = float32(math.Log(float64((s.Waits[b]*finds/waits + priorWeight) / (s.Finds[b] + priorWeight))))
		}
	}
	return logs
}

// touchingLateness is like lateness, for a ship that shares a side with another.
// It is negative for a rival that fires all round each hit, and so stumbles on
// such ships. It is positive for one that expects ships to keep apart.
func (s *Search) touchingLateness() float32 {
	const (
		// Against a rival that misses beside its hits this many times as often as by chance,
		// a fleet lasts as long whether its ships touch or not. It is above 1 because every
		// shooter must miss there to find a ship's ends.
		neutral = 1.6
		// priorWeight is the misses' worth of belief that a rival is neutral.
		priorWeight = 10
	)
	return float32(math.Log(float64((neutral*s.ChancesBeside + priorWeight) / (s.MissesBeside + priorWeight))))
}
