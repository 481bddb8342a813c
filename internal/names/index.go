package names

import (
	"slices"
	"strings"
)

// maxWords bounds the work for one name. Longer ones match only in their own word order.
const maxWords = 8

// An Index finds the names that Match a given one, in time that does not grow
// with their number. The zero value is empty.
type Index struct {
	letters map[string][]int // by the words joined as they were written
	rotated map[string][]int // the same, starting at each word: RougeEquipe has no words to sort
	sorted  map[string][]int
}

// Add files a name under a number, which may have several names.
func (x *Index) Add(name string, number int) {
	words := Words(name)
	if len(words) == 0 {
		return
	}
	if x.letters == nil {
		x.letters, x.rotated, x.sorted = map[string][]int{}, map[string][]int{}, map[string][]int{}
	}
	add := func(m map[string][]int, key string) { m[key] = append(m[key], number) }
	add(x.letters, strings.Join(words, ""))
	add(x.sorted, sorted(words))
	for _, key := range rotations(words) {
		add(x.rotated, key)
	}
}

// Find returns the numbers of the names that match, in order. Of Edge Hugger and
// Hugger Edge it returns only the one whose words are in the same order, if one is.
func (x *Index) Find(name string) []int {
	words := Words(name)
	found := slices.Clone(x.letters[strings.Join(words, "")])
	if found == nil {
		found = slices.Concat(x.sorted[sorted(words)], x.rotated[strings.Join(words, "")])
		for _, key := range rotations(words) {
			found = append(found, x.letters[key]...)
		}
	}
	return distinct(found)
}

// Within returns the numbers of all the names that Mentioned finds.
func (x *Index) Within(text string) []int { return distinct(slices.Concat(x.Mentioned(text)...)) }

// Mentioned returns the numbers of each name that is consecutive words of a text,
// as in rouge_equipe_week3. A name that is only part of a longer one there does not count.
func (x *Index) Mentioned(text string) (found [][]int) {
	words, reached := Words(text), 0
	for from := range words {
		for to := min(from+maxWords, len(words)); to > max(from, reached); to-- {
			if numbers := x.Find(strings.Join(words[from:to], " ")); numbers != nil {
				found, reached = append(found, numbers), to
			}
		}
	}
	return found
}

func distinct(numbers []int) []int {
	if len(numbers) == 0 {
		return nil
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func sorted(words []string) string { return strings.Join(slices.Sorted(slices.Values(words)), " ") }

func rotations(words []string) (keys []string) {
	for i := 1; i < len(words) && len(words) <= maxWords; i++ {
		keys = append(keys, strings.Join(slices.Concat(words[i:], words[:i]), ""))
	}
	return keys
}
