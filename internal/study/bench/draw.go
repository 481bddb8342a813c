package bench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/draw"
)

// Text returns the report for people: a row for each pairing, each targeter's
// histogram, and the table of means.
func (r Report) Text(style draw.Style) string {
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
	sections = append(sections, fmt.Sprintf("seed %d, signature %s", r.Seed, r.Signature))
	for i, section := range sections {
		sections[i] = strings.TrimRight(section, "\n")
	}
	return strings.Join(sections, "\n\n") + "\n"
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
