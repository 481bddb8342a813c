package gamelog

import (
	"fmt"
	"slices"
)

// Gone is the place of an entry that is no longer there.
const Gone = -1

// Places returns, for each entry of an earlier header, the place among this
// header's Entries of the same program. Games belong to a program, so they
// still count after a student's name has been corrected.
func (h Header) Places(earlier Header) []int {
	places := slices.Repeat([]int{Gone}, len(earlier.Entries))
	taken := make([]bool, len(h.Entries))
	// Several students may hand in one program, so the surest way to tell them apart comes first.
	for _, owner := range []func(Entry) string{
		Entry.studentID,
		func(e Entry) string { return e.Name },
		func(Entry) string { return "anyone" },
	} {
		type key struct{ fingerprint, owner string }
		free := map[key][]int{}
		for place, entry := range h.Playing() {
			if k := (key{entry.Fingerprint, owner(entry)}); !taken[place] && k.owner != "" {
				free[k] = append(free[k], place)
			}
		}
		for i, entry := range earlier.Playing() {
			if k := (key{entry.Fingerprint, owner(entry)}); places[i] == Gone && len(free[k]) > 0 {
				places[i] = free[k][0]
				taken[places[i]] = true
				free[k] = free[k][1:]
			}
		}
	}
	return places
}

// studentID returns an identifier of the entry's first student, or "".
func (e Entry) studentID() string {
	if len(e.Students) == 0 {
		return ""
	}
	return e.Students[0].Identifier()
}

// A Change is an entry that is not the same in two headers.
type Change struct {
	Name string
	How  string // "has changed", "is new" or "is gone"
}

func (c Change) String() string { return fmt.Sprintf("%q %s", c.Name, c.How) }

// Changes lists the entries whose games differ from those of an earlier header.
func (h Header) Changes(earlier Header) (changes []Change) {
	places := h.Places(earlier)
	var gone []string
	for i, entry := range earlier.Playing() {
		if places[i] == Gone {
			gone = append(gone, entry.Name)
		}
	}
	for place, entry := range h.Playing() {
		switch {
		case slices.Contains(places, place):
		case slices.Contains(gone, entry.Name):
			changes = append(changes, Change{entry.Name, "has changed"})
			gone = slices.DeleteFunc(gone, func(name string) bool { return name == entry.Name })
		default:
			changes = append(changes, Change{entry.Name, "is new"})
		}
	}
	for _, name := range gone {
		changes = append(changes, Change{name, "is gone"})
	}
	return changes
}

// mover returns a function that gives a game of an earlier header its number and
// names in this one, and reports whether the game has a place here.
func (h Header) mover(earlier Header) func(*Game) bool {
	schedule, places := h.Schedule(), h.Places(earlier)
	sameNames := slices.Equal(schedule.Players, earlier.Schedule().Players)
	return func(game *Game) (found bool) {
		players := [2]int{places[game.Players[0]], places[game.Players[1]]}
		if sameNames && players == game.Players {
			return game.Number <= schedule.Len()
		}
		game.Game, found = schedule.Find(players, game.Rematch)
		if found {
			game.Names = [2]string{schedule.Players[players[0]], schedule.Players[players[1]]}
		}
		return found
	}
}
