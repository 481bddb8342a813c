package draw

import (
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
)

// Table draws rows under a header, with every cell made Safe. Columns of
// numbers are aligned to the right.
func (s Style) Table(header []string, rows [][]string) string {
	hasText := make(map[int]bool)
	t := table.New().Wrap(false).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).BorderHeader(false).
		Headers(safeCells(header)...)
	for _, row := range rows {
		t.Row(safeCells(row)...)
		for col, cell := range row {
			hasText[col] = hasText[col] || !isNumber(cell)
		}
	}
	t.StyleFunc(func(_, col int) lipgloss.Style {
		cell := lipgloss.NewStyle().PaddingRight(2)
		if hasText[col] {
			return cell
		}
		return cell.Align(lipgloss.Right)
	})
	var out strings.Builder
	for i, line := range strings.Split(strings.TrimRight(t.Render(), "\n"), "\n") {
		line = strings.TrimRight(line, " ")
		if i == 0 && len(header) > 0 {
			line = s.Bold(line)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

func safeCells(row []string) []string {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = Safe(cell)
	}
	return cells
}

// isNumber accepts "", "-", "12", "+3.5", "±0.05", "52%" and "4 ms", and the words that stand for a missing grade.
func isNumber(cell string) bool {
	cell = strings.TrimLeft(cell, "+-–±<>~(. ")
	return cell == "" || cell == "held" || cell == "excused" || '0' <= cell[0] && cell[0] <= '9'
}
