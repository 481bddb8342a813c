package answer

import (
	"bytes"
	"cmp"
	"slices"

	"battleship/board"
	"battleship/protocol"
)

// A Certainty says how well a practice turn showed what an answer looks like.
type Certainty int

// The certainties, in rising order.
const (
	Nothing Certainty = iota // no number that could be an answer
	Illegal                  // only numbers that are not a miss and a shot
	Unusual                  // an answer in a form that other output might have too
	Clear
)

// Learn returns the rule for an entry that printed opening before it was sent
// 000, and reply after. The pattern is the entry's own, or nil.
func Learn(opening, reply []byte, pattern *Pattern) (Rule, Certainty) {
	whole := slices.Concat(opening, reply)
	if pattern != nil {
		for _, rule := range []Rule{{pattern: pattern}, {pattern: pattern, noNewline: true}} {
			if len(rule.answers(whole)) > 0 {
				return rule, Clear
			}
		}
		return Rule{pattern: pattern}, Nothing
	}

	turn := readPractice(opening, reply)
	best := turn.best(isOpeningMove)
	// A status line that was there before the input is the answer only if nothing else can be.
	if best >= 0 && !turn.isStatus(best) {
		return turn.rule(best), Clear
	}
	if ended := readPractice(opening, slices.Concat(reply, []byte{'\n'})); len(ended.seen) > len(turn.seen) {
		if last := len(ended.seen) - 1; isOpeningMove(ended.seen[last].code) && ended.seen[last].digits == 3 {
			rule := ended.rule(last)
			rule.noNewline = true
			return rule, Unusual
		}
	}
	for _, pattern := range unusualPatterns(reply) {
		if rule := (Rule{pattern: pattern}); rule.fits(opening, reply) {
			return rule, Unusual
		}
	}
	// Even an illegal code is taken as the answer, so that the referee can name the fault.
	if best = turn.best(func(protocol.Code) bool { return true }); best >= 0 && !turn.isStatus(best) {
		return turn.rule(best), Illegal
	}
	return Rule{}, Nothing
}

// fits reports whether the rule finds one answer to 000, and nothing else.
func (r Rule) fits(opening, reply []byte) bool {
	codes := r.answers(slices.Concat(opening, reply))
	return len(codes) == 1 && isOpeningMove(codes[0]) && len(r.answers(opening)) == 0
}

// TwoLines returns the rule for a result on one line and a shot on the next, if it
// fits a practice turn. That turn cannot tell a result of 0 from a count or an echo.
func TwoLines(opening, reply []byte) (Rule, bool) {
	rule := Rule{pattern: twoLinePattern()}
	return rule, rule.fits(opening, reply)
}

// WithLabelOf returns a rule that also takes the label of a line that Finder.Passed gave.
func (r Rule) WithLabelOf(line string) (Rule, bool) {
	c, ok := parse([]byte(line))
	if !ok || r.pattern != nil || r.accepts(c) {
		return r, false
	}
	r.alsoTags, r.relabelled = append(slices.Clip(r.alsoTags), c.tag), true
	return r, true
}

// Doubt says why the rule may misread a game, or is empty.
func (r Rule) Doubt() string {
	switch {
	case r.noNewline:
		return "its answer has no newline after it"
	case r.contested || r.skipRows || r.skipFirst > 0 || r.skipBetween > 0:
		return "it prints other numbers that look just like its answer"
	}
	return ""
}

// Note says how answers in an unusual form are read, or is empty.
func (r Rule) Note() string {
	switch {
	case r.relabelled:
		return "its answer's label changes, so each label that it used in a practice game is taken"
	case r.pattern != nil:
		return r.pattern.note
	}
	return ""
}

// isOpeningMove reports whether a code can answer 000.
func isOpeningMove(code protocol.Code) bool {
	_, onBoard := code.Shot()
	return onBoard && code.Result() == board.Miss
}

// FindsAnswer reports whether some line of output looks like an answer, and not like an echo of 000.
func (r Rule) FindsAnswer(output []byte) bool {
	r.skipFirst, r.skipBetween = 0, 0
	return slices.ContainsFunc(r.answers(output), func(code protocol.Code) bool { return code != protocol.Start })
}

