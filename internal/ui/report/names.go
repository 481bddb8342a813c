package report

import (
	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
)

// entryNames holds the names that a page shows, by the entries' places in the log.
type entryNames map[int]string

func namesByIndex(table standings.Table) entryNames {
	names := entryNames{}
	for _, row := range table.Rows {
		names[row.Index] = row.Entry
	}
	return names
}

// put returns the game under these names.
func (n entryNames) put(game gamelog.Game) gamelog.Game {
	for side, player := range game.Players {
		game.Names[side] = n[player]
	}
	return game
}
