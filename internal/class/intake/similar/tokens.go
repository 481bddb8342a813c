package similar

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A syntax is as much of a language as is needed to find its comments and strings.
type syntax struct {
	lineComment        string
	blockComments      bool
	python             bool
	fortran, fixedForm bool
}

// tokens yields the words, numbers, strings and signs of a text, without its comments and layout.
func (s syntax) tokens(text string) iter.Seq[string] {
	if s.fortran {
		text = strings.ToLower(text)
	}
	if s.fixedForm {
		text = withoutMargins(text)
	}
	return func(yield func(string) bool) {
		startsLine, previous := true, ""
		for rest := text; rest != ""; {
			token := rest[:s.length(rest)]
			rest = rest[len(token):]
			isStringPrefix := s.python && token == "f" && isQuoted(rest)
			for _, part := range s.parts(token, previous, startsLine) {
				if !isStringPrefix && !yield(part) {
					return
				}
			}
			startsLine, previous = token == "\n" || startsLine && strings.TrimSpace(token) == "", token
		}
	}
}

// length returns that of the comment, string, word or single character that starts a text.
func (s syntax) length(text string) int {
	until := func(from int, end string) int {
		if at := strings.Index(text[from:], end); at >= 0 {
			return from + at + len(end)
		}
		return len(text)
	}
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, s.lineComment):
		return len(strings.TrimSuffix(text[:until(0, "\n")], "\n"))
	case s.blockComments && strings.HasPrefix(text, "/*"):
		return until(2, "*/")
	case s.python && isTripleQuoted(text):
		return until(3, text[:3])
	case isQuoted(text):
		for i := 1; i < len(text); i++ {
			if text[i] == '\\' && !s.fortran {
				i++
			} else if text[i] == text[0] || text[i] == '\n' {
				return i + 1
			}
		}
		return len(text)
	case isWordRune(first):
		if end := strings.IndexFunc(text, func(r rune) bool { return !isWordRune(r) }); end >= 0 {
			return end
		}
		return len(text)
	}
	return size
}

// parts returns what a token counts as: nothing for layout, and otherwise one spelling for each meaning.
func (s syntax) parts(token, previous string, startsLine bool) []string {
	switch {
	case strings.TrimSpace(token) == "", token == ";", token == `\`, s.fortran && token == "&",
		strings.HasPrefix(token, s.lineComment), s.blockComments && strings.HasPrefix(token, "/*"),
		s.python && startsLine && isTripleQuoted(token): // a docstring
		return nil
	case s.python && previous == "f" && isQuoted(token): // it holds identifiers
		return strings.FieldsFunc(token, func(r rune) bool { return !isWordRune(r) })
	case isQuoted(token):
		return []string{`"` + strings.ToLower(strings.Trim(token, token[:1]))}
	case s.fortran:
		switch token {
		case "enddo", "endif", "endselect", "endprogram", "endmodule", "endfunction", "endsubroutine":
			return []string{"end", token[len("end"):]}
		case "elseif", "goto":
			return []string{token[:len(token)-2], token[len(token)-2:]}
		}
	}
	return []string{token}
}

// withoutMargins drops fixed-form Fortran's comment lines and continuation marks.
func withoutMargins(text string) string {
	const margin = "     "
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, margin) && len(line) > len(margin)+1 && line[len(margin)] != '!' {
			line = line[len(margin)+1:]
		} else if line[0] == 'c' || line[0] == '*' {
			continue
		}
		out.WriteString(line)
	}
	return out.String()
}

func isQuoted(text string) bool { return strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") }

func isTripleQuoted(text string) bool {
	return strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''")
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// isWord reports whether a token is an identifier or a keyword, and not a number.
func isWord(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return isWordRune(first) && !unicode.IsDigit(first)
}
