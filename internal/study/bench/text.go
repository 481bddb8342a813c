package bench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/study/coach"
	"battleship/strategy"
)

// Text returns the report for people.
func (r Report) Text(style draw.Style) string {
	var sections []string
	switch {
	case r.SearchGames > 0:
		sections = r.hardestSections(style)
	case r.Ladder != nil:
		sections = r.ladderSections(style)
	default:
		sections = r.pairingSections(style)
	}
	sections = append(sections, fmt.Sprintf("seed %d, signature %s", r.Seed, r.Signature))
	for i, section := range sections {
		sections[i] = strings.TrimRight(section, "\n")
	}
	return strings.Join(sections, "\n\n") + "\n"
}

func (r Report) hardestSections(style draw.Style) []string {
	var rows [][]string
	for _, result := range r.Results {
		rows = append(rows, []string{draw.PlayerName(result.Target), result.WorstFleet, fmt.Sprintf("%.2f", result.Mean), fmt.Sprintf("%.2f", result.StandardError)})
	}
	return []string{
		style.Bold(fmt.Sprintf("The hardest fleet found in about %s, and its shots over %s", draw.Plural(r.SearchGames, "game"), draw.Plural(r.Games, "fresh game"))),
		style.Table([]string{"target", "fleet", "mean", "s.e."}, rows),
	}
}

func (r Report) ladderSections(style draw.Style) []string {
	l, games := r.Ladder, draw.Plural(r.Games, "game")
	sections := []string{
		style.Bold("Attack: shots to sink a fleet, over " + games + ". Fewer is better."),
		ladderTable(style, "how it chooses shots", l.attack, l.NextTargeter, strategy.Targeters()),
		style.Bold("Defence: shots that its fleets survive against hunt and greedy. More is better."),
		ladderTable(style, "how it hides its fleet", l.defence, l.NextPlacer, strategy.Placers()),
	}
	heading := "What would win more games"
	if c := r.Comparison; c != nil {
		first := r.Baseline.Name
		sections = append(sections, style.Bold("The two entries, on the same games")+"\n"+
			draw.Wrap(c.Attack.sentence("Attack", first, l.Name))+"\n"+draw.Wrap(c.Defence.sentence("Defence", first, l.Name)))
		heading += " for " + draw.PlayerName(l.Name)
	}
	sections = append(sections, findingSections(style, style.Bold(heading), l.Findings, r.Games)...)
	if remarks := l.Remarks(); remarks != nil {
		sections = append(sections, draw.Wrap(strings.Join(remarks, "\n")))
	}
	return sections
}

func findingSections(style draw.Style, heading string, findings []coach.Finding, games int) []string {
	switch {
	case len(findings) == 0 && games < coach.FewestGames:
		return []string{fmt.Sprintf("%s\nIt takes at least %d games to tell: give more --games.", heading, coach.FewestGames)}
	case len(findings) == 0:
		return []string{heading + "\nThese games show no clear weakness."}
	case len(findings) > 1:
		heading += "\nEach figure is what that fix alone would gain. Fix the first, then measure again."
	}
	sections := []string{heading}
	for i, finding := range findings {
		title := fmt.Sprintf("%d. %s", i+1, finding.Title)
		cost := fmt.Sprintf("Cost: %.1f shots a game (%s)", finding.Shots, finding.Kind)
		sections = append(sections, style.Bold(title)+"\n"+cost+"\n"+draw.Wrap(finding.Advice))
		if finding.Example.Form != coach.NoDrawing {
			sections = append(sections, drawing(style, finding.Example)+draw.Wrap(finding.Example.Caption))
		}
	}
	return sections
}

func drawing(style draw.Style, example coach.Example) string {
	switch example.Form {
	case coach.OwnShips:
		return style.HeatMaps(draw.Heat{Title: "Your ships, in per cent", Shares: example.Ships}) + style.Faint("  - never  !! always") + "\n"
	case coach.Region:
		return regionMap(style, example.Marked)
	}
	heat := draw.Heat{
		Title: "Chance of a hit, in per cent", Shares: example.Ships,
		Shots: example.Shots, Best: board.SetOf(example.Taken, example.Better),
	}
	return style.HeatMaps(heat) + style.Faint("  o miss  X hit  # sunk  - no ship  !! certain  [ ] the two shots") + "\n"
}

