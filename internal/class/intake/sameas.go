package intake

import (
	"slices"
	"strings"

	"battleship/internal/class/intake/similar"
	"battleship/internal/entry/source"
	"battleship/internal/entry/starter"
)

// markSamePrograms sets each record's SameAs, or Starter for a starter that was not changed.
func markSamePrograms(c *Class, said *remarks) {
	starters := starterDigests()
	digests := make([]string, len(c.Entries))
	holders := map[string][]string{}
	for i, e := range c.Entries {
		digests[i] = similar.Digest(e.Files().Authored())
		holders[digests[i]] = append(holders[digests[i]], e.Name)
	}
	// A large group is listed once, so that the log does not grow with the square of its size.
	const maxNamed = 10
	for i, digest := range digests {
		record := &c.Records[i]
		same := holders[digest]
		record.Starter = slices.Contains(starters, digest)
		if record.Starter || digest == "" || len(same) == 1 {
			continue
		}
		record.SameAs = only(same[:min(len(same), maxNamed)], func(name string) bool { return name != record.Name })
		if len(same) > maxNamed && same[0] == record.Name {
			said.note("These %d entries are the same program: %s", len(same), strings.Join(same, "; "))
		}
	}
}

// starterDigests returns the digests of today's starters, and of those that
// earlier releases gave out. A test checks the earlier ones against testdata/starters.
func starterDigests() []string {
	digests := []string{
		"a4cbe052951667028f569a7a", "0cf3c4aaf2acf35de09d0824", "ce51b830cdbeba0ef3bc8f7f", "6245d2cd28a17a97a123535d", "1b94bc25f9a07e6e96799cb2",
	}
	for _, language := range starter.Languages() {
		if name, data, err := starter.For(language); err == nil {
			digests = append(digests, similar.Digest(source.Bundle{{Name: name, Data: data}}))
		}
	}
	return digests
}
