package standings

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"battleship/internal/draw"
)

// TrendText returns the trend with its sign, or "" if there is none.
func (r SeasonRow) TrendText() string {
	if r.Trend == nil {
		return ""
	}
	return fmt.Sprintf("%+.1f", *r.Trend)
}

// Text draws the season for a terminal or a pipe.
func (s Season) Text(style draw.Style) string {
	s = s.WithShortNames()
	header := strings.Fields("# entry weeks titles rate grade trend")
	var key strings.Builder
	for i, week := range s.Weeks {
		header = append(header, "w"+strconv.Itoa(i+1))
		fmt.Fprintf(&key, "w%d is %s, of %s\n", i+1, draw.Safe(week.Name), week.Started.Format(time.DateOnly))
	}
	for _, caveat := range s.caveats {
		key.WriteString(style.Warn(draw.Safe(caveat.Text)) + "\n")
	}
	rows := make([][]string, len(s.Rows))
	for i, r := range s.Rows {
		name := draw.Clip(r.Entry, nameColumns)
		if r.Guest {
			name += " (guest)"
		}
		var rate string
		if r.Games > 0 {
			rate = Percent(r.WinRate)
		}
		rows[i] = []string{
			strconv.Itoa(r.Rank), name, strconv.Itoa(r.Entered), strconv.Itoa(r.Titles),
			rate, Figure(r.Grade), r.TrendText(),
		}
		for _, showing := range r.Weeks {
			rows[i] = append(rows[i], showing.cell())
		}
	}
	legend := "grade: the mean of its weeks"
	if s.DropLowest > 0 {
		legend += ", less those in brackets"
	}
	return style.Table(header, rows) + style.Faint(legend+"; trend: points of win rate gained a week") + "\n\n" + key.String()
}

func (s *Showing) cell() string {
	switch {
	case s == nil:
		return "-"
	case s.Excused:
		return "excused"
	case s.Dropped:
		return fmt.Sprintf("(%.0f%%)", 100*s.WinRate)
	}
	return fmt.Sprintf("%.0f%%", 100*s.WinRate)
}

// CSV returns the season with a grade and a win rate for each week.
func (s Season) CSV() []byte {
	header := strings.Fields("rank entry weeks titles games wins win_rate grade trend version")
	for i := range s.Weeks {
		header = append(header, fmt.Sprintf("grade_%d", i+1), fmt.Sprintf("win_rate_%d", i+1))
	}
	records := [][]string{append(header, "id", "note")}
	for _, r := range s.Rows {
		record := []string{
			strconv.Itoa(r.Rank), TextCell(r.Entry), strconv.Itoa(r.Entered), strconv.Itoa(r.Titles), strconv.Itoa(r.Games),
			strconv.Itoa(r.Wins), shareCell(r.WinRate), Figure(r.Grade), Figure(r.Trend), strconv.Itoa(Version),
		}
		var notes []string
		if r.Override != nil {
			notes = append(notes, r.Override.String())
		}
		for week, showing := range r.Weeks {
			if showing == nil {
				record = append(record, "", "")
				continue
			}
			record = append(record, Figure(showing.Grade), shareCell(showing.WinRate))
			if showing.Override != nil {
				notes = append(notes, fmt.Sprintf("%s: %v", s.Weeks[week].Name, showing.Override))
			}
			if showing.Dropped {
				notes = append(notes, s.Weeks[week].Name+": dropped")
			}
		}
		records = append(records, append(record, TextCell(r.ID), TextCell(strings.Join(notes, listSeparator))))
	}
	return EncodeCSV(records)
}
