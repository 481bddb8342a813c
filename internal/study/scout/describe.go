package scout

import (
	"fmt"
	"strings"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// A Profile shows a rival's habits to people.
type Profile struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
	// Hides holds the chance of a ship on each cell, row by row.
	Hides [board.Cells]float64 `json:"hides"`
	// Searches holds the chance that each cell is among its first EarlyShots hunting shots.
	Searches [board.Cells]float64 `json:"searches"`
	Summary  string               `json:"summary"`

	shownName string
}

// EarlyShots is the number of hunting shots in all the stages but the last.
const EarlyShots = 1<<(stages-1) - 1

// Profile returns what is known of the rival.
func (r *Rival) Profile() Profile {
	p := Profile{Name: r.Name, Games: int(r.Games)}
	chances := r.Hiding.smoothed()
	for c, chance := range belief.OnCells(&chances) {
		p.Hides[c] = min(float64(chance), 1)
	}
	games := r.Search.games()
	for i, picks := range r.Search.Picks[:(stages-1)*board.Cells] {
		if picks > 0 {
			p.Searches[i%board.Cells] += float64(picks / games)
		}
	}
	p.Summary = r.Hiding.describe(&chances) + " " + r.Search.describe(&p.Searches)
	return p
}

// games returns the weight of the games in which the rival fired, each of which has one first shot.
func (s *Search) games() (games float32) {
	for _, picks := range s.Picks[:board.Cells] {
		games += picks
	}
	return games
}

// Chance alone makes patterns in a few games, and hides real ones. These are the
// weights of games from which a habit is claimed, and from which the lack of one is.
// The first is 5 games, less what they have faded.
const gamesForHabit, gamesForNoHabit = 4.5, 8

const (
	tooFewToPlace  = "There are too few games to tell where it hides."
	tooFewToSearch = "There are too few games to tell how it searches."
)

func (h *Hiding) describe(chances *belief.Chances) string {
	if h.Games == 0 {
		return "Its answers have shown nothing of its ships."
	}
	if known := &h.KnownFleets; known.Repeats > 1.5 && known.rate() > 0.5 {
		return known.describe()
	}
	if h.Games < gamesForHabit {
		return tooFewToPlace
	}
	var settled []string
	var vertical float32
	for b, chance := range chances {
		ship := berth.Berth(b).Ship()
		if chance > 0.7 {
			settled = append(settled, ship.String())
		}
		if ship.Vertical() {
			vertical += chance / board.FleetShips
		}
	}
	var cells, even [board.Cells]float64
	evenCells := belief.OnCells(evenChances())
	for c, chance := range belief.OnCells(chances) {
		cells[c] = float64(chance)
		even[c] = float64(evenCells[c])
	}
	var t traits
	t.add(len(settled) > 0, "keeps a ship at "+strings.Join(settled, " and "))
	t.add(borderShare(&cells) > 1.25*borderShare(&even), fmt.Sprintf("hides on the border (%.0f%% of its cells)", 100*borderShare(&cells)))
	t.add(borderShare(&cells) < 0.7*borderShare(&even), "avoids the border")
	t.add(side(&cells) != "", "favours the "+side(&cells))
	t.add(vertical > 0.68, "lays most ships down the board")
	t.add(vertical < 0.32, "lays most ships across the board")
	t.add(h.spacing().Side < 0.3, "keeps its ships apart")
	if h.Games < gamesForNoHabit {
		return t.sentence(tooFewToPlace)
	}
	return t.sentence("Its ships show no habit.")
}

func (r *KnownFleets) describe() string {
	for _, sighting := range r.Fleets {
		if sighting.Weight > 0.7*r.total() {
			var ships []string
			for _, b := range sighting.Berths {
				ships = append(ships, b.Ship().String())
			}
			return "It keeps hiding the same fleet, " + strings.Join(ships, " ") + "."
		}
	}
	return "It chooses among a few fleets."
}

func (s *Search) describe(early *[board.Cells]float64) string {
	if s.Choices[2*repeats]+s.Choices[2*repeats+1] == 0 {
		return "It has fired no shot."
	}
	if s.games() < gamesForHabit {
		return tooFewToSearch
	}
	var sameness float64
	for _, chance := range early {
		sameness += chance * chance / EarlyShots
	}
	const evenBorder = 32.0 / board.Cells
	var t traits
	t.add(s.share(repeats) > 0.1, "repeats shots")
	t.add(sameness > 0.7 && s.Choices[2*repeats] > 100, "searches in much the same order every game")
	t.add(s.share(keepsColour) > 0.8, "searches a checkerboard")
	t.add(borderShare(early) < 0.6*evenBorder, "looks in the middle first")
	t.add(borderShare(early) > 1.4*evenBorder, "looks along the border first")
	t.add(side(early) != "", "starts at the "+side(early))
	t.add(s.share(followsUp) > 0.8, "follows up its hits")
	t.add(s.share(followsUp) < 0.4, "seldom follows up a hit at once")
	if s.games() < gamesForNoHabit {
		return t.sentence(tooFewToSearch)
	}
	return t.sentence("Its shots show no habit.")
}

func borderShare(cells *[board.Cells]float64) float64 {
	var border, total float64
	for c, chance := range cells {
		total += chance
		if belief.Depth(board.Cell(c)) == 0 {
			border += chance
		}
	}
	return border / total
}

// side names where the weight of the cells lies, if it is clearly off the centre.
func side(cells *[board.Cells]float64) string {
	var down, across, total float64
	for c, chance := range cells {
		total += chance
		down += chance * float64(board.Cell(c).Row()-5)
		across += chance * float64(board.Cell(c).Col()-5)
	}
	vertical := leaning(down/total, "top", "bottom")
	horizontal := leaning(across/total, "left", "right")
	return strings.TrimSpace(vertical + " " + horizontal)
}

// leaning names the direction of an offset from the centre, in cells, unless it is small.
func leaning(offset float64, low, high string) string {
	const noticeable = 0.9
	switch {
	case offset < -noticeable:
		return low
	case offset > noticeable:
		return high
	}
	return ""
}

// traits are phrases that each follow "It".
type traits []string

func (t *traits) add(holds bool, phrase string) {
	if holds {
		*t = append(*t, phrase)
	}
}

func (t traits) sentence(otherwise string) string {
	switch last := len(t) - 1; last {
	case -1:
		return otherwise
	case 0:
		return "It " + t[0] + "."
	default:
		return "It " + strings.Join(t[:last], ", ") + " and " + t[last] + "."
	}
}
