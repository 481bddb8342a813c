package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

func TestSelectionKeepsTheFirstGamesAndEveryFault(t *testing.T) {
	header := gametest.Header(30, "a", "b", "c")
	games := gametest.Play(t, header)
	gametest.Spoil(&games[88], "a", gamelog.Fault{Kind: referee.Crash, Turn: 20})
	pick := func() (numbers []int) {
		s := newSelection(header, 6000)
		for _, game := range games {
			s.offer(game)
		}
		for _, text := range s.games() {
			var line gamelog.Line
			require.NoError(t, json.Unmarshal(text, &line))
			numbers = append(numbers, line.Number)
		}
		return numbers
	}
	picked := pick()
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, picked[:9])
	assert.Equal(t, 89, picked[len(picked)-1])
	assert.Less(t, len(picked), 20)
	slices.Reverse(games)
	assert.Equal(t, picked, pick())
}

// class returns the report of 30 entries with more games than it has room for, a few standing in for all.
func class(t *testing.T) *Report {
	names := make([]string, 30)
	for i := range names {
		names[i] = fmt.Sprintf("entry number %d", i+1)
	}
	header := gametest.Header(30, names...)
	played, report := gametest.Play(t, gametest.Header(53, "a", "b")), New(header)
	for place := range header.Schedule().All() {
		game, model := gametest.Unplayed(header, place), played[place.Number%len(played)]
		game.Codes, game.Winner = model.Codes, model.Winner
		if place.Number > 10000 && place.Number%7 == 0 {
			kinds := gamelog.FaultKinds()[2:]
			gametest.Spoil(&game, game.Names[0], gamelog.Fault{Kind: kinds[place.Number%len(kinds)], Turn: 3, Evidence: strings.Repeat(`<"`, 4<<10)})
		}
		report.Add(game)
	}
	return report
}

func TestAClassOf30StaysUnder10MB(t *testing.T) {
	var page bytes.Buffer
	require.NoError(t, class(t).WriteHTML(&page))
	assert.Less(t, page.Len(), 10_000_000)
	assert.Contains(t, page.String(), "of the 13,050 games: the first of each pairing")
	assert.NotRegexp(t, `(src|href)="[^#d]|url\(|@import`, page.String()[:60<<10], "it loads nothing")
}
