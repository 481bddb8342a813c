package class

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/rating"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

// A MatchResult is what a match found.
type MatchResult struct {
	Version int            `json:"version"`
	Seed    uint64         `json:"seed,string"`
	Games   int            `json:"games"`
	Draws   int            `json:"draws"`
	Players [2]MatchPlayer `json:"players"`
	// SPRT is said of the first player.
	SPRT rating.Finding `json:"sprt,omitempty"`

	rows []standings.Row
}

// A MatchPlayer is one side's result.
type MatchPlayer struct {
	Name     string     `json:"name"`
	Wins     int        `json:"wins"`
	WinRate  float64    `json:"win_rate"`
	Interval [2]float64 `json:"interval"`
	// MeanShots is over the fleets that it sank.
	MeanShots *float64               `json:"mean_shots"`
	Faults    []standings.FaultCount `json:"faults"`
	// MoveTime is the mean of the milliseconds that it took to answer.
	MoveTime *float64 `json:"move_ms"`
	Notes    []string `json:"notes,omitempty"`
}

func newMatchResult(table standings.Table) MatchResult {
	rows := slices.SortedFunc(slices.Values(table.Rows), func(a, b standings.Row) int { return a.Index - b.Index })
	result := MatchResult{Version: standings.Version, Seed: table.Seed, Games: table.Played, Draws: rows[0].Draws, rows: rows}
	for i, r := range rows {
		result.Players[i] = MatchPlayer{r.Entry, r.Wins, r.WinRate, rating.Interval(r.Wins, r.Games), r.Attack, r.Faults, r.MoveTime, r.Notes}
	}
	return result
}

// Text draws the result for a terminal or a pipe.
func (r MatchResult) Text(style draw.Style) string {
	if first, second := draw.PlayerName(r.Players[0].Name), draw.PlayerName(r.Players[1].Name); first != second {
		r.Players[0].Name = first
		r.Players[1].Name = second
	}
	var rows [][]string
	var notes strings.Builder
	for i, p := range r.Players {
		for _, note := range p.Notes {
			fmt.Fprintf(&notes, "%s: %s\n", style.Bold(draw.Safe(p.Name)), draw.Safe(note))
		}
		faults := 0
		for _, fault := range p.Faults {
			faults += fault.Count
		}
		rows = append(rows, []string{
			p.Name, strconv.Itoa(p.Wins), standings.Percent(p.WinRate),
			standings.Percent(p.Interval[0]) + " to " + standings.Percent(p.Interval[1]), standings.Figure(p.MeanShots),
			r.rows[i].MoveTimeText(), strconv.Itoa(faults),
		})
	}
	parts := []string{style.Table([]string{"player", "wins", "win rate", "95% interval", "mean shots to win", "move", "faults"}, rows)}
	if faults := standings.FaultsText(style, r.rows); faults != "" {
		parts = append(parts, faults)
	}
	if notes.Len() > 0 {
		parts = append(parts, notes.String())
	}
	summary := fmt.Sprintf("%s, %s, seed %d.", draw.Plural(r.Games, "game"), draw.Plural(r.Draws, "draw"), r.Seed)
	return strings.Join(append(parts, style.Bold(draw.Safe(r.conclusion()))+"\n"+style.Faint(summary)+"\n"), "\n")
}

func (r MatchResult) conclusion() string {
	a, b := r.Players[0], r.Players[1]
	finding := r.SPRT
	if finding == "" {
		switch interval := rating.Interval(a.Wins, a.Wins+b.Wins); {
		case interval[0] > 0.5:
			finding = rating.Stronger
		case interval[1] < 0.5:
			finding = rating.Weaker
		}
	}
	switch finding {
	case rating.Stronger:
		return a.Name + " is stronger."
	case rating.Weaker:
		return b.Name + " is stronger."
	case rating.Even:
		return fmt.Sprintf("They are even: neither wins as much as %.0f%%.", 100*(0.5+rating.Margin))
	}
	return "The difference is within chance: more games may tell."
}
