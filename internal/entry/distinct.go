package entry

import (
	"fmt"
	"slices"

	"battleship/internal/names"
)

// Distinct renames entries that share a name, in any case, and says so in notes.
// A name from entry.toml gives way first. Then submissions take their files'
// full names, and others a number.
func Distinct(entries []Entry) (notes []string) {
	counts := countNames(entries)
	for i, e := range entries {
		if counts[names.Key(e.Name)] > 1 && e.hasChosenName() {
			entries[i].Name = e.handedInAs
			notes = append(notes, fmt.Sprintf("more than one entry is named %s: %s plays as %s", e.Name, fileName(e.Source), e.handedInAs))
		}
	}
	counts = countNames(entries)
	taken := map[string]bool{}
	for name, count := range counts {
		taken[name] = count == 1
	}
	for i, e := range entries {
		if counts[names.Key(e.Name)] == 1 {
			continue
		}
		hasOtherSubmission := slices.ContainsFunc(entries, func(other Entry) bool {
			return other.Source != e.Source && other.kind == submission
		})
		base := e.Name
		if e.kind == submission && hasOtherSubmission {
			base = fileName(e.Source)
		}
		name := base
		for n := 2; taken[names.Key(name)]; n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		taken[names.Key(name)], entries[i].Name = true, name
		if name != e.Name && hasOtherSubmission {
			notes = append(notes, fmt.Sprintf("more than one entry is named %s: %s plays as %s", e.Name, fileName(e.Source), name))
		}
	}
	return notes
}

func countNames(entries []Entry) map[string]int {
	counts := map[string]int{}
	for _, e := range entries {
		counts[names.Key(e.Name)]++
	}
	return counts
}
