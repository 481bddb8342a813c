// Package answer knows how an entry reads codes and prints its answers. A Spacing
// says how a code is written for the entry. Learn makes a Rule from a practice
// turn, and a Finder applies that rule to find the answers amid the boards,
// prompts and echoes of a game. Nothing here runs a program or has a timer.
package answer

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"battleship/board"
	"battleship/protocol"
)

// A Rule tells one entry's answers from the rest of its output. The zero Rule
// takes bare numbers.
type Rule struct {
	pattern   *Pattern // if set, no other field but noNewline is used
	noNewline bool     // answers end with no newline

	tag        string   // the answer's tag in the practice turn
	alsoTags   []string // tags that the answer may have as well
	otherTags  []string // tags that were seen on something else
	relabelled bool     // some of alsoTags come from a practice game
	contested  bool     // a line with another tag looked as much like the answer
	skipRows   bool     // lone digits are the numbers of empty rows
	// Candidates with the answer's tag that come before the first answer, and
	// between one answer and the next: echoes, counters and repeats.
	skipFirst, skipBetween int
}

// accepts reports whether a candidate looks like an answer.
func (r Rule) accepts(c candidate) bool {
	switch {
	case r.skipRows && c.digits == 1:
		return false
	case c.tag == r.tag || slices.Contains(r.alsoTags, c.tag):
		return true
	}
	// A label that said "miss" in practice says something else for a hit.
	return mentions(r.tag, "miss") && c.digits == 3 && !slices.Contains(r.otherTags, c.tag) && mentions(c.tag, "hit", "sunk", "sank")
}

// endsGame reports whether a candidate says game over, however it is labelled.
func (r Rule) endsGame(c candidate) bool {
	return c.digits == 3 && !c.spaced && c.code.Result() == board.GameOver &&
		(c.tag == "" || !slices.Contains(r.otherTags, c.tag))
}

func mentions(tag string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(tag, word) })
}

// maxLine is how much of a line's end is read.
const maxLine = 4 << 10

// A Finder reads one game's output. What it finds does not depend on how the
// output is cut into pieces, unless answers end with no newline.
type Finder struct {
	rule   Rule
	unread []byte
	from   int      // where the unread part of unread starts
	recent [][]byte // the lines that a pattern is matched against
	skip   int
	taken  []byte
	passed []byte
}

// NewFinder returns a finder for one game.
func (r Rule) NewFinder() *Finder { return &Finder{rule: r, skip: r.skipFirst} }

// Feed gives the finder more output.
func (f *Finder) Feed(output []byte) {
	f.unread, f.from = append(append(f.unread[:0], f.unread[f.from:]...), output...), 0
}

// Next returns the next answer, if the output so far has one.
func (f *Finder) Next() (protocol.Code, bool) {
	for {
		line, _, whole := bytes.Cut(f.unread[f.from:], []byte{'\n'})
		f.from += max(0, len(line)-maxLine)
		line = line[max(0, len(line)-maxLine):]
		if !whole {
			return f.readOpenLine(line)
		}
		f.from += len(line) + 1
		if code, ok := f.read(clean(line)); ok {
			return code, true
		}
	}
}

// Last is Next for output that has ended, whose last line needs no newline.
func (f *Finder) Last() (protocol.Code, bool) {
	f.Feed([]byte{'\n'})
	return f.Next()
}

// EndedWithNine is for a program that has ended normally with no answer. It
// takes a last 9 with any label, as in "You win! 9", for game over.
func (f *Finder) EndedWithNine() bool {
	if c, ok := parse(f.passed); !ok || c.code != protocol.GameOver {
		return false
	}
	f.take(f.passed, protocol.GameOver)
	return true
}

// SaysNine reports whether the last output of a program says 9 in any form, as in
// "Final code: 9 8 9" or "9 - game over". It is too loose for a game that can go on.
func SaysNine(output string) bool {
	amidWords := regexp.MustCompile(`^\D*9(00)?\D*$`)
	for line := range strings.Lines(output) {
		text := clean([]byte(line))
		if c, ok := parse(text); ok && c.digits == 3 && c.code.Result() == board.GameOver ||
			amidWords.Match(text) && mentions(strings.ToLower(string(text)), "over", "win", "won", "lose", "lost", "sunk", "sank") {
			return true
		}
	}
	return false
}

// Taken returns the line that the last answer came from.
func (f *Finder) Taken() string { return string(f.taken) }

// Passed returns the latest line after the last answer that ended in a code and was not taken.
func (f *Finder) Passed() string { return string(f.passed) }

func (f *Finder) readOpenLine(line []byte) (protocol.Code, bool) {
	if !f.rule.noNewline {
		return 0, false
	}
	text := clean(line)
	c, ok := parse(text)
	if f.rule.pattern != nil {
		_, c.digits, ok = f.rule.pattern.match(text)
	} else {
		ok = ok && (f.rule.accepts(c) || f.rule.endsGame(c))
	}
	if !ok || c.digits < 3 {
		return 0, false
	}
	f.from += len(line)
	return f.read(text)
}

func (f *Finder) read(line []byte) (protocol.Code, bool) {
	c, isCandidate := parse(line)
	if pattern := f.rule.pattern; pattern != nil {
		f.recent = append(f.recent[max(0, len(f.recent)+1-pattern.lines):], bytes.Clone(line))
		text := bytes.Join(f.recent, []byte{'\n'})
		if code, _, ok := pattern.match(text); ok {
			return f.take(text, code)
		}
	}
	switch {
	case !isCandidate:
	case f.rule.endsGame(c) && (f.rule.pattern == nil || c.tag == ""):
		return f.take(line, c.code)
	case f.rule.pattern != nil || !f.rule.accepts(c):
		if (c.digits > 1 || c.code == protocol.GameOver) && !slices.Contains(f.rule.otherTags, c.tag) {
			f.passed = append(f.passed[:0], line...)
		}
	case f.skip > 0:
		f.skip--
	default:
		return f.take(line, c.code)
	}
	return 0, false
}

func (f *Finder) take(line []byte, code protocol.Code) (protocol.Code, bool) {
	f.taken, f.passed, f.recent, f.skip = append(f.taken[:0], line...), f.passed[:0], nil, f.rule.skipBetween
	return code, true
}
