package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"battleship/board"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// Hints returns the likely causes of a fault, beyond what its reason says.
// They rest on the entry's own error messages, which the reason for a crash
// quotes, and on evidence, which is what the entry printed.
func Hints(fault referee.Fault, reason, evidence string) (hints []string) {
	says := func(phrases ...string) bool {
		text := strings.ToLower(reason + "\n" + evidence)
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	switch fault {
	case referee.Crash:
		if says("no such file", "cannot open", "filenotfound") {
			hints = append(hints, "it can open only the files that are handed in with it, in one folder or zip")
		}
		if says("permission denied", "not permitted", "read-only file") {
			hints = append(hints, "entries are confined: they can read only their own files, write only in their working folder, and have no network")
		}
		if says("memoryerror", "bad_alloc", "out of memory", "cannot allocate memory", "would exceed memory") {
			hints = append(hints, fmt.Sprintf("the memory limit is %d GiB: make its arrays smaller, and look for one that grows every turn", sandbox.MaxMemory>>30))
		}
	case referee.BadShot:
		hints = append(hints, "look for a row or column that is counted from 0, is stepped past an edge, or is read from outside an array")
	case referee.BadCode:
		hints = append(hints, "a sunk ship's digit is its length, 2 to 5, and the last ship is 9")
	}
	return hints
}

// hints adds to Hints those that need the source or the practice turn.
func (c *checker) hints(g game) []string {
	fault := g.Foul.Fault
	var hints []string
	// A shot off the board may be no shot at all, if the wrong line was taken as the answer.
	if fault != referee.BadShot || !g.evidence.MayBeMisread {
		hints = Hints(fault, g.Foul.Reason, g.evidence.Stderr)
	}
	if file := c.readsOctal(); file != "" && (fault == referee.FalseAnswer || fault == referee.Crash && g.Turn > 1) {
		hints = append(hints, fmt.Sprintf("%s reads with %%i, which takes 045 for an octal number, 37: use %%d", file))
	}
	illegal := slices.Contains([]referee.Fault{referee.BadShot, referee.BadCode, referee.FalseAnswer}, fault)
	advisesSettings := g.evidence.MayBeMisread
	// A line that has told a hit from a miss is the answer.
	toldAHit := slices.ContainsFunc(g.answers(), func(shot board.Shot) bool { return shot.Result != board.Miss })
	if illegal && !advisesSettings && !toldAHit && strings.ContainsFunc(g.evidence.Answer, unicode.IsLetter) {
		advisesSettings = true
		hints = append(hints, `if the line taken as the answer is not your answer, label the real one, as in "Answer: 045", or set answer in `+player.SettingsFile)
	}
	if _, isLoneFile := source.LanguageOf(c.entry.Source); isLoneFile && advisesSettings {
		hints = append(hints, "an entry.toml counts only in a folder with the source: put both in one, and check and hand in that folder")
	}
	return hints
}

// readsOctal returns the name of a source file that scans with %i, or nothing.
func (c *checker) readsOctal() string {
	scansOctal := regexp.MustCompile(`scanf\s*\([^;]*%[hl3]*i`)
	for _, file := range c.entry.Files() {
		if l, _ := source.LanguageOf(file.Name); strings.HasPrefix(l.Name, "C") && scansOctal.Match(file.Data) {
			return file.Name
		}
	}
	return ""
}
