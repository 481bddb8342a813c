package check

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"battleship/board"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// hints returns the likely causes of the foul that ended a game, beyond what its reason says.
func (c *checker) hints(g game) (hints []string) {
	if advice := c.program.Advice(); advice != "" && !strings.Contains(g.Foul.Reason, advice) {
		hints = append(hints, advice)
	}
	if file := c.readsOctal(); file != "" {
		hints = append(hints, fmt.Sprintf("%s reads with %%i, which takes 045 for an octal number, 37: use %%d", file))
	}
	answers := board.ViewOf(g.answers()...)
	switch g.Foul.Fault {
	case referee.Timeout:
		hints = append(hints, silenceHints(g)...)
	case referee.Crash:
		if regexp.MustCompile(`(?i)no such file|cannot open|FileNotFound`).MatchString(g.evidence.Stderr) {
			hints = append(hints, "it can open only the files that are handed in with it, in one folder or zip")
		} else if g.Turn == 1 && g.side == referee.First {
			hints = append(hints, "the first code is 000, which holds no shot: do not look up row 0, column 0")
		}
		if regexp.MustCompile(`(?i)permission denied|not permitted|read-only file`).MatchString(g.evidence.Stderr) {
			hints = append(hints, "entries are confined: they can read only their own files, write only in their working folder, and have no network")
		}
	case referee.BadShot:
		hints = append(hints, "count rows and columns from 1: add 1 to an array index that starts at 0, and stop after row 9")
	case referee.BadCode:
		hints = append(hints, "a sunk ship's digit is its length, 2 to 5, and the last ship is 9")
	case referee.FalseAnswer:
		if answers.Sunk() == board.FleetShips-1 {
			hints = append(hints, "the last ship is 9: when the fifth ship sinks, answer 900 and not its length")
		}
	}
	printsMore := strings.Trim(g.evidence.Stdout, "0123456789\r\n") != ""
	if printsMore && !strings.Contains(g.Foul.Reason, "entry.toml") && slices.Contains([]referee.Fault{referee.BadShot, referee.BadCode, referee.FalseAnswer}, g.Foul.Fault) {
		hints = append(hints, `if the line taken as the answer is not your answer, label the real one, as in "Answer: 045", or set answer in entry.toml`)
	}
	_, isSource := source.LanguageOf(c.entry.Source)
	if isSource && strings.Contains(g.Foul.Reason+strings.Join(hints, ""), "entry.toml") {
		hints = append(hints, "an entry.toml counts only in a folder with the source: put both in one, and check and hand in that folder")
	}
	return hints
}

// silenceHints says why an answer may never have come.
func silenceHints(g game) []string {
	switch {
	case regexp.MustCompile(`(?m)^[ \d]{0,2}\*[ \d*]{0,2}$`).MatchString(g.evidence.Stdout):
		return []string{"Fortran prints * for a number that does not fit its format: keep rows and columns from 1 to 9, and write with '(3i1)' or '(i3.3)'"}
	case regexp.MustCompile(`(?m)^ *\d{3}$`).MatchString(g.evidence.Stderr):
		return []string{"it seems to answer on standard error: write the code to standard output"}
	case strings.Contains(g.Foul.Reason, "as one number"):
		return nil // it was still reading
	}
	return []string{"flush after each answer: fflush(stdout) in C, flush(6) in Fortran, print(..., flush=True) in Python, " +
		"and Flush on any buffered writer"}
}

// readsOctal returns the name of a source file that scans with %i, or nothing.
func (c *checker) readsOctal() string {
	files, _ := source.Read(c.entry.Source) // a command has no files
	scansOctal := regexp.MustCompile(`scanf\s*\([^;]*%\d*[hl]*i`)
	for _, file := range files {
		if l, _ := source.LanguageOf(file.Name); strings.HasPrefix(l.Name, "C") && scansOctal.Match(file.Data) {
			return file.Name
		}
	}
	return ""
}

// warnings returns the habits that are no fault and will cost games.
func (c *checker) warnings(ctx context.Context) (warnings []string, err error) {
	const seeding = "place ships at random, seeded from the system or a clock finer than seconds, since many games start each second"
	switch same, compared := c.sameFleets(); {
	case compared > 0 && same == compared:
		warnings = append(warnings, "it hid the same fleet in every game, and a rival that notices sinks it in 16 shots: "+seeding)
	case 2*same > compared:
		warnings = append(warnings, "it often hid the same fleet as in the game before: "+seeding)
	}

	first := c.games[0]
	again, err := c.play(ctx, first.setup)
	if _, fouled := errors.AsType[*referee.Foul](err); fouled {
		warnings = append(warnings, "it passed every step, and then failed in one more game: "+err.Error())
	} else if err != nil {
		return nil, err
	} else if sameStart(first.Shots(first.side), again.Shots(again.side)) {
		warnings = append(warnings, "it plays the same game every time: given the same answers it fired the same shots, so a rival can hide where it looks last")
	}

	if slices.ContainsFunc(c.games, func(g game) bool {
		shots := g.Shots(g.side)
		return board.ViewOf(shots...).Tried().Len() < len(shots)
	}) {
		warnings = append(warnings, "it fires at cells that it has already tried, which is legal and wastes the turn")
	}
	if c.program.UsesTerminal() {
		warnings = append(warnings, "it does not flush its answers: this referee copes on Linux and macOS, but on plain pipes it would hang")
	}
	if advice := c.program.Advice(); advice != "" {
		warnings = append(warnings, advice)
	}
	return warnings, nil
}

// sameFleets counts the games that showed the same fleet as the game before,
// among those that showed enough to tell.
func (c *checker) sameFleets() (same, compared int) {
	const enough = 10
	for i := 1; i < len(c.games); i++ {
		a, b := board.ViewOf(c.games[i-1].answers()...), board.ViewOf(c.games[i].answers()...)
		switch {
		case a.Hits().Overlaps(b.Misses()) || b.Hits().Overlaps(a.Misses()):
			compared++
		case a.Hits().Intersect(b.Hits()).Len() >= enough:
			compared++
			same++
		}
	}
	return same, compared
}

// sameStart reports whether two games' shots agree for as long as both lasted.
func sameStart(a, b []board.Shot) bool {
	n := min(len(a), len(b))
	return n >= board.FleetCells-1 && slices.Equal(a[:n], b[:n])
}
