package standings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A publicResult is a row of one week as that week's public page shows it.
type publicResult struct {
	name        string
	guest       bool
	games, wins int
	// showing is nil if the week does not count for any of the row's students.
	showing *Showing
}

func newPublicResult(row Row) publicResult {
	result := publicResult{name: row.publicName(), guest: row.noStudent}
	if slices.ContainsFunc(row.Students, func(s StudentGrade) bool { return s.Grade != nil }) {
		if !row.onlyForfeited() {
			result.games = row.Games
		}
		result.wins = row.Wins
		result.showing = &Showing{Rank: row.Rank, WinRate: row.WinRate, Winner: row.Winner}
	}
	return result
}

// hasAliases reports whether the class sees a week's students under aliases.
func (t Table) hasAliases() bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Alias != "" })
}

// isPublic reports whether the public season includes a week. Real names beside
// the other weeks' aliases would show, by their win rates, whose each alias is.
func (s Season) isPublic(week Week) bool {
	return week.aliases || !slices.ContainsFunc(s.Weeks, func(w Week) bool { return w.aliases })
}

// LastPublicWeek returns the place of the latest week that the public season includes.
func (s Season) LastPublicWeek() int {
	last := len(s.Weeks) - 1
	for last > 0 && !s.isPublic(s.Weeks[last]) {
		last--
	}
	return last
}

// Public returns the season that the class may see, ranked by win rate, with nothing that
// tells of a grade, a fault or a student. It has a row for each public name and does not
// follow students, so each week reads as its own page did, whoever became partners since.
func (s Season) Public() Season {
	public := Season{Version: s.Version}
	weeks := slices.DeleteFunc(slices.Clone(s.Weeks), func(w Week) bool { return !s.isPublic(w) })
	rows := map[string]*SeasonRow{}
	for i, week := range weeks {
		shown := Week{Name: week.Name, Started: week.Started, Finished: week.Finished}
		for _, result := range week.results {
			if rows[result.name] == nil {
				rows[result.name] = &SeasonRow{Entry: result.name, Weeks: make([]*Showing, len(weeks))}
			}
			row := rows[result.name]
			row.Guest = result.guest
			row.Games += result.games
			row.Wins += result.wins
			row.Weeks[i] = result.showing
			if result.showing != nil && result.showing.Winner {
				shown.Winners = append(shown.Winners, result.name)
			}
		}
		slices.Sort(shown.Winners)
		for _, caveat := range week.caveats {
			if caveat.Scope == WholeResult {
				shown.caveats = append(shown.caveats, forEveryone(caveat.Public))
			}
		}
		public.Weeks = append(public.Weeks, shown)
	}
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		rows[name].sumResults()
		public.Rows = append(public.Rows, *rows[name])
	}
	rankSeason(public.Rows, func(a, b SeasonRow) int { return cmp.Compare(b.WinRate, a.WinRate) })
	public.caveats = slices.Concat(weeklyCaveats(public.Weeks), s.leftOutCaveats())
	return public
}

// leftOutCaveats names the weeks that the public season leaves out.
func (s Season) leftOutCaveats() []Caveat {
	var leftOut []string
	for _, week := range s.Weeks {
		if !s.isPublic(week) {
			leftOut = append(leftOut, week.Name)
		}
	}
	if leftOut == nil {
		return nil
	}
	return []Caveat{forEveryone(fmt.Sprintf("The public season leaves out %s, where entries have real names in place of aliases.", listed(leftOut)))}
}
