package class

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/rating"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/referee/tournament"
)

// A Match is games between a field of two.
type Match struct {
	Games, Jobs int
	Seed        uint64
	// SPRT ends the match as soon as the sequential test has a finding.
	SPRT bool
	// OnGame is called with each game, in order. ErrEnough ends the match there.
	OnGame func(gamelog.Game) error
}

// ErrEnough ends a match early, with no failure.
var ErrEnough = errors.New("enough games")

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
}

// Play plays the match. After an error the result holds the games until then.
// Games count in the order of the schedule, so the test stops at the same game
// whatever Jobs is.
func (m Match) Play(ctx context.Context, field *Field) (MatchResult, error) {
	header := gamelog.Header{Rules: grade.CurrentRules}
	header.Seed, header.Rounds = m.Seed, m.Games
	for _, s := range field.seats {
		header.Entries = append(header.Entries, gamelog.Entry{Name: s.name})
	}
	var (
		tally   = standings.NewTally(header)
		waiting = map[int]gamelog.Game{}
		counted int
		wins    [2]int
		finding = rating.Undecided
	)
	err := tournament.Run(ctx, header.Schedule().All(), m.Jobs, field.play, func(ended gamelog.Game) error {
		waiting[ended.Number] = ended
		for game, ok := waiting[counted+1]; ok; game, ok = waiting[counted+1] {
			delete(waiting, game.Number)
			counted++
			tally.Add(game)
			if err := m.OnGame(game); err != nil {
				return err
			}
			if int(game.Winner) < len(game.Players) {
				wins[game.Players[game.Winner]]++
			}
			if m.SPRT && counted%2 == 0 {
				if finding = rating.SPRT(wins[0], wins[1]); finding != rating.Undecided {
					return ErrEnough
				}
			}
		}
		return nil
	})
	result := newMatchResult(tally.Table())
	if m.SPRT {
		result.SPRT = finding
	}
	if errors.Is(err, ErrEnough) {
		err = nil
	}
	return result, err
}

func newMatchResult(table standings.Table) MatchResult {
	rows := slices.SortedFunc(slices.Values(table.Rows), func(a, b standings.Row) int { return a.Index - b.Index })
	result := MatchResult{Version: standings.Version, Seed: table.Seed, Games: table.Played, Draws: rows[0].Draws, rows: rows}
	for i, r := range rows {
		result.Players[i] = MatchPlayer{r.Entry, r.Wins, r.WinRate, rating.Interval(r.Wins, r.Games), r.Attack, r.Faults}
	}
	return result
}

// Text draws the result for a terminal or a pipe.
func (r MatchResult) Text(style draw.Style) string {
	var rows [][]string
	for _, p := range r.Players {
		faults := 0
		for _, fault := range p.Faults {
			faults += fault.Count
		}
		rows = append(rows, []string{
			p.Name, strconv.Itoa(p.Wins), standings.Percent(p.WinRate),
			standings.Percent(p.Interval[0]) + " to " + standings.Percent(p.Interval[1]), standings.Figure(p.MeanShots), strconv.Itoa(faults),
		})
	}
	parts := []string{style.Table([]string{"player", "wins", "win rate", "95% interval", "mean shots to win", "faults"}, rows)}
	if faults := standings.FaultsText(style, r.rows); faults != "" {
		parts = append(parts, faults)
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
