package class

import (
	"fmt"
	"strings"
	"time"

	"battleship/internal/class/dispatch"
	"battleship/internal/draw"
)

// An Outlook says when a run will end, and which entries cost the most.
type Outlook struct {
	// Left is the time until the run ends.
	Left time.Duration

	forecast dispatch.Forecast
	// wanted is the games a pairing that were asked for, if time will cut them short.
	wanted int
}

// Outlook returns the current estimate. It is there after Begin.
func (c *contest) Outlook() Outlook {
	forecast := c.games.Forecast()
	o := Outlook{Left: forecast.Left, forecast: forecast}
	if left := time.Until(c.end); !c.end.IsZero() && left < o.Left {
		o.Left, o.wanted = max(left, 0), c.Header.Rounds
	}
	return o
}

// Lines puts the outlook into sentences, with the end as a time of day.
func (o Outlook) Lines(now time.Time) []string {
	clock := now.Add(o.Left).Format("15:04")
	if o.Left > 12*time.Hour {
		clock = now.Add(o.Left).Format("15:04 on 2 January")
	}
	end := fmt.Sprintf("At this pace the run ends in about %s, at %s.", Roughly(o.Left), clock)
	if o.wanted > 0 {
		end = fmt.Sprintf("The run ends within %s, by %s.", Roughly(o.Left), clock)
		if rounds := o.forecast.Rounds; rounds < o.wanted {
			end += fmt.Sprintf(" There is time for about %s of the %s a pairing.", draw.Grouped(rounds-rounds%2), draw.Plural(o.wanted, "game"))
		} else {
			end += " The slowest entries may play fewer games."
		}
	}
	const named = 3
	var costs []string
	for _, cost := range o.forecast.Costs[:min(len(o.forecast.Costs), named)] {
		costs = append(costs, cost.Name+" ("+describeCost(cost)+")")
	}
	if len(costs) == 0 {
		return []string{end}
	}
	return []string{end, "The entries that take the most time: " + strings.Join(costs, ", ") + "."}
}

func describeCost(cost dispatch.Cost) string {
	text := fmt.Sprintf("%s a game, %s a move", Roughly(cost.PerGame), Roughly(cost.PerMove))
	if cost.Sleeps {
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
