package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxWords bounds a name that is looked for within a file's.
const maxWords = 5

// Matches reports whether a name is the other, apart from case, accents,
// punctuation and word order: a roster's "Équipe, Rouge" is the file rouge_equipe.
func Matches(name, other string) bool {
	// RougeEquipe has no words to tell apart.
	own, joined := words(name), letters(other)
	for i := range own {
		if joined == strings.Join(slices.Concat(own[i:], own[:i]), "") {
			return true
		}
	}
	return len(own) > 0 && key(name) == key(other)
}

// Named returns the places of the students who go by a name. Of Edge Hugger and
// Hugger Edge, that is the one whose words are in the same order.
func (r Roster) Named(name string) (places []int) {
	var inOrder []int
	for i, student := range r {
		if slices.ContainsFunc(student.names(), func(own string) bool { return Matches(own, name) }) {
			places = append(places, i)
			if letters(student.Name) == letters(name) {
				inOrder = append(inOrder, i)
			}
		}
	}
	if inOrder != nil {
		return inOrder
	}
	return places
}

// Within returns the places of the students whose names are some words in a row
// of a file's, as in rouge_equipe_week3 or a course site's equiperouge_1041_77_bot.
// A name that is only a part of a longer one there does not count.
func (r Roster) Within(file string) (places []int) {
	parts, reached := words(file), 0
	for from := range parts {
		for to := min(from+maxWords, len(parts)); to > max(from, reached); to-- {
			if named := r.Named(strings.Join(parts[from:to], " ")); named != nil {
				places, reached = append(places, named...), to
			}
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// plainLetters spells the letters that Unicode does not take apart, as people do in a file's name.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe", "þ", "th")

func words(name string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
	return strings.FieldsFunc(plainLetters.Replace(plain), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func letters(name string) string { return strings.Join(words(name), "") }

func key(name string) string { return strings.Join(slices.Sorted(slices.Values(words(name))), " ") }
