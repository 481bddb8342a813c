// Package copies finds programs that share much of their code, in spite of other names,
// constants, comments, layout and order. What it finds is evidence for a person to weigh.
//
// A file becomes tokens (tokens.go), and runs of those become fingerprints (runs.go).
// What the starters and the manual supply is left out (supplied.go), and so is what many
// authors share. An index of the rest gives each program's partners (pairs.go).
package copies

import (
	"cmp"
	"math"
	"slices"
)

// A Program is one of those that are compared.
type Program struct {
	Name string
	// Authors numbers its students. Two programs with an author in common are no pair.
	Authors []int
	Work
}

// A Pair is two programs that share much.
type Pair struct {
	First  string `json:"first"`
	Second string `json:"second"`
	// Share is the part of the smaller program's own fingerprints that the other has too, up to 1.
	Share float64 `json:"share"`

	programs [2]*Program
	shared   int
	common   map[fingerprint]bool
}

const (
	// A pair is listed from this share on, if that is at least leastShared fingerprints.
	leastShare  = 0.3
	leastShared = 16
	// mostPartners keeps a large group of copies from giving pairs by the square.
	mostPartners = 10
)

// Pairs returns the pairs that share most, the highest share first. For the same authors it gives only their closest pair.
func Pairs(programs []Program) []Pair {
	common := commonTo(programs)
	holders := map[fingerprint][]int32{}
	sizes := make([]int, len(programs))
	shared := make([]int, len(programs))
	pairs := []Pair{}
	for second := range programs {
		clear(shared)
		for _, f := range programs[second].fingerprints {
			if !common[f] {
				for _, first := range holders[f] {
					shared[first]++
				}
				holders[f] = append(holders[f], int32(second))
				sizes[second]++
			}
		}
		var partners []Pair
		for first := range second {
			a, b := &programs[first], &programs[second]
			share := float64(shared[first]) / float64(max(min(sizes[first], sizes[second]), 1))
			isSame := a.Shape != "" && a.Shape == b.Shape
			if isSame {
				share = 1
			}
			if (isSame || share >= leastShare && shared[first] >= leastShared) && !haveAnAuthorInCommon(a, b) {
				partners = append(partners, Pair{a.Name, b.Name, math.Round(100*share) / 100, [2]*Program{a, b}, shared[first], common})
			}
		}
		slices.SortStableFunc(partners, closestFirst)
		partners = oneForEachAuthors(partners)
		pairs = append(pairs, partners[:min(len(partners), mostPartners)]...)
	}
	slices.SortStableFunc(pairs, closestFirst)
	return oneForEachAuthors(pairs)
}

func closestFirst(a, b Pair) int { return cmp.Or(cmp.Compare(b.Share, a.Share), b.shared-a.shared) }

func haveAnAuthorInCommon(a, b *Program) bool {
	return slices.ContainsFunc(a.Authors, func(author int) bool { return slices.Contains(b.Authors, author) })
}

// oneForEachAuthors keeps the first pair of the same people, whose copy may have been handed in for weeks.
func oneForEachAuthors(pairs []Pair) []Pair {
	seen := map[[2]int]bool{}
	return slices.DeleteFunc(pairs, func(p Pair) bool {
		a, b := p.programs[0].Authors[0], p.programs[1].Authors[0]
		people := [2]int{min(a, b), max(a, b)}
		isRepeat := seen[people]
		seen[people] = true
		return isRepeat
	})
}

// commonTo returns the fingerprints that so many authors have that they show nothing, such as those of a lecture's example.
func commonTo(programs []Program) map[fingerprint]bool {
	const fewest, most = 5, 50
	byAuthor := map[int][]fingerprint{}
	for _, p := range programs {
		byAuthor[p.Authors[0]] = append(byAuthor[p.Authors[0]], p.fingerprints...)
	}
	limit := min(max(len(byAuthor)/4, fewest), most)
	authors := map[fingerprint]int{}
	common := map[fingerprint]bool{}
	for _, fingerprints := range byAuthor {
		slices.Sort(fingerprints)
		for _, f := range slices.Compact(fingerprints) {
			if authors[f]++; authors[f] > limit {
				common[f] = true
			}
		}
	}
	return common
}

// IsSame reports whether the two are the same program, apart from comments, layout and names.
func (p Pair) IsSame() bool {
	return p.programs[0].Shape != "" && p.programs[0].Shape == p.programs[1].Shape
}