func regionMap(style draw.Style, marked board.Set) string {
	var text strings.Builder
	text.WriteString("  1 2 3 4 5 6 7 8 9")
	for cell := range board.Cell(board.Cells) {
		if cell.Col() == 1 {
			fmt.Fprintf(&text, "\n%d", cell.Row())
		}
		if marked.Has(cell) {
			text.WriteString(style.Bold(" *"))
		} else {
			text.WriteString(style.Faint(" ."))
		}
	}
	return text.String() + "\n"
}

func ladderTable[Strategy any](style draw.Style, heading string, steps []step, next string, listings []strategy.Listing[Strategy]) string {
	var rows [][]string
	conclusion := "No built-in one is clearly better."
	for _, s := range steps {
		summary := "<- this entry"
		if !s.isEntry {
			summary = listings[slices.IndexFunc(listings, func(l strategy.Listing[Strategy]) bool { return l.Name == s.name })].Summary
			if s.name == next {
				conclusion = fmt.Sprintf("The nearest that is clearly better is %s (%s).", next, summary)
			}
		}
		rows = append(rows, []string{draw.PlayerName(s.name), fmt.Sprintf("%.1f", s.mean), fmt.Sprintf("%.1f", math.Sqrt(s.err2)), summary})
	}
	return style.Table([]string{"player", "shots", "s.e.", heading}, rows) + conclusion
}

// pairingSections gives a row for each pairing, each targeter's histogram, and the table of means.
func (r Report) pairingSections(style draw.Style) []string {
	var rows [][]string
	var targeters, placers []string
	for _, result := range r.Results {
		rows = append(rows, []string{
			result.Target, result.Place, fmt.Sprintf("%.2f", result.Mean), fmt.Sprintf("%.2f", result.StandardError),
			fmt.Sprintf("%.0f", result.P10), fmt.Sprintf("%.0f", result.Median), fmt.Sprintf("%.0f", result.P90),
			fmt.Sprintf("%.0f", result.P99), strconv.Itoa(result.Worst),
			fmt.Sprintf("%.0f", result.MoveMicros), fmt.Sprintf("%.0f", result.SlowestMicros),
		})
		if !slices.Contains(targeters, result.Target) {
			targeters = append(targeters, result.Target)
		}
		if !slices.Contains(placers, result.Place) {
			placers = append(placers, result.Place)
		}
	}
	title := fmt.Sprintf("Shots to sink a fleet, over %s each", draw.Plural(r.Games, "game"))
	if r.Informed {
		title += ", the targeter knowing the placer's habit"
	}
	sections := []string{
		style.Bold(title),
		style.Table([]string{"target", "place", "mean", "s.e.", "p10", "p50", "p90", "p99", "worst", "µs/move", "slowest"}, rows),
	}
	for _, target := range targeters {
		sections = append(sections, style.Bold(target+": games by shots")+"\n"+r.histogram(target))
	}
	if len(r.Results) > 1 {
		sections = append(sections, style.Bold("Mean shots, targeter by placer"), r.means(style, targeters, placers))
	}
	return sections
}

func (r Report) means(style draw.Style, targeters, placers []string) string {
	var rows [][]string
	for _, target := range targeters {
		row := []string{target}
		for _, place := range placers {
			i := slices.IndexFunc(r.Results, func(result Result) bool { return result.Target == target && result.Place == place })
			row = append(row, fmt.Sprintf("%.2f", r.Results[i].Mean))
		}
		rows = append(rows, row)
	}
	return style.Table(append([]string{"target"}, placers...), rows)
}

// histogram draws a targeter's games against all the placers.
func (r Report) histogram(target string) string {
	const binWidth, barWidth = 4, 50
	bins := make([]int, len(r.Results[0].Histogram)/binWidth+1)
	first, last := len(bins), 0
	for _, result := range r.Results {
		if result.Target != target {
			continue
		}
		for shots, games := range result.Histogram {
			bins[shots/binWidth] += games
		}
		first, last = min(first, result.Best/binWidth), max(last, result.Worst/binWidth)
	}
	var text strings.Builder
	for bin := first; bin <= last; bin++ {
		bar := strings.Repeat("#", (bins[bin]*barWidth+slices.Max(bins)-1)/slices.Max(bins))
		fmt.Fprintf(&text, "%2d-%2d %s %d\n", bin*binWidth, bin*binWidth+binWidth-1, bar, bins[bin])
	}
	return text.String()
}
