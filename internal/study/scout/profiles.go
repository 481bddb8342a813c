package scout

import (
	"fmt"
	"slices"
	"strings"

	"battleship/internal/draw"
)

// Profiles holds every rival's profile, by name.
type Profiles struct {
	Rivals []Profile `json:"rivals"`
}

// Profiles returns what the book knows, for people.
func (b *Book) Profiles() Profiles {
	g := Profiles{Rivals: []Profile{}}
	for _, name := range b.Names() {
		p := b.Find(name).Profile()
		p.shownName = b.shownName(name)
		g.Rivals = append(g.Rivals, p)
	}
	return g
}

// Names returns the rivals' names in order.
func (b *Book) Names() []string {
	names := make([]string, len(b.Rivals))
	for i, r := range b.Rivals {
		names[i] = r.Name
	}
	slices.Sort(names)
	return names
}

// shownName returns a rival's name as people see it, unless another rival is stored under that.
func (b *Book) shownName(stored string) string {
	if shown := draw.PlayerName(stored); shown != stored && b.Find(shown) == nil {
		return shown
	}
	return stored
}

// Text draws two heat maps and a summary for each rival.
func (g Profiles) Text(style draw.Style) string {
	if len(g.Rivals) == 0 {
		return "No rival has played a turn yet.\n"
	}
	var pages []string
	for _, p := range g.Rivals {
		maps := style.HeatMaps(
			draw.Heat{Title: "Where it hides (% of games)", Shares: p.Hides},
			draw.Heat{Title: fmt.Sprintf("Its first %d hunting shots (%%)", EarlyShots), Shares: p.Searches})
		pages = append(pages, fmt.Sprintf("%s, from %s\n%s%s\n",
			style.Bold(draw.Safe(p.shownName)), draw.Plural(p.Games, "game"), maps, strings.Replace(p.Summary, ". ", ".\n", 1)))
	}
	const key = "Each cell of a map gives a percentage of games. A - means none of them, and !! means all.\n"
	return strings.Join(append(pages, key), "\n")
}
