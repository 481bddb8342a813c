package report

import (
	"cmp"
	"html/template"
	"net/url"
	"path"
	"slices"
	"time"

	"battleship/internal/class/grade"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/entry/check"
	"battleship/internal/study/coach"
	"battleship/referee"
)

// A feedbackPage is one student's page. All that it says of other entries comes
// from the public table, and it holds nothing about the student's partners.
type feedbackPage struct {
	entryPage
	Title   string
	Started time.Time
	// Banners are the caveats about the whole tournament, and Rulings those about this entry.
	Banners, Rulings []string
	Student          standings.StudentGrade
	Sum              []grade.Part
	// CleanGames explains how faults cost points.
	CleanGames string
	PublicName string
	coach.Review
	WhyNoGrade string
	Opponents  []opponentLine
	// Results is from the public table.
	Results opponentResults
	Data    pageData
}

// An opponentLine is a result, and the opponents against each of which an entry had it.
type opponentLine struct {
	standings.Score
	Names []string
	// Ruling says why the games do not count. It is empty if they do.
	Ruling string
}

// Share returns the percentage of the games that were won.
func (l opponentLine) Share() int { return percentOf(l.Wins, l.Games()) }

// A classView is what the feedback pages of one tournament have in common.
type classView struct {
	table, public standings.Table
	publicNames   entryNames
	// publicRows is by the entries' places in the log.
	publicRows map[int]*standings.Row
	banners    []string
}

func newClassView(table, public standings.Table) *classView {
	c := &classView{table: table.WithShortNames(), public: public.WithShortNames(), publicRows: map[int]*standings.Row{}}
	c.publicNames = namesByIndex(c.public)
	for i, row := range c.public.Rows {
		c.publicRows[row.Index] = &c.public.Rows[i]
	}
	for _, caveat := range c.public.Banners() {
		c.banners = append(c.banners, caveat.Text)
	}
	return c
}

func (r *Report) newFeedbackPage(class *classView, file FeedbackFile, review coach.Review) feedbackPage {
	row := *file.Row
	p := feedbackPage{
		entryPage:  r.newEntryPage(&class.table, row),
		Title:      class.table.Title,
		Started:    class.table.Started,
		Banners:    class.banners,
		Student:    file.Student,
		Sum:        row.PartsFor(file.Student),
		CleanGames: class.table.Grading.CleanGamesText(),
		Review:     review,
		WhyNoGrade: row.WhyNoGrade(),
		Data:       newPageData(class.table),
	}
	// No slip in the template can then show a partner's grade, or who has the same program.
	p.Students = nil
	p.Grade = nil
	p.SameAs = nil
	if file.Student.Status == standings.Disqualified {
		p.Rank = 0
		p.Leads = false
		p.Winner = false
	}
	for _, caveat := range row.Caveats() {
		if caveat.Waits == "" { // the page gives the reason for a missing grade in its place
			p.Rulings = append(p.Rulings, caveat.For(row))
		}
	}
	if publicRow := class.publicRows[row.Index]; publicRow != nil {
		p.PublicName = publicRow.Entry
		p.Results = resultsOf(&class.public, *publicRow)
		p.Opponents = class.opponentLines(p.Results.Pairings)
	}
	if file.Student.Excused() && row.Made(referee.NoShow) {
		p.Faults = nil // nothing was due from them
	}
	for i, fault := range p.Faults {
		p.Faults[i].Games = class.forStudent(fault.Games, row, r.programOf(row))
		for _, game := range p.Faults[i].Games {
			shown := newReplay(game.Game)
			shown.Ruling = game.Ruling
			p.Data.Games = append(p.Data.Games, shown)
		}
	}
	return p
}

// A program is what a student needs to know of their entry in order to repeat a game.
type program struct {
	// Path is the file's name, or "." for a folder of several.
	Path string
	// IgnoresSeed is set if the source never mentions the referee's seed.
	IgnoresSeed bool
}

func (r *Report) programOf(row standings.Row) program {
	if r.week == nil || row.Index >= len(r.week.Programs) {
		return program{Path: "YOUR-PROGRAM"}
	}
	e, err := r.week.Entry(row.Index)
	files := e.Files()
	switch {
	case err != nil || len(files) == 0:
		return program{Path: "YOUR-PROGRAM"}
	case len(files) == 1:
		return program{draw.ShellWord(path.Base(files[0].Name)), check.IgnoresSeed(files)}
	}
	return program{".", check.IgnoresSeed(files)}
}

// forStudent returns a copy of an entry's games as its students see them, with the opponents' public names.
func (c *classView) forStudent(games []faultyGame, row standings.Row, own program) []faultyGame {
	games = slices.Clone(games)
	for i, game := range games {
		opponent := game.Side.Other()
		games[i].Names[opponent] = c.publicNames[game.Players[opponent]]
		games[i].Program = own
		if c.table.HasRow(game.Players[opponent]) {
			caveat, _ := c.table.GameCaveat(game.Game) // a game with none has no words
			games[i].Ruling = caveat.For(row)
		}
	}
	return games
}

// opponentLines gives each opponent a line, in the order of the standings. In a
// large class, the opponents with equal results share a line, and the best results come first.
func (c *classView) opponentLines(pairings []standings.Pairing) []opponentLine {
	var lines []opponentLine
	lineOf := map[standings.Score]int{}
	for _, pairing := range pairings {
		opponent := &c.public.Rows[pairing.Opponent]
		at, shares := lineOf[pairing.Score]
		switch {
		case !pairing.Counts:
			lines = append(lines, opponentLine{pairing.Score, []string{opponent.Entry}, "Outside the field: these games do not count towards your grade."})
		case shares && isLarge(&c.public):
			lines[at].Names = append(lines[at].Names, opponent.Entry)
		default:
			lineOf[pairing.Score] = len(lines)
			lines = append(lines, opponentLine{Score: pairing.Score, Names: []string{opponent.Entry}})
		}
	}
	if isLarge(&c.public) {
		slices.SortStableFunc(lines, func(a, b opponentLine) int { return cmp.Compare(b.Share(), a.Share()) })
	}
	return lines
}

// TooFewToReview reports whether the lack of findings says nothing about the entry's shots.
func (p feedbackPage) TooFewToReview() bool { return p.Habits.AimedGames < coach.FewestGames }

// InOrder returns the fault's games by number.
func (f faultSection) InOrder() []faultyGame {
	return slices.SortedFunc(slices.Values(f.Games), func(a, b faultyGame) int { return cmp.Compare(a.Number, b.Number) })
}

// Opponent returns the name of the side that made no fault.
func (g faultyGame) Opponent() string { return g.Names[g.Side.Other()] }

// Seed returns the BATTLESHIP_SEED of the faulty side, or 0 if the log has none.
func (g faultyGame) Seed() int { return g.Runs[g.Side].Seed }

// InputLink returns an address from which a browser saves the faulty side's input.
func (g faultyGame) InputLink() template.URL {
	return template.URL("data:text/plain," + url.PathEscape(g.Input(g.Side)))
}

// OwnFleet draws what the faulty side had said of its fleet before the fault.
func (g faultyGame) OwnFleet() diagram { return newDiagram(g.Shots(g.Side.Other())) }

// OtherFleet draws what the faulty side knew of its opponent's fleet before the fault.
func (g faultyGame) OtherFleet() diagram { return newDiagram(g.Shots(g.Side)) }
