package answer

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"battleship/protocol"
)

// A Pattern is a regular expression that finds an answer.
type Pattern struct {
	expression *regexp.Regexp
	lines      int    // how many lines an answer takes
	note       string // how it reads answers, if it was guessed
}

// NewPattern reads a regular expression. The digits in its groups, or in all
// that it matches if it has none, are the answer. With \n in it, it matches
// across as many lines.
func NewPattern(text string) (*Pattern, error) {
	const maxLength = 500
	if len(text) > maxLength {
		return nil, errors.New("it is longer than 500 characters")
	}
	expression, err := regexp.Compile(text)
	if err != nil {
		return nil, err
	}
	return &Pattern{expression: expression, lines: 1 + strings.Count(text, `\n`) + strings.Count(text, "\n")}, nil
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

func twoLinePattern() *Pattern {
	return &Pattern{regexp.MustCompile(`^\D*(\d)\n\D*(\d)\D*(\d)\D*$`), 2, "its answer is read from two lines, the result and then the shot"}
}

// unusualPatterns returns patterns for answers that are not candidates, some of
// them modelled on the lines of a practice turn.
func unusualPatterns(output []byte) (patterns []*Pattern) {
	add := func(text, note string) {
		if pattern, err := NewPattern(text); err == nil {
			pattern.note = note
			patterns = append(patterns, pattern)
		}
	}
	const amidWords = "its answer has words among or after its digits, which are ignored"
	add(`^\D*(\d)\n\D*(\d)\n\D*(\d)$`, "its answer is read from three lines, one digit a line")
	patterns = append(patterns, twoLinePattern())
	add(`^\D*(\d{3})(?:\D|$)`, amidWords)
	add(`^[01] *(\d)[ ,]*(\d)[ ,]*(\d)$`, "its answer has four digits, so the first is ignored as Fortran's carriage control")
	// Carriage control and the format I3 give 0 45 for a miss too, and then 0145 for a hit.
	add(`^\D*0?(\d)[ ,]*(\d\d)$`, "its answer is read as a result and then a two-digit shot")

	wordsBetween := regexp.MustCompile(`^\D*0(\D+)[1-9](\D+)[1-9]\D*$`)
	wordsAfter := regexp.MustCompile(`^\D*0?[1-9]{2}( *[^\d ]+)`)
	const maxPatterns = 13
	for line := range bytes.Lines(output) {
		if parts := wordsBetween.FindSubmatch(clean(line)); parts != nil {
			add(`^\D*(\d)`+regexp.QuoteMeta(string(parts[1]))+`(\d)`+regexp.QuoteMeta(string(parts[2]))+`(\d)\D*$`, amidWords)
		} else if parts := wordsAfter.FindSubmatch(clean(line)); parts != nil {
			add(`^\D*(\d{1,3})`+regexp.QuoteMeta(string(parts[1])), amidWords)
		}
		if len(patterns) == maxPatterns {
			break
		}
	}
	return patterns
}
