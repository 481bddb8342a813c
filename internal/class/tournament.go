package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
	"battleship/internal/entry"
	"battleship/referee/tournament"
)

// A Tournament is a round robin that is kept in a results folder.
type Tournament struct {
	Header gamelog.Header

	folder  *results.Folder
	resumed bool
	changes []gamelog.Change // entries whose earlier games no longer count
	field   *Field
	done    gamelog.Set
}

// NewTournament plans a tournament of the entries on the header's terms. If
// earlier is the header of the folder's log, the plan is to finish that log.
// Nothing is written until Begin.
func NewTournament(folder *results.Folder, header gamelog.Header, entries []entry.Entry, earlier *gamelog.Header) (*Tournament, error) {
	header.Started, header.Entries = time.Now().Truncate(time.Second), make([]gamelog.Entry, len(entries))
	for i, e := range entries {
		header.Entries[i] = gamelog.Entry{Name: e.Name, Fingerprint: e.Fingerprint()}
	}
	t := &Tournament{Header: header, folder: folder, resumed: earlier != nil}
	if t.resumed {
		if difference := earlier.Difference(header.Terms); difference != "" {
			return nil, fmt.Errorf("the tournament in %s has %s: leave that flag out to resume it", folder.Dir, difference)
		}
		if earlier.Shard != header.Shard {
			return nil, fmt.Errorf("the tournament in %s is not that shard: leave --shard out to resume it", folder.Dir)
		}
		t.Header.Started, t.changes = earlier.Started, header.Changes(*earlier)
	}
	return t, header.Validate()
}

// Unchanged returns an error that names the entries that differ from the resumed log's, if any do.
func (t *Tournament) Unchanged() error {
	if len(t.changes) == 0 {
		return nil
	}
	changes := make([]string, len(t.changes))
	for i, change := range t.changes {
		changes[i] = change.String()
	}
	return fmt.Errorf("since the tournament began, %s", strings.Join(changes, ", "))
}

// Seat gives the tournament its field, and notes who cannot be judged here.
func (t *Tournament) Seat(field *Field) (err error) {
	t.field = field
	for i, s := range field.seats {
		if s.missing != nil {
			t.Header.Entries[i].Unjudged = s.missing.Error()
		}
	}
	if t.Header.Scouting {
		field.Memory, err = filepath.Abs(t.folder.Path("memory"))
	}
	return err
}

// Begin writes the log afresh with the earlier games that still count, passing
// each to onGame. That mends a torn last line, and renumbers a changed field.
func (t *Tournament) Begin(ctx context.Context, onGame func(gamelog.Game)) error {
	log := t.folder.Path(gamelog.FileName)
	if !t.resumed {
		return gamelog.Write(log, t.Header, func(func(gamelog.Game, error) bool) {})
	}
	earlier, games, err := gamelog.Merge(log)
	games = until(ctx, games)
	if err == nil && len(t.changes) > 0 {
		err = t.setAside(earlier, games)
	}
	if err != nil {
		return err
	}
	schedule := t.Header.Schedule()
	return gamelog.Write(log, t.Header, gamelog.Only(games, func(game *gamelog.Game) bool {
		if game.Involves(t.changes) || !game.MoveTo(schedule) {
			return false
		}
		t.done.Add(game.Number)
		t.field.remember(*game)
		onGame(*game)
		return true
	}))
}

// until lets Ctrl-C cut a long log short.
func until(ctx context.Context, games iter.Seq2[gamelog.Game, error]) iter.Seq2[gamelog.Game, error] {
	return func(yield func(gamelog.Game, error) bool) {
		games(func(game gamelog.Game, err error) bool { return yield(game, cmp.Or(err, ctx.Err())) })
	}
}

// setAside keeps the games of changed entries in a log of their own.
func (t *Tournament) setAside(earlier gamelog.Header, games iter.Seq2[gamelog.Game, error]) error {
	for n := 1; ; n++ {
		if name := fmt.Sprintf("replaced-%d.jsonl", n); !t.folder.Has(name) {
			return gamelog.Write(t.folder.Path(name), earlier, gamelog.Only(games, func(game *gamelog.Game) bool { return game.Involves(t.changes) }))
		}
	}
}

// pendingNumbers works out only one round's games, so that counting millions is quick.
func (t *Tournament) pendingNumbers(yield func(int) bool) {
	schedule := t.Header.Schedule()
	total := schedule.Len()
	schedule.Rounds = 1
	var judged []bool
	for game := range schedule.All() {
		judged = append(judged, t.field.canJudge(game))
	}
	for number := 1; number <= total; number++ {
		if t.Header.Shard.Has(number) && !t.done.Has(number) && judged[(number-1)%len(judged)] && !yield(number) {
			return
		}
	}
}

func (t *Tournament) pending(yield func(tournament.Game) bool) {
	schedule := t.Header.Schedule()
	for number := range t.pendingNumbers {
		if game, _ := schedule.Game(number); !yield(game) {
			return
		}
	}
}

// Pending returns the number of games that Play has to play.
func (t *Tournament) Pending() (games int) {
	for range t.pendingNumbers {
		games++
	}
	return games
}

// Play plays the pending games, and passes each to onGame once it is in the log.
func (t *Tournament) Play(ctx context.Context, jobs int, onGame func(gamelog.Game)) error {
	log, err := gamelog.Append(t.folder.Path(gamelog.FileName))
	if err != nil {
		return err
	}
	err = tournament.Run(ctx, t.pending, jobs, t.field.play, func(game gamelog.Game) error {
		if err := log.Add(game); err != nil {
			return err
		}
		onGame(game)
		return nil
	})
	return errors.Join(err, log.Close())
}
