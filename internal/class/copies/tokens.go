package copies

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"battleship/internal/entry/source"
)

// A token is a word, a number, a string or a sign, in one spelling for each meaning.
type token struct {
	text string
	line int // from 0
}

// A syntax is as much of a language as is needed to find its comments and strings.
type syntax struct {
	lineComment        string
	blockComments      bool
	python             bool
	fortran, fixedForm bool
}

func syntaxOf(name string) syntax {
	language, _ := source.LanguageOf(name)
	switch language.Name {
	case "Fortran":
		fixed := slices.Contains([]string{".f", ".for", ".ftn", ".f77"}, strings.ToLower(path.Ext(name)))
		return syntax{lineComment: "!", fortran: true, fixedForm: fixed}
	case "Python":
		return syntax{lineComment: "#", python: true}
	}
	return syntax{lineComment: "//", blockComments: true}
}

// tokens returns a text without its comments and layout.
func (s syntax) tokens(text string) (tokens []token) {
	if s.fortran {
		text = fortranSpellings().Replace(strings.ToLower(text))
	}
	if s.fixedForm {
		text = withoutMargins(text)
	}
	line := 0
	startsLine := true
	for text != "" {
		piece := text[:s.length(text)]
		text = text[len(piece):]
		if !s.isLayout(piece, startsLine) {
			tokens = append(tokens, token{piece, line})
		}
		// In Fortran the rest of an END statement only repeats what it closes.
		if s.fortran && startsLine && closesBlock(piece) {
			text = strings.TrimLeftFunc(text, func(r rune) bool { return r == ' ' || isWordRune(r) })
		}
		startsLine = piece == "\n" || piece == ";" || startsLine && strings.TrimSpace(piece) == ""
		line += strings.Count(piece, "\n")
	}
	return tokens
}

var fortranSpellings = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(".lt.", "<", ".le.", "<=", ".gt.", ">", ".ge.", ">=", ".eq.", "==", ".ne.", "/=",
		".and.", " and ", ".or.", " or ", ".not.", " not ", ".true.", " true ", ".false.", " false ",
		"elseif", "else if", "go to", "goto", "::", " ")
})

func closesBlock(word string) bool {
	kind, isEnd := strings.CutPrefix(word, "end")
	return isEnd && slices.Contains([]string{"", "do", "if", "select", "program", "module", "function", "subroutine"}, kind)
}

// isLayout reports whether a piece can be added or taken away without changing the program much.
func (s syntax) isLayout(piece string, startsLine bool) bool {
	switch {
	case strings.TrimSpace(piece) == "", strings.HasPrefix(piece, s.lineComment), slices.Contains([]string{";", `\`, "{", "}"}, piece):
		return true
	case s.fortran:
		return piece == "&" || piece == "then" || startsLine && closesBlock(piece)
	case s.python:
		return startsLine && isTripleQuoted(piece) // a docstring
	}
	return strings.HasPrefix(piece, "/*")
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

// withoutMargins empties fixed-form Fortran's comment lines, and drops its continuation marks.
func withoutMargins(text string) string {
	const margin = "     "
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, margin) && len(line) > len(margin)+1 && line[len(margin)] != '!' {
			line = line[len(margin)+1:]
		} else if line[0] == 'c' || line[0] == '*' {
			line = "\n"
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
