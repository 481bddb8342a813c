package entry

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Distinct renames entries that share a name, in any case, and says so in notes.
// A name from entry.toml gives way first. Then submissions take their files'
// full names, and others a number.
func Distinct(entries []Entry) (notes []string) {
	holders := countNames(entries)
	for i, e := range entries {
		if holders[strings.ToLower(e.Name)] > 1 && e.hasChosenName() {
			entries[i].Name = e.handedInAs
			notes = append(notes, fmt.Sprintf("more than one entry is named %s: %s plays as %s", e.Name, fileName(e.Source), e.handedInAs))
		}
	}
	holders = countNames(entries)
	taken := map[string]bool{}
	for name, count := range holders {
		taken[name] = count == 1
	}
	for i, e := range entries {
		if holders[strings.ToLower(e.Name)] == 1 {
			continue
		}
		hasTwin := slices.ContainsFunc(entries, func(other Entry) bool {
			return other.Source != e.Source && other.kind == submission
		})
		base := e.Name
		if e.kind == submission && hasTwin {
			base = fileName(e.Source)
		}
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		taken[strings.ToLower(name)], entries[i].Name = true, name
		if name != e.Name && hasTwin {
			notes = append(notes, fmt.Sprintf("more than one entry is named %s: %s plays as %s", e.Name, cleanName(filepath.Base(e.Source)), name))
		}
	}
	return notes
}

func countNames(entries []Entry) map[string]int {
	holders := map[string]int{}
	for _, e := range entries {
		holders[strings.ToLower(e.Name)]++
	}
	return holders
}
