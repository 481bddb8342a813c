package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
)

// A MismatchError refuses to resume a tournament with a setting that it did not begin with.
type MismatchError struct{ gamelog.Difference }

// A ChangedError refuses to resume a tournament whose entries are not those that it began with.
type ChangedError struct{ Changes []gamelog.Change }

func (e *ChangedError) Error() string {
	changes := make([]string, len(e.Changes))
	for i, change := range e.Changes {
		changes[i] = change.String()
	}
	return "since the tournament began, " + strings.Join(changes, ", ")
}

// mismatch returns an error if a resumed tournament would differ from the earlier one in a setting that shapes its games.
func mismatch(h, earlier gamelog.Header) error {
	// After a time limit, any number of games that keeps those played will do.
	if earlier.Within != 0 && h.Rounds >= earlier.Rounds {
		earlier.Rounds = h.Rounds
	}
	difference := earlier.Difference(h.Settings)
	switch {
	case earlier.Shard != h.Shard:
		difference = &gamelog.Difference{Setting: "shard", Has: earlier.Shard.String(), Not: h.Shard.String()}
	case earlier.Unconfined != nil && *earlier.Unconfined != *h.Unconfined:
		difference = &gamelog.Difference{Setting: "unconfined", Has: fmt.Sprint(*earlier.Unconfined), Not: fmt.Sprint(*h.Unconfined)}
	}
	if difference == nil {
		return nil
	}
	return &MismatchError{*difference}
}

// An earlierRun is the tournament that a run resumes.
type earlierRun struct {
	header gamelog.Header
	// records has what that header says of each of this run's entries, by place. A new or changed entry has none.
	records map[int]gamelog.Entry
}

// recordOf returns what the earlier log says of the entry in a place, if there is such a log and it has that program.
func (e *earlierRun) recordOf(place int) (gamelog.Entry, bool) {
	if e == nil {
		return gamelog.Entry{}, false
	}
	record, found := e.records[place]
	return record, found
}

// resuming returns the tournament with what an earlier run found out about its entries.
func (t tournament) resuming(earlier gamelog.Header) (tournament, error) {
	if changes := t.unaskedChanges(earlier); len(changes) > 0 {
		return t, &ChangedError{changes}
	}
	t.earlier = &earlierRun{header: earlier, records: map[int]gamelog.Entry{}}
	aliases := map[string]string{}
	for i, place := range t.header.Places(earlier) {
		aliases[earlier.Entries[i].Name] = earlier.Entries[i].Alias
		if place != gamelog.Gone {
			t.earlier.records[place] = earlier.Entries[i]
		}
	}
	// A time limit's cut is kept only by a run that plays no more than one entry's games.
	slow := t.header.Slow
	t.header.Slow = map[string]int{}
	for place := range t.header.Entries {
		record := &t.header.Entries[place]
		if record.Alias != "" {
			// The run may be resumed on a machine that has other aliases.
			record.Alias = cmp.Or(aliases[record.Name], record.Alias)
		}
		before, found := t.earlier.recordOf(place)
		record.Audit = before.Audit
		record.Earned = before.Earned
		if rounds, wasSlow := slow[before.Name]; found && wasSlow {
			t.header.Slow[record.Name] = rounds
			record.Unjudged = before.Unjudged
		}
	}
	return t, nil
}

// unaskedChanges lists the changed entries whose games the user has not asked to play again.
func (t tournament) unaskedChanges(earlier gamelog.Header) []gamelog.Change {
	if t.options.ReplayChanged {
		return nil
	}
	return slices.DeleteFunc(t.header.Changes(earlier), func(c gamelog.Change) bool {
		// Being able to read an entry at last is no change.
		i := earlier.Index(c.Name)
		wasUnread := i >= 0 && earlier.Entries[i].Unjudged != "" && earlier.Entries[i].Fingerprint == entry.NoFingerprint
		return wasUnread || slices.Contains(t.class.Settled, c.Name)
	})
}
