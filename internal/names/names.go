// Package names decides when two names of people or entries are the same.
//
// Key is for names that must be unique, such as those of a tournament's entries.
// Match is looser, and is for finding one person in lists that others typed.
package names

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"battleship/internal/draw"
	"battleship/internal/textfile"
)

// Clean returns a name as one short line that is the same on every system.
// It is for showing and storing a name: match a name before it is cleaned.
func Clean(name string) string {
	const maxLength = 60
	name = norm.NFC.String(draw.Safe(textfile.Decode([]byte(name))))
	runes := []rune(strings.Join(strings.Fields(name), " "))
	if len(runes) == 0 {
		return "unnamed"
	}
	return strings.TrimSpace(string(runes[:min(len(runes), maxLength)]))
}

// Key is equal for names that differ only in case, spacing and Unicode form.
func Key(name string) string {
	return strings.ToLower(norm.NFC.String(strings.Join(strings.Fields(name), " ")))
}

// Match reports whether two names are the same apart from case, accents,
// punctuation and word order: "Équipe, Rouge" matches rouge_equipe and RougeEquipe.
func Match(a, b string) bool {
	var index Index
	index.Add(a, 0)
	return index.Find(b) != nil
}

// Words returns a name's words in lower case, without accents.
func Words(name string) []string {
	var plain strings.Builder
	for _, r := range norm.NFKD.String(name) {
		r = unicode.ToLower(r)
		if spelling, ok := PlainSpellings()[r]; ok {
			plain.WriteString(spelling)
		} else if !unicode.Is(unicode.Mn, r) {
			plain.WriteRune(r)
		}
	}
	return strings.FieldsFunc(plain.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// PlainSpellings spells the letters that Unicode does not take apart, as people do in a file's name.
var PlainSpellings = sync.OnceValue(func() map[rune]string {
	return map[rune]string{'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'ħ': "h", 'ı': "i", 'ß': "ss", 'æ': "ae", 'œ': "oe", 'þ': "th"}
})

// Letters returns a name's Words with nothing between them.
func Letters(name string) string { return strings.Join(Words(name), "") }

// WithoutMiddle returns a person's first and last names alone, from either
// "First Middle Last" or "Last, First Middle".
func WithoutMiddle(name string) string {
	if last, rest, ok := strings.Cut(name, ","); ok {
		first, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
		return first + " " + last
	}
	if parts := strings.Fields(name); len(parts) > 2 {
		return parts[0] + " " + parts[len(parts)-1]
	}
	return name
}
