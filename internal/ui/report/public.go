package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/textfile"
)

const (
	publicFormat  = "battleship-public"
	publicVersion = 1
	// maxPublicBytes is several times the page of the largest tournament.
	maxPublicBytes = 64 << 20
	// dataTag comes just before the JSON of a page.
	dataTag = `<script id="data" type="application/json">`
)

// ReadPublic returns the games that a public.html can replay. The lineup has
// only the start and the entries' public names, and the games have no seeds.
func ReadPublic(path string) (gamelog.Lineup, []gamelog.Game, error) {
	data, err := readPublicData(path)
	if err != nil {
		return gamelog.Lineup{}, nil, err
	}
	lineup := gamelog.Lineup{Terms: gamelog.Terms{Started: data.Started}}
	for _, entry := range data.Entries {
		lineup.Entries = append(lineup.Entries, gamelog.Entry{Name: entry.Name})
	}
	slices.SortFunc(lineup.Entries, func(a, b gamelog.Entry) int { return strings.Compare(a.Name, b.Name) })
	games := make([]gamelog.Game, len(data.Games))
	for i, replay := range data.Games {
		if games[i], err = replay.game(lineup); err != nil {
			return gamelog.Lineup{}, nil, damagedPage(path, err)
		}
	}
	return lineup, games, nil
}

func readPublicData(path string) (data pageData, err error) {
	text, err := textfile.Read(path, maxPublicBytes)
	if err != nil {
		return data, err
	}
	if _, text, found := strings.Cut(text, dataTag); found {
		err = json.NewDecoder(strings.NewReader(text)).Decode(&data)
	}
	switch {
	case data.Format == publicFormat && data.Version > publicVersion:
		return data, fmt.Errorf("%s is a public page of version %d, and this battleship reads only up to %d: use a newer one", path, data.Version, publicVersion)
	case err != nil:
		return data, damagedPage(path, err)
	case data.Format != publicFormat:
		return data, fmt.Errorf("%s is not a public page: name the %s that battleship tournament wrote, or its results folder", path, PublicFile)
	}
	return data, nil
}

func damagedPage(path string, cause error) error {
	return fmt.Errorf("%s is damaged (%w): get a new copy of it", path, cause)
}

// game undoes newReplay for a game with no fault.
func (r replay) game(lineup gamelog.Lineup) (gamelog.Game, error) {
	game := gamelog.Game{Names: [2]string{r.First, r.Second}}
	game.Number = r.Number
	game.Players = [2]int{lineup.Index(r.First), lineup.Index(r.Second)}
	if slices.Contains(game.Players[:], -1) {
		return game, fmt.Errorf("game %d has a player that is not an entry", r.Number)
	}
	codes, err := gamelog.ParseCodes(r.Codes)
	if err != nil {
		return game, fmt.Errorf("in game %d, %w", r.Number, err)
	}
	game.Codes = codes
	game.Winner = game.DeservedWinner()
	return game, nil
}
