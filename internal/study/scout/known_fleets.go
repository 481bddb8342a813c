package scout

import (
	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// KnownFleets holds whole fleets that a rival has shown. Many entries have one
// fleet, or a few, and then a single sighting tells more than any habit.
type KnownFleets struct {
	Fleets [12]KnownFleet
	// Tries counts the games in which a fleet could have been seen again, and Repeats those in which it was.
	Tries, Repeats float32
}

// A KnownFleet is a fleet and how often it was seen. It is empty if Weight is 0.
type KnownFleet struct {
	Berths [board.FleetShips]berth.Berth
	Weight float32
}

// fleetMemory is short, since a fleet is learnt in one game.
const fleetMemory = 0.95

// rate is the chance that the next fleet is one of those held.
func (r *KnownFleets) rate() float64 {
	if r.total() == 0 {
		return 0
	}
	return float64((r.Repeats + 0.3) / (r.Tries + 1))
}

func (r *KnownFleets) total() (weight float32) {
	for i := range r.Fleets {
		weight += r.Fleets[i].Weight
	}
	return weight
}

func (s *KnownFleet) fits(view *board.View) bool {
	if s.Weight == 0 {
		return false
	}
	var cells board.Set
	for _, b := range s.Berths {
		cells = cells.Union(b.Cells())
	}
	if cells.Overlaps(view.Misses()) || !view.Hits().Minus(cells).Empty() {
		return false
	}
	for _, b := range s.Berths {
		if !view.Allows(b.Ship()) {
			return false
		}
	}
	return true
}

// likelihood returns the chance that the next fleet is one of those held and fits the view.
func (r *KnownFleets) likelihood(view *board.View) float64 {
	var weight float32
	for i := range r.Fleets {
		if r.Fleets[i].fits(view) {
			weight += r.Fleets[i].Weight
		}
	}
	if weight == 0 {
		return 0
	}
	return r.rate() * float64(weight/r.total())
}

// join adds the fleets held to the chances and likelihood under a habit.
func (r *KnownFleets) join(view *board.View, chances *belief.Chances, likelihood float64) float64 {
	likelihood *= 1 - r.rate()
	for i := range r.Fleets {
		if s := &r.Fleets[i]; s.fits(view) {
			var certain belief.Chances
			for _, b := range s.Berths {
				certain[b] = 1
			}
			mass := r.rate() * float64(s.Weight/r.total())
			likelihood += mass
			belief.Blend(chances, &certain, float32(mass/likelihood))
		}
	}
	return likelihood
}

// observe takes a game's answers, and the chances that they leave.
func (r *KnownFleets) observe(view *board.View, chances *belief.Chances) {
	if view.Tried().Len() < board.FleetCells {
		return // too short for a fit to mean anything
	}
	r.Tries *= fleetMemory
	r.Repeats *= fleetMemory
	if r.total() > 0 {
		r.Tries++
	}
	var seen *KnownFleet
	weakest := &r.Fleets[0]
	for i := range r.Fleets {
		s := &r.Fleets[i]
		s.Weight *= fleetMemory
		if s.Weight < 1e-3 {
			*s = KnownFleet{}
		}
		if s.fits(view) {
			seen = s
		}
		if s.Weight < weakest.Weight {
			weakest = s
		}
	}
	if seen != nil {
		seen.Weight++
		r.Repeats++
		return
	}
	var likely []berth.Berth
	for b, chance := range chances {
		if chance > 0.6 {
			likely = append(likely, berth.Berth(b))
		}
	}
	if len(likely) == board.FleetShips {
		*weakest = KnownFleet{[board.FleetShips]berth.Berth(likely), 1}
	}
}
