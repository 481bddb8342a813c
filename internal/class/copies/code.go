package copies

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

// maxBytes is how much of a program's code is compared.
const maxBytes = 512 << 10

// A file is source code that a student may have written.
type file struct{ name, text string }

func authored(files source.Bundle) source.Bundle {
	return slices.DeleteFunc(files.Authored(), func(f source.File) bool { return slices.Contains(strings.Split(f.Name, "/"), "vendor") })
}

func codeIn(files source.Bundle) (code []file) {
	room := maxBytes
	for _, f := range authored(files) {
		_, isSource := source.LanguageOf(f.Name)
		if (isSource || source.IsHeader(f.Name)) && len(f.Data) <= room {
			room -= len(f.Data)
			code = append(code, file{f.Name, strings.ReplaceAll(textfile.Decode(f.Data), "\r\n", "\n")})
		}
	}
	return code
}

// A reading is a file as tokens, with the runs that are its author's own.
type reading struct {
	tokens []token
	// own holds the runs that are mostly not supplied, and starts the place of each among the tokens.
	own    []fingerprint
	starts []int
}

func (f file) read() reading {
	r := reading{tokens: syntaxOf(f.name).tokens(f.text)}
	runs := runsOf(r.tokens)
	// Tokens are ruled out, not runs, or the seams between supplied pieces would count as the author's.
	given := make([]int, len(r.tokens))
	for start, run := range runs {
		if supplied()[run] {
			copy(given[start:], slices.Repeat([]int{1}, runLength))
		}
	}
	for start, run := range runs {
		givenTokens := 0
		for _, isGiven := range given[start : start+runLength] {
			givenTokens += isGiven
		}
		if 2*givenTokens < runLength {
			r.own = append(r.own, run)
			r.starts = append(r.starts, start)
		}
	}
	return r
}

// shapeOf is equal for code that differs only in comments, layout, names, strings and the order of files.
func shapeOf(code []file) string {
	var shapes []string
	for _, f := range code {
		var shape strings.Builder
		numbers := map[string]int{}
		for _, t := range syntaxOf(f.name).tokens(f.text) {
			isNumber := t.text[0] >= '0' && t.text[0] <= '9'
			if isName(t.text) && !isNumber {
				numbers[t.text] = cmp.Or(numbers[t.text], len(numbers)+1)
				t.text = fmt.Sprint("$", numbers[t.text])
			}
			shape.WriteString(t.text + " ")
		}
		shapes = append(shapes, shape.String())
	}
	slices.Sort(shapes)
	return digest(strings.Join(shapes, "\n"))
}

func digest(text string) string {
	const length = 12
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:length])
}

// A Work is what can be told of one program's files by themselves.
type Work struct {
	// Starter marks an unchanged starter, and Packed a player from battleship pack.
	Starter, Packed bool
	// Shape is equal for two works that are the same program. It is empty for one that has next to no code of its author's.
	Shape string

	code         []file
	fingerprints []fingerprint
}

// PackedNote says of a Packed work what it is.
const PackedNote = "it holds battleship's own built-in players, as a player from battleship pack does"

// Read takes a program's fingerprints.
func Read(files source.Bundle) Work {
	if slices.ContainsFunc(authored(files), isPacked) {
		return Work{Packed: true}
	}
	w := Work{code: codeIn(files)}
	var own []fingerprint
	tokens := 0
	for _, f := range w.code {
		r := f.read()
		own = append(own, r.own...)
		tokens += len(r.tokens)
	}
	w.fingerprints = winnow(own)
	if tokens == 0 {
		w.Shape = shapeOfPrograms(files)
		return w
	}
	w.Shape = shapeOf(w.code)
	w.Starter = slices.Contains(starterShapes(), w.Shape)
	// Students who take the same small step from the starter have not copied.
	const smallStep = 60 // runs
	if len(own) < smallStep && 4*len(own) < tokens-runLength {
		w.Shape = ""
	}
	return w
}

// shapeOfPrograms is equal for the same ready-made programs. It is empty if there are none.
func shapeOfPrograms(files source.Bundle) string {
	var digests []string
	for _, f := range authored(files) {
		if f.System() != "" {
			digests = append(digests, digest(string(f.Data)))
		}
	}
	slices.Sort(digests)
	return strings.Join(digests, "")
}
