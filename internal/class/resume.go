package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
)

// ResultsStem names the results folders that the user does not name.
const ResultsStem = "results"

// A MismatchError refuses to resume a tournament with a setting that it did not begin with.
type MismatchError struct {
	Dir string
	gamelog.Difference
}

func (e *MismatchError) Error() string {
	return fmt.Sprintf("the tournament in %s has %v", e.Dir, &e.Difference)
}

// A ChangedError refuses to resume a tournament whose entries are not those that it began with.
type ChangedError struct{ Changes []gamelog.Change }

func (e *ChangedError) Error() string {
	changes := make([]string, len(e.Changes))
	for i, change := range e.Changes {
		changes[i] = change.String()
	}
	return "since the tournament began, " + strings.Join(changes, ", ")
}

// findEarlier sets Out to the folder of the tournament to resume.
func (o *Options) findEarlier() {
	// Other commands take a results folder as their argument, so this one does too.
	if _, err := os.Stat(filepath.Join(o.Source.Dir, gamelog.FileName)); err == nil && o.Out == "" && o.Source.Dir != "" {
		o.Out, o.Source.Dir = o.Source.Dir, ""
	}
	if o.Out == "" {
		o.Out = results.Latest(ResultsStem)
	}
}

// openFolder also returns the header of the tournament to resume, if there is one.
func (o *Options) openFolder() (*results.Folder, *gamelog.Header, error) {
	if !o.Resume && !o.ReplayChanged {
		folder, err := results.Create(o.Out, ResultsStem)
		return folder, nil, err
	}
	o.findEarlier()
	folder, err := results.Open(o.Out)
	if err != nil {
		return nil, nil, err
	}
	log, err := gamelog.Open(folder.Dir)
	if err == nil {
		log.Close()
		return folder, &log.Header, nil
	}
	folder.Close()
	// A run that was killed while building has no log yet, and starts again.
	if errors.Is(err, gamelog.ErrNoLog) && (o.Source.Dir != "" || len(o.Source.With) > 0) {
		folder, err = results.Open(o.Out, results.StandingsFile, results.ReportFile)
		return folder, nil, err
	}
	return nil, nil, fmt.Errorf("cannot resume: %w", err)
}

// mismatch returns a setting in which a resumed tournament would differ from the earlier one, or nil.
func mismatch(h, earlier gamelog.Header) *gamelog.Difference {
	// After a time budget, any number of games that keeps those played will do.
	if earlier.Within != 0 && h.Rounds >= earlier.Rounds {
		earlier.Rounds = h.Rounds
	}
	switch {
	case earlier.Shard != h.Shard:
		return &gamelog.Difference{Setting: "shard", Has: earlier.Shard.String(), Not: h.Shard.String()}
	case earlier.Unconfined != nil && *earlier.Unconfined != *h.Unconfined:
		return &gamelog.Difference{Setting: "unconfined", Has: fmt.Sprint(*earlier.Unconfined), Not: fmt.Sprint(*h.Unconfined)}
	}
	return earlier.Difference(h.Settings)
}

// changes lists the entries that differ from the earlier ones. Being able to read an entry at last is no change.
func changes(h, earlier gamelog.Header) []gamelog.Change {
	return slices.DeleteFunc(h.Changes(earlier), func(c gamelog.Change) bool {
		i := earlier.Index(c.Name)
		return i >= 0 && earlier.Entries[i].Unjudged != "" && earlier.Entries[i].Fingerprint == unreadFingerprint
	})
}

// unreadFingerprint is that of an entry whose files could not be read.
const unreadFingerprint = "none"

// carryOver writes the log afresh with the earlier games that still count, passing
// each to onGame. That mends a torn last line, and renumbers a changed field.
func (t *Tournament) carryOver(ctx context.Context, onGame func(gamelog.Game)) error {
	log, extra := t.Folder.Path(gamelog.FileName), t.Folder.Path(gamelog.ExtraFileName)
	if _, err := t.Folder.KeepGrades(t.Header.Grading); err != nil {
		return err
	}
	sources := []string{log}
	if t.Folder.Has(gamelog.ExtraFileName) {
		sources = append(sources, extra)
	}
	if changed := changes(t.Header, *t.earlier); len(changed) > 0 {
		if err := t.keepReplaced(ctx, changed); err != nil {
			return err
		}
	}
	err := gamelog.Write(log, t.Header, func(yield func(gamelog.Game, error) bool) {
		for _, source := range sources {
			for game, err := range t.Header.GamesFrom(source) {
				if err == nil && !t.done.Add(game.Number) {
					continue
				}
				if err == nil {
					for side, index := range game.Players {
						t.field.entrants[index].conduct.recall(game.Faults[side])
					}
					onGame(game)
				}
				if !yield(game, err) {
					return
				}
			}
		}
	})
	if err == nil && len(sources) > 1 {
		err = os.Remove(extra)
	}
	return err
}

// read returns a log's header and games. The games yield any error, and end with ctx.
func read(ctx context.Context, path string) (gamelog.Header, iter.Seq2[gamelog.Game, error]) {
	header, games, err := gamelog.Merge(path)
	return header, func(yield func(gamelog.Game, error) bool) {
		if err != nil {
			yield(gamelog.Game{}, err)
			return
		}
		games(func(game gamelog.Game, err error) bool { return yield(game, cmp.Or(err, ctx.Err())) })
	}
}

// keepReplaced keeps the games of changed entries in a log of their own.
func (t *Tournament) keepReplaced(ctx context.Context, changed []gamelog.Change) error {
	header, games := read(ctx, t.Folder.Path(gamelog.FileName))
	for n := 1; ; n++ {
		if name := fmt.Sprintf("replaced-%d.jsonl", n); !t.Folder.Has(name) {
			return gamelog.Write(t.Folder.Path(name), header, gamelog.Only(games, func(game *gamelog.Game) bool {
				return slices.ContainsFunc(changed, func(c gamelog.Change) bool { return slices.Contains(game.Names[:], c.Name) })
			}))
		}
	}
}
