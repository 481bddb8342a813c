package regiment

import (
	"fmt"
	"strconv"
	"strings"

	"battleship/internal/draw"
)

// Text tells the battle round by round.
func (b Battle) Text(style draw.Style) string {
	var out strings.Builder
	start := b.Rounds[0]
	width := max(start.Attackers.width(), start.Defenders.width())
	fmt.Fprintln(&out, style.Bold(fmt.Sprintf("The battle begins (seed %d).", b.Seed)))
	for number, round := range b.Rounds {
		fmt.Fprintln(&out)
		out.WriteString(round.Attackers.text("Attackers", width))
		out.WriteString(round.Defenders.text("Defenders", width))
		if number > 0 {
			fmt.Fprintln(&out, style.Faint(fmt.Sprintf("End of round %d", number)))
		}
	}
	fmt.Fprintf(&out, "\n%s\n", style.Bold("The "+b.Winner+" win."))
	return out.String()
}

// width returns the columns that the numbers of units take.
func (s Strength) width() int { return len(strconv.Itoa(max(s.Soldiers, s.Archers, s.Chariots, 10))) }

func (s Strength) text(side string, width int) string {
	return fmt.Sprintf("%s\n  Soldiers: %*d | Archers: %*d | Chariots: %*d\n  Total remaining hit points: %d\n",
		side, width, s.Soldiers, width, s.Archers, width, s.Chariots, s.HitPoints)
}

// Text gives the attackers' win rate.
func (s Series) Text(draw.Style) string {
	return fmt.Sprintf("The attackers won %s of %s: %.1f%%, with a 95%% interval from %.1f%% to %.1f%% (seed %d).\n",
		draw.Grouped(s.Wins), draw.Plural(s.Battles, "battle"), 100*s.WinRate, 100*s.Interval[0], 100*s.Interval[1], s.Seed)
}
