package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/referee"
)

// A Scope is the part of a result that a caveat is about, and so where a page shows it.
type Scope int

// The scopes.
const (
	WholeResult Scope = iota
	OneRow
	OneGame
)

// A Caveat is something that a reader must know before using a table, a row or a game.
type Caveat struct {
	Scope Scope
	// Text is for the instructor.
	Text string
	// Public is the wording that the class may see. It is "" if they may not.
	Public string
	// Entries holds the places in the lineup of the entries that it is about.
	Entries []int
	// Waits is the status of their students, if a grade is missing until the instructor acts.
	Waits Status

	// own is the wording for the students of those entries, if that is not Text.
	own string
}

func (c Caveat) String() string { return c.Text }

// For returns the wording that a row's students may see, or "". The caveat must not be about several rows.
func (c Caveat) For(row Row) string {
	if slices.Contains(c.Entries, row.Index) {
		return cmp.Or(c.own, c.Text)
	}
	return c.Public
}

func forEveryone(text string) Caveat { return Caveat{Text: text, Public: text} }

// Banners lists the caveats that change the whole result.
func (t Table) Banners() []Caveat {
	var caveats []Caveat
	if !t.Finished() {
		played := fmt.Sprintf("Only %s of %s have been played, so ", draw.Grouped(t.Played), draw.Plural(t.Scheduled, "game"))
		if t.Played == t.Scheduled {
			played = "The tournament was stopped before it could name a winner, so "
		}
		provisional := forEveryone(played + "the places are provisional.")
		if !t.public {
			provisional.Text = played + "places and grades are provisional."
		}
		caveats = append(caveats, provisional)
	}
	if t.Wanted > t.Rounds {
		text := fmt.Sprintf("There was time for at least %s a pairing, of the %s asked for. The result is final.",
			draw.Plural(t.Rounds, "game"), draw.Grouped(t.Wanted))
		caveats = append(caveats, forEveryone(text))
	}
	return caveats
}

// Caveats lists the banners, and then each ruling on rows once, with all the entries that it is about.
func (t Table) Caveats() []Caveat {
	var rulings []ruling
	rows := map[ruling][]Row{}
	for _, row := range t.Rows {
		for _, r := range row.rulings {
			if rows[r] == nil {
				rulings = append(rulings, r)
			}
			rows[r] = append(rows[r], row)
		}
	}
	slices.SortStableFunc(rulings, func(a, b ruling) int { return trueFirst(a.waits != "", b.waits != "") })
	caveats := t.Banners()
	for _, r := range rulings {
		caveats = append(caveats, r.aboutAll(rows[r])...)
	}
	return caveats
}

// Caveats lists the rulings on this row. They name no other entry.
func (r Row) Caveats() []Caveat {
	var caveats []Caveat
	for _, ruling := range r.rulings {
		caveats = append(caveats, ruling.about(r))
	}
	return caveats
}

// GameCaveat returns the ruling on a game that does not count as it ended, if there is one. Both players must have rows.
func (t Table) GameCaveat(game gamelog.Game) (Caveat, bool) {
	for side := range referee.Nobody {
		entry := game.Players[side]
		if outsider := t.Rows[t.places[entry]]; outsider.Outside && !t.cross.counts(game.Players[side.Other()], entry) {
			return Caveat{Scope: OneGame, Text: named(outsideGame, outsider.Entry), Public: named(outsideGame, outsider.publicName())}, true
		}
	}
	for side := range referee.Nobody {
		entry := game.Players[side]
		text, public := t.cross.gameRuling(game, side)
		if t.public {
			text = public
		}
		if text != "" {
			return Caveat{Scope: OneGame, Text: text, Public: public, Entries: []int{entry}}, true
		}
	}
	return Caveat{}, false
}

const outsideGame = "NAME is outside the field, so this game does not count for its opponent."

// gameRuling says why a side's win or draw does not count. The public wording names no fault.
func (c crossTable) gameRuling(game gamelog.Game, side referee.Side) (text, public string) {
	s := c.findings[game.Players[side]]
	const publicWin = "This win does not count, because of a ruling on the winner's other games. Only its author and the instructor are told why."
	switch {
	case s.moved && game.Winner == referee.Nobody && game.Clean():
		return "This draw counts as a loss for an entry whose ships were found to move.",
			"This game does not count as a draw, because of a ruling on a player's other games."
	case game.Winner != side:
		return "", ""
	case s.moved:
		return "This win does not count, because a test found that the winner's ships move during a game.", publicWin
	case s.keepsNoWins:
		return "This win does not count, because the winner gave false answers in other games.", publicWin
	case c.isSilent(game.Players[side]):
		return "This win does not count, because the winner never answered in any game.", publicWin
	}
	return "", ""
}

// named puts a name into the wording of a ruling.
func named(wording, name string) string { return strings.Replace(wording, "NAME", name, 1) }
