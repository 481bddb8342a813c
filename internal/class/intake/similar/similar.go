// Package similar tells when two submissions are the same program apart from
// comments, layout, case and identifiers.
//
// Each file is cut into tokens, and each word is replaced by the order in which
// it first appears. Renaming therefore changes nothing, while using one variable
// in place of another does. A copy whose statements were moved is not found.
package similar

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

// Digest is equal for the same program, whatever its files are called. It is "" if there is no program.
func Digest(files source.Bundle) string {
	var code, executables []string
	for _, file := range files {
		if syntax, ok := syntaxOf(file.Name); ok {
			if text := canonical(textfile.Decode(file.Data), syntax); text != "" {
				code = append(code, hash(text))
			}
		} else if file.System() != "" {
			executables = append(executables, hash(string(file.Data)))
		}
	}
	if code == nil {
		code = executables
	}
	if code == nil {
		return ""
	}
	slices.Sort(code)
	return hash(fmt.Sprint(code))
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func syntaxOf(name string) (syntax, bool) {
	language, isSource := source.LanguageOf(name)
	switch language.Name {
	case "Fortran":
		fixed := slices.Contains([]string{".f", ".for", ".ftn", ".f77"}, strings.ToLower(path.Ext(name)))
		return syntax{lineComment: "!", fortran: true, fixedForm: fixed}, true
	case "Python":
		return syntax{lineComment: "#", python: true}, true
	}
	return syntax{lineComment: "//", blockComments: true}, isSource || source.IsHeader(name)
}

// canonical returns the tokens of a file, with its identifiers numbered.
func canonical(text string, s syntax) string {
	var out strings.Builder
	numbers := map[string]int{}
	for token := range s.tokens(text) {
		if isWord(token) && !isControlWord(token) {
			if _, known := numbers[token]; !known {
				numbers[token] = len(numbers)
			}
			token = "$" + strconv.Itoa(numbers[token])
		}
		out.WriteString(token)
		out.WriteByte(' ')
	}
	return out.String()
}

// isControlWord lists the words that could be swapped for each other throughout
// a program. Any other keyword may be numbered like a name without harm.
func isControlWord(word string) bool {
	switch word {
	case "if", "while", "break", "continue", "and", "or", "true", "false", "True", "False":
		return true
	}
	return false
}
