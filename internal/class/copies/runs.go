package copies

import (
	"hash/fnv"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Every run of runLength tokens has a hash. Of each window of hashes only the least is
// kept, which is winnowing (Schleimer, Wilkerson and Aiken, 2003). Two programs
// then have a fingerprint in common wherever they share runLength+window-1 tokens.
const (
	runLength = 12
	window    = 4
)

// A fingerprint is the hash of a run of tokens.
type fingerprint uint64

// keywords are those of any of the languages that say most about a program's shape. Others can count as names.
var keywords = sync.OnceValue(func() []string {
	return slices.Sorted(strings.FieldsSeq("and break call case continue cycle def do elif else exit false False fn for func function " +
		"goto if in not or range return subroutine switch true True while"))
})

// isName reports whether a token can be changed throughout a program with little effort: a name, a number or a string.
func isName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	_, isKeyword := slices.BinarySearch(keywords(), text)
	return (isWordRune(first) || isQuoted(text)) && !isKeyword
}

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// runsOf returns the hash of the run that starts at each token. A name counts only as the distance
// back to its last use in the run. So renaming changes nothing, and using another variable does.
func runsOf(tokens []token) []fingerprint {
	fixed := make([]uint64, len(tokens))
	back := make([]int, len(tokens))
	lastUse := map[string]int{}
	for i, t := range tokens {
		if !isName(t.text) {
			fixed[i] = hashOf(t.text)
			continue
		}
		if last, used := lastUse[t.text]; used {
			back[i] = i - last
		}
		lastUse[t.text] = i
	}
	runs := make([]fingerprint, max(len(tokens)-runLength+1, 0))
	for start := range runs {
		const stir = 0x9e3779b97f4a7c15
		var hash uint64
		for i := start; i < start+runLength; i++ {
			hash += fixed[i]
			if back[i] <= i-start {
				hash += uint64(back[i])
			}
			hash = (hash^hash>>29)*stir + 1
		}
		runs[start] = fingerprint(hash)
	}
	return runs
}

// winnow returns the least fingerprint of each window, each once.
func winnow(runs []fingerprint) (kept []fingerprint) {
	for start := range runs {
		if start == 0 || start+window <= len(runs) {
			kept = append(kept, slices.Min(runs[start:min(start+window, len(runs))]))
		}
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}