func (r Rule) answers(output []byte) (codes []protocol.Code) {
	finder := r.NewFinder()
	finder.Feed(output)
	for code, ok := finder.Next(); ok; code, ok = finder.Next() {
		codes = append(codes, code)
	}
	return codes
}

// A practice holds the lines of a practice turn that could be its answer.
type practice struct {
	seen    []candidate
	opening int             // how many came before the input
	status  map[string]bool // the tags of those earlier candidates that have a label
	prompt  string          // the tag of a prompt that left its line open
}

func readPractice(opening, reply []byte) practice {
	prompt := opening[bytes.LastIndexByte(opening, '\n')+1:]
	p := practice{seen: candidates(opening), prompt: tagOf(clean(prompt)), status: map[string]bool{}}
	for _, c := range p.seen {
		p.status[c.tag] = c.tag != ""
	}
	p.opening = len(p.seen)
	p.seen = append(p.seen, candidates(slices.Concat(prompt, reply))...)
	return p
}

func candidates(output []byte) (found []candidate) {
	for line := range bytes.Lines(output) {
		if text, whole := bytes.CutSuffix(line, []byte{'\n'}); whole {
			if c, ok := parse(clean(text[max(0, len(text)-maxLine):])); ok {
				found = append(found, c)
			}
		}
	}
	return found
}

// isStatus reports whether a candidate's label was printed before the input too:
// on a count, or on the very same number, as in "Enter a code, e.g. 045".
func (p practice) isStatus(i int) bool {
	c := p.seen[i]
	return p.status[c.tag] && (c.digits < 3 || slices.Contains(p.seen[:p.opening], c))
}

// best returns the index of the fitting candidate after the input that looks
// most like an answer, or -1.
func (p practice) best(fits func(protocol.Code) bool) int {
	best := -1
	for i := p.opening; i < len(p.seen); i++ {
		if fits(p.seen[i].code) && (best < 0 || cmp.Or(p.score(i)-p.score(best), wording(p.seen[i].tag)-wording(p.seen[best].tag)) > 0) {
			best = i
		}
	}
	return best
}

// score ranks a candidate by the signs of an answer, the strongest first.
func (p practice) score(i int) (score int) {
	c := p.seen[i]
	for _, sign := range []bool{
		!p.isStatus(i),
		c.digits == 3,
		c.tag == "" || c.tag == p.prompt,
		c.code != board.FleetCells && c.code != board.Cells, // what a count of cells starts at
	} {
		score *= 2
		if sign {
			score++
		}
	}
	return score
}

// wording settles a tie by the label. The answer to 000 is the same number as
// the shot, so nothing else tells "I fire at 57" from "Code: 57".
func wording(tag string) int {
	switch {
	case mentions(tag, "answer", "respon", "reply", "code", "output", "send"):
		return 1
	case mentions(tag, "fire", "firing", "shoot", "shot", "aim", "target", "attack", "guess"):
		return -1
	}
	return 0
}

// rule returns the rule that takes one of the candidates for the answer.
func (p practice) rule(answer int) Rule {
	rule := Rule{tag: p.seen[answer].tag}
	others := map[string]bool{}
	loneDigits := 0
	for _, c := range p.seen {
		if c.tag != rule.tag && !others[c.tag] {
			others[c.tag] = true
			rule.otherTags = append(rule.otherTags, c.tag)
		}
		if c.tag == rule.tag && c.digits == 1 {
			loneDigits++
		}
	}
	// If the program prints a remark on some turns only, its answer sometimes follows the
	// prompt and sometimes starts a line.
	for _, tag := range []string{"", p.prompt} {
		if !others[tag] {
			rule.alsoTags = append(rule.alsoTags, tag)
		}
	}
	const maxCounters = 4
	rule.skipRows = loneDigits > maxCounters && p.seen[answer].digits > 1
	for i, c := range p.seen {
		if i == answer || !rule.accepts(c) {
			rule.contested = rule.contested || c.tag != rule.tag && i >= p.opening && isOpeningMove(c.code) && p.score(i) == p.score(answer)
			continue
		}
		if i < answer {
			rule.skipFirst++
		}
		if i >= p.opening {
			rule.skipBetween++
		}
	}
	return rule
}
