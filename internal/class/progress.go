package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/record"
	"battleship/internal/draw"
)

// A Phase is a part of a run.
type Phase string

// The phases, in order.
const (
	Building      Phase = "building the entries"
	Auditing      Phase = "testing for ships that move"
	Playing       Phase = "playing"
	Counting      Phase = "counting"
	TestingLeader Phase = "testing the leader"
	Writing       Phase = "writing the results"
)

// Progress says how far a phase has come, in programs or in games.
type Progress struct {
	Phase       Phase
	Done, Total int
	// Left is the time until the phase ends, or 0 if that is not known.
	Left time.Duration
	// Outlook is there once the entries have begun to play.
	Outlook *Outlook
}

// showGames returns a function that passes the dispatcher's forecasts to an observer.
func showGames(observer Observer, week *record.Week, budget budget) func(dispatch.Forecast) {
	total := 0
	return func(forecast dispatch.Forecast) {
		total = max(total, forecast.Games)
		outlook := newOutlook(forecast, week, budget)
		observer.Progress(Progress{Phase: Playing, Done: total - forecast.Games, Total: total, Left: outlook.Left, Outlook: outlook})
	}
}

// An Outlook says when a run will end, and which entries take the most time.
type Outlook struct {
	// Left is the time until the run ends.
	Left time.Duration

	forecast dispatch.Forecast
	programs []record.ProgramState
	// wanted is the games a pairing that were asked for, if a time limit will cut them short.
	wanted int
	// overruns says that even the games which must be played will take the run past its limit.
	overruns bool
}

func newOutlook(forecast dispatch.Forecast, week *record.Week, budget budget) *Outlook {
	o := &Outlook{Left: forecast.Left, forecast: forecast, programs: week.Programs}
	if left := time.Until(budget.end); !budget.end.IsZero() && left < o.Left {
		o.Left = max(left, forecast.Least)
		o.overruns = forecast.Least > left
		o.wanted = week.Terms.Rounds
	}
	return o
}

// Lines puts the outlook into sentences, with the end as a time of day.
func (o *Outlook) Lines(now time.Time) []string {
	clock := now.Add(o.Left).Format("15:04")
	if o.Left > 12*time.Hour {
		clock = now.Add(o.Left).Format("15:04 on 2 January")
	}
	end := fmt.Sprintf("At this pace the run ends in about %s, at %s.", Roughly(o.Left), clock)
	switch rounds := max(o.forecast.Rounds, leastRounds); {
	case o.overruns:
		end += " That is past its time limit, because every pairing must play two games."
	case o.wanted > 0:
		end = fmt.Sprintf("The run ends within %s, by %s. There is time for about %s of the %s a pairing.",
			Roughly(o.Left), clock, draw.Grouped(rounds-rounds%2), draw.Plural(o.wanted, "game"))
	}
	if slowest := o.slowest(); slowest != "" {
		return []string{end, "The entries that take the most time: " + slowest + "."}
	}
	return []string{end}
}

func (o *Outlook) slowest() string {
	const named = 3
	paces := o.forecast.Paces
	var timed []int
	for place, pace := range paces {
		if pace.PerGame > 0 {
			timed = append(timed, place)
		}
	}
	slices.SortStableFunc(timed, func(a, b int) int { return cmp.Compare(paces[b].PerGame, paces[a].PerGame) })
	var texts []string
	for _, place := range timed[:min(len(timed), named)] {
		texts = append(texts, o.programs[place].Name+" ("+describePace(paces[place])+")")
	}
	return strings.Join(texts, "; ")
}

func describePace(pace dispatch.Pace) string {
	text := fmt.Sprintf("%s a game, %s a move", Roughly(pace.PerGame), Roughly(pace.PerMove))
	if pace.Sleeps() {
		text += ", mostly asleep"
	}
	return text
}

// Roughly writes a time with about two digits, in the unit that suits it.
func Roughly(d time.Duration) string {
	value, unit := float64(d)/float64(time.Millisecond), "ms"
	switch {
	case d >= 100*time.Minute:
		value, unit = d.Hours(), "h"
	case d >= 100*time.Second:
		value, unit = d.Minutes(), "min"
	case d >= time.Second:
		value, unit = d.Seconds(), "s"
	case d < 100*time.Microsecond:
		return "<0.1 ms"
	}
	if value < 10 {
		return fmt.Sprintf("%.1f %s", value, unit)
	}
	return fmt.Sprintf("%.0f %s", value, unit)
}
