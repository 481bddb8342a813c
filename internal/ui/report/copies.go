package report

import (
	"math"
	"slices"
	"strings"

	"battleship/internal/class/copies"
	"battleship/internal/draw"
)

// A shownPair is two programs side by side.
type shownPair struct {
	copies.Pair
	Percent int
	Sides   [2]shownSide
}

type shownSide struct {
	Entry    string
	Listings []copies.Listing
}

// ShownPairs returns the pairs that share most, for the instructor's page.
func (p page) ShownPairs() (shown []shownPair) {
	const mostPairs = 20
	for _, pair := range p.Copies[:min(len(p.Copies), mostPairs)] {
		listings := pair.Listings()
		shown = append(shown, shownPair{pair, int(math.Round(100 * pair.Share)), [2]shownSide{
			{pair.First, excerpts(listings[0])}, {pair.Second, excerpts(listings[1])},
		}})
	}
	return shown
}

// excerpts keeps the shared lines and those near them, within the room that a page has.
// A line numbered 0 stands for some that are left out.
func excerpts(listings []copies.Listing) (kept []copies.Listing) {
	const near, mostColumns = 3, 120
	room := 400
	for _, listing := range listings {
		excerpt := copies.Listing{File: draw.Safe(listing.File)}
		wasKept := true
		for i, line := range listing.Lines {
			around := listing.Lines[max(i-near, 0):min(i+near+1, len(listing.Lines))]
			isKept := room > 0 && slices.ContainsFunc(around, func(l copies.Line) bool { return l.Shared })
			if isKept {
				line.Text = draw.Clip(draw.Safe(strings.ReplaceAll(line.Text, "\t", "    ")), mostColumns)
				excerpt.Lines = append(excerpt.Lines, line)
				room--
			} else if wasKept {
				excerpt.Lines = append(excerpt.Lines, copies.Line{})
			}
			wasKept = isKept
		}
		kept = append(kept, excerpt)
		if room == 0 {
			break
		}
	}
	return kept
}
