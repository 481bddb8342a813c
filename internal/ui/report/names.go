package report

import (
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/referee"
)

// shownName shortens a built-in player's name, unless an entry has the short one.
func (r *Report) shownName(name string) string {
	short := draw.PlayerName(name)
	if short != name && slices.ContainsFunc(r.header.Entries, func(e gamelog.Entry) bool { return e.Name == short || e.Alias == short }) {
		return name
	}
	return short
}

func (r *Report) shownTable(table standings.Table) standings.Table {
	table.Rows = slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i].Entry = r.shownName(row.Entry)
	}
	if table.Lead != nil {
		table.Lead = new(*table.Lead)
		table.Lead.Over = r.shownName(table.Lead.Over)
	}
	return table
}

func (r *Report) shownSeason(season standings.Season) *standings.Season {
	season.Rows = slices.Clone(season.Rows)
	for i, row := range season.Rows {
		season.Rows[i].Entry = r.shownName(row.Entry)
	}
	return &season
}

// shownGame returns the game under its shown names, which for the given sides are the public ones.
func (r *Report) shownGame(game gamelog.Game, public ...referee.Side) gamelog.Game {
	for _, side := range public {
		game.Names[side] = r.header.Entries[game.Players[side]].PublicName()
	}
	for side, name := range game.Names {
		game.Names[side] = r.shownName(name)
	}
	return game
}

// publicReplay returns a game as the class sees it. The game must have no fault.
func (r *Report) publicReplay(game gamelog.Game) replay {
	return newReplay(r.shownGame(game, referee.First, referee.Second))
}
