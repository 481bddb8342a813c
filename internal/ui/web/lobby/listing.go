package lobby

import (
	"encoding/json"
	"maps"
	"slices"
)

// A listing is the part of the lobby's page that everyone shares. It is long
// and goes to every page, so it is encoded once for each change.
type listing struct {
	// text is the end of a JSON object, as a spectator sees it: ,"people":[...],"games":[...]}
	text  []byte
	spans map[*game]span // where each game's Summary is in text
}

type span struct{ start, end int }

// Listing returns the lobby as the token's holder sees it, as the pieces of a
// JSON object, which must not be changed. It has a Viewer's fields, "people"
// (the names of those with a page open) and "games" (each a Summary, newest first).
func (l *Lobby) Listing(token Token) [][]byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.listing == nil {
		l.listing = l.encodeListing()
	}
	shared, viewer := l.listing, l.people[token]
	head := encode(viewer.viewer(nil))
	pieces, from := [][]byte{head[:len(head)-1]}, 0
	if viewer != nil {
		// Only the viewer's own games differ from the shared text, by their seat.
		for _, g := range slices.SortedFunc(maps.Keys(viewer.games), newestFirst) {
			if at, listed := shared.spans[g]; listed {
				pieces, from = append(pieces, shared.text[from:at.start], encode(g.summary(viewer))), at.end
			}
		}
	}
	return append(pieces, shared.text[from:])
}

func (l *Lobby) encodeListing() *listing {
	people := []string{}
	for _, p := range l.people {
		if len(p.pages) > 0 {
			people = append(people, p.name)
		}
	}
	slices.Sort(people)
	text := slices.Concat([]byte(`,"people":`), encode(people), []byte(`,"games":[`))
	spans := make(map[*game]span, len(l.games))
	for _, g := range slices.SortedFunc(maps.Values(l.games), newestFirst) {
		if g.phase == Cancelled {
			continue
		}
		if len(spans) > 0 {
			text = append(text, ',')
		}
		start := len(text)
		text = append(text, encode(g.summary(nil))...)
		spans[g] = span{start, len(text)}
	}
	return &listing{append(text, "]}"...), spans}
}

func encode[Value Viewer | Summary | []string](value Value) []byte {
	text, _ := json.Marshal(value) // these types cannot fail
	return text
}
