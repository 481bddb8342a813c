package answer

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"battleship/protocol"
)

// A Pattern says outright what an answer looks like.
type Pattern struct {
	expression *regexp.Regexp
	lines      int // how many lines an answer takes
}

// NewPattern reads a regular expression. The digits in its groups, or in all
// that it matches if it has none, are the answer. With \n in it, it matches
// across as many lines.
func NewPattern(text string) (*Pattern, error) {
	const longest = 500
	if len(text) > longest {
		return nil, errors.New("it is longer than 500 characters")
	}
	expression, err := regexp.Compile(text)
	if err != nil {
		return nil, err
	}
	return &Pattern{expression, 1 + strings.Count(text, `\n`) + strings.Count(text, "\n")}, nil
}

func (p *Pattern) String() string { return p.expression.String() }

func (p *Pattern) match(text []byte) (code protocol.Code, digits int, ok bool) {
	groups := p.expression.FindSubmatch(text)
	if len(groups) > 1 {
		groups = groups[1:]
	}
	var number []byte
	for _, b := range bytes.Join(groups, nil) {
		if isDigit(b) {
			number = append(number, b)
		}
	}
	if len(number) == 0 || len(number) > 3 {
		return 0, 0, false
	}
	return codeOf(number), len(number), true
}

// unusualPatterns returns patterns for answers that are no candidates, some of
// them modelled on the lines of a practice turn.
func unusualPatterns(output []byte) []*Pattern {
	texts := []string{
		`^\D*(\d)\n\D*(\d)\n\D*(\d)$`, // one digit a line
		`^\D*(\d{3})(?:\D|$)`,         // words after the answer
	}
	wordsBetween := regexp.MustCompile(`^\D*0(\D+)[1-9](\D+)[1-9]\D*$`)
	wordsAfter := regexp.MustCompile(`^\D*0?[1-9]{2}( *[^\d ]+)`)
	const maxPatterns = 10
	for line := range bytes.Lines(output) {
		if parts := wordsBetween.FindSubmatch(clean(line)); parts != nil {
			texts = append(texts, `^\D*(\d)`+regexp.QuoteMeta(string(parts[1]))+`(\d)`+regexp.QuoteMeta(string(parts[2]))+`(\d)\D*$`)
		} else if parts := wordsAfter.FindSubmatch(clean(line)); parts != nil {
			texts = append(texts, `^\D*(\d{1,3})`+regexp.QuoteMeta(string(parts[1])))
		}
		if len(texts) == maxPatterns {
			break
		}
	}
	var patterns []*Pattern
	for _, text := range texts {
		if pattern, err := NewPattern(text); err == nil {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
