package standings

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"battleship/internal/class/roster"
	"battleship/internal/draw"
	"battleship/referee"
)

// A Season is a term's tournaments taken together.
type Season struct {
	Version int    `json:"version"`
	Weeks   []Week `json:"weeks"`
	// Rows is by mean grade, best first.
	Rows []SeasonRow `json:"standings"`
}

// A Week is one tournament of a season.
type Week struct {
	Name     string    `json:"name"`
	Started  time.Time `json:"started"`
	Finished bool      `json:"finished"`
	Winners  []string  `json:"winners"`

	seed uint64
}

// A SeasonRow is one entry's term, over the weeks in which it was judged.
type SeasonRow struct {
	Rank    int     `json:"rank"`
	Entry   string  `json:"entry"`
	Entered int     `json:"entered"`
	Titles  int     `json:"titles"`
	Games   int     `json:"games"`
	Wins    int     `json:"wins"`
	WinRate float64 `json:"win_rate"`
	// Grade is the mean of its grades.
	Grade float64 `json:"grade"`
	// Trend is the slope of its win rate, in percentage points a week. It takes two weeks.
	Trend *float64 `json:"trend"`
	// Weeks holds nil for a week in which it was not judged.
	Weeks []*Showing `json:"weeks"`
}

// A Showing is how an entry did in one week.
type Showing struct {
	Rank    int           `json:"rank"`
	WinRate float64       `json:"win_rate"`
	Grade   float64       `json:"grade"`
	Winner  bool          `json:"winner"`
	Fault   referee.Fault `json:"fault,omitempty"`
}

// NewSeason adds up tables, earliest first, each with its week's name. An
// entry is followed by its name as a roster matches it, since a no-show has the
// roster's spelling and an entry its file's.
func NewSeason(names []string, tables []Table) Season {
	season := Season{Version: Version, Rows: []SeasonRow{}}
	for week, table := range tables {
		season.Weeks = append(season.Weeks, Week{names[week], table.Started, table.Finished(), table.Winners, table.Seed})
		for _, r := range table.Rows {
			if r.Grade == nil {
				continue
			}
			at := slices.IndexFunc(season.Rows, func(s SeasonRow) bool {
				return s.Weeks[week] == nil && (s.Entry == r.Entry || roster.Matches(s.Entry, r.Entry) && !table.has(s.Entry))
			})
			if at < 0 {
				at = len(season.Rows)
				season.Rows = append(season.Rows, SeasonRow{Entry: r.Entry, Weeks: make([]*Showing, len(tables))})
			}
			row := &season.Rows[at]
			row.Weeks[week] = &Showing{r.Rank, r.WinRate, *r.Grade, r.Winner, r.Fault()}
			row.Games, row.Wins = row.Games+r.Games, row.Wins+r.Wins
		}
	}
	for i := range season.Rows {
		season.Rows[i].summarise()
	}
	order := func(a, b SeasonRow) int {
		return cmp.Or(cmp.Compare(b.Grade, a.Grade), cmp.Compare(b.WinRate, a.WinRate))
	}
	slices.SortStableFunc(season.Rows, order)
	for i := range season.Rows {
		season.Rows[i].Rank = 1 + slices.IndexFunc(season.Rows, func(r SeasonRow) bool { return order(r, season.Rows[i]) == 0 })
	}
	return season
}

// Repeats warns of each week that is a copy of an earlier one, as a regraded folder is.
func (s Season) Repeats() (warnings []string) {
	for i, week := range s.Weeks {
		if at := slices.IndexFunc(s.Weeks[:i], func(w Week) bool { return w.seed == week.seed && w.Started.Equal(week.Started) }); at >= 0 {
			warnings = append(warnings, fmt.Sprintf("%s and %s hold the same tournament, which now counts as two weeks: name only one", s.Weeks[at].Name, week.Name))
		}
	}
	return warnings
}

func (t Table) has(entry string) bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Entry == entry })
}

func (r *SeasonRow) summarise() {
	var weeks, rates, grades []float64
	for week, showing := range r.Weeks {
		if showing == nil {
			continue
		}
		weeks, rates, grades = append(weeks, float64(week)), append(rates, 100*showing.WinRate), append(grades, showing.Grade)
		if showing.Winner {
			r.Titles++
		}
	}
	r.Entered, r.WinRate = len(weeks), float64(r.Wins)/float64(r.Games)
	r.Grade = math.Round(10*stat.Mean(grades, nil)) / 10
	if len(weeks) > 1 {
		_, slope := stat.LinearRegression(weeks, rates, nil, false)
		r.Trend = new(math.Round(10*slope)/10 + 0) // adding 0 turns -0 into 0
	}
}

// TrendText returns the trend with its sign, or "" if there is none.
func (r SeasonRow) TrendText() string {
	if r.Trend == nil {
		return ""
	}
	return fmt.Sprintf("%+.1f", *r.Trend)
}

// Text draws the season for a terminal or a pipe.
func (s Season) Text(style draw.Style) string {
	header := strings.Fields("# entry weeks titles rate grade trend")
	var key strings.Builder
	for i, week := range s.Weeks {
		header = append(header, "w"+strconv.Itoa(i+1))
		fmt.Fprintf(&key, "w%d is %s, of %s", i+1, draw.Safe(week.Name), week.Started.Format(time.DateOnly))
		if !week.Finished {
			key.WriteString(style.Warn(", which is unfinished"))
		}
		key.WriteString("\n")
	}
	rows := make([][]string, len(s.Rows))
	for i, r := range s.Rows {
		rows[i] = []string{
			strconv.Itoa(r.Rank), draw.Clip(r.Entry, nameColumns), strconv.Itoa(r.Entered), strconv.Itoa(r.Titles),
			Percent(r.WinRate), Figure(&r.Grade), r.TrendText(),
		}
		for _, showing := range r.Weeks {
			cell := "-"
			if showing != nil {
				cell = fmt.Sprintf("%.0f%%", 100*showing.WinRate)
			}
			rows[i] = append(rows[i], cell)
		}
	}
	return style.Table(header, rows) +
		style.Faint("grade: the mean of its weeks; trend: points of win rate gained a week") + "\n\n" + key.String()
}

// CSV returns the season with a grade and a win rate for each week.
func (s Season) CSV() []byte {
	header := strings.Fields("rank entry weeks titles games wins win_rate grade trend version")
	for i := range s.Weeks {
		header = append(header, fmt.Sprintf("grade_%d", i+1), fmt.Sprintf("win_rate_%d", i+1))
	}
	records := [][]string{header}
	for _, r := range s.Rows {
		record := []string{
			strconv.Itoa(r.Rank), textCell(r.Entry), strconv.Itoa(r.Entered), strconv.Itoa(r.Titles), strconv.Itoa(r.Games),
			strconv.Itoa(r.Wins), shareCell(r.WinRate), Figure(&r.Grade), Figure(r.Trend), strconv.Itoa(Version),
		}
		for _, showing := range r.Weeks {
			if showing == nil {
				record = append(record, "", "")
			} else {
				record = append(record, Figure(&showing.Grade), shareCell(showing.WinRate))
			}
		}
		records = append(records, record)
	}
	return encodeCSV(records)
}
