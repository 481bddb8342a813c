package lobby

import (
	"crypto/rand"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"battleship/internal/names"
)

const (
	maxNameLength  = 24
	minTokenLength = 26 // as crypto/rand.Text makes them
)

// A Token is the secret by which a person acts. One that the lobby does not
// know, such as "", is a spectator's.
type Token string

type person struct {
	name, key string
	pages     watchers
	games     map[*game]struct{} // in which they have a seat or an invitation
	seen      time.Time
}

// Enter admits a person by a name that nobody else has, and returns their
// token. One who has been here may bring the old token and keep it, so that all
// their tabs stay one person even after the lobby has forgotten them.
func (l *Lobby) Enter(name string, old Token) (Token, error) {
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	if !strings.ContainsFunc(name, visible) || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unprintable) {
		return "", refuse(Invalid, "A name has 1 to %d printable characters.", maxNameLength)
	}
	if readsAsYou(name) {
		return "", refuse(Invalid, "The pages call every player “You”: choose another name.")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch namesake := l.named(name); {
	case namesake != nil && namesake == l.people[old]:
		namesake.seen = time.Now()
		return old, nil
	case namesake != nil:
		return "", refuse(Conflict, "Someone here is already called %s: choose another name.", name)
	case len(l.people) >= l.settings.People:
		return "", refuse(Full, "The lobby has its limit of %d people: try again later.", l.settings.People)
	}
	token := old
	if len(old) < minTokenLength || l.people[old] != nil {
		token = Token(rand.Text())
	}
	l.people[token] = &person{name: name, key: names.Key(name), pages: watchers{}, games: map[*game]struct{}{}, seen: time.Now()}
	return token, nil
}

func visible(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }

// unprintable spares the joiners, which some scripts and emoji need.
func unprintable(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }

// readsAsYou sees through case, wide letters and invisible characters.
func readsAsYou(name string) bool {
	seen := strings.FieldsFunc(norm.NFKC.String(name), func(r rune) bool { return !visible(r) })
	return strings.EqualFold(strings.Join(seen, ""), "you")
}

func (l *Lobby) named(name string) *person {
	key := names.Key(name)
	for _, p := range l.people {
		if p.key == key {
			return p
		}
	}
	return nil
}

// actor returns the person who makes a request.
func (l *Lobby) actor(token Token) (*person, error) {
	p := l.people[token]
	if p == nil {
		return nil, refuse(Nameless, "Join the lobby by name first.")
	}
	p.seen = time.Now()
	return p, nil
}

func (p *person) countGames(counts func(*game) bool) (n int) {
	for g := range p.games {
		if counts(g) {
			n++
		}
	}
	return n
}
