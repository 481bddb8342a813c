package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
)

// A gameLog is the log of a tournament that is being played.
type gameLog struct {
	folder *results.Folder
	header gamelog.Header
	// stored holds the numbers of the games in the log. Nothing else says what has been played.
	stored gamelog.Set
}

func (l *gameLog) path() string { return l.folder.Path(gamelog.FileName) }

// startLog writes the log afresh, and keeps the sources and the roster beside it. When
// resuming, that mends a torn last line, and renumbers the games if the entries have changed.
func startLog(ctx context.Context, folder *results.Folder, h gamelog.Header, t tournament, f *field, observer Observer) (*gameLog, error) {
	l := &gameLog{folder: folder, header: h}
	var sources []string
	if t.earlier != nil {
		if err := errors.Join(l.noteEarned(ctx, t.earlier), l.keepReplaced(ctx, t.earlier.header)); err != nil {
			return nil, err
		}
		sources = append(sources, l.path())
	}
	// The games that a time limit left over count again, unless its cut is being kept.
	withExtra := t.earlier != nil && l.header.Wanted == 0 && folder.Has(gamelog.ExtraFileName)
	if withExtra {
		sources = append(sources, folder.Path(gamelog.ExtraFileName))
	}
	if err := folder.KeepRoster(t.class.Roster); err != nil {
		return nil, err
	}
	if err := t.class.WriteSources(folder.Dir); err != nil {
		return nil, err
	}

	observer.Started(l.header)
	err := gamelog.Write(l.path(), l.header, func(yield func(gamelog.Game, error) bool) {
		for game, err := range until(ctx, l.header.GamesFrom(sources...)) {
			if err == nil {
				f.recall(game)
				l.stored.Add(game.Number)
				err = observer.Played(game)
			}
			if !yield(game, err) {
				return
			}
		}
	})
	if err == nil && withExtra {
		err = os.Remove(folder.Path(gamelog.ExtraFileName))
	}
	return l, err
}

// keepReplaced keeps the games of entries that have changed or gone in a log of their own.
func (l *gameLog) keepReplaced(ctx context.Context, earlier gamelog.Header) error {
	places := l.header.Places(earlier)[:len(earlier.Playing())]
	if !slices.Contains(places, gamelog.Gone) {
		return nil
	}
	replaced := gamelog.Only(until(ctx, earlier.GamesFrom(l.path())), func(game *gamelog.Game) bool {
		return places[game.Players[0]] == gamelog.Gone || places[game.Players[1]] == gamelog.Gone
	})
	for n := 1; ; n++ {
		if name := fmt.Sprintf("replaced-%d.jsonl", n); !l.folder.Has(name) {
			return gamelog.Write(l.folder.Path(name), earlier, replaced)
		}
	}
}

// until yields games with an error once ctx has ended.
func until(ctx context.Context, games iter.Seq2[gamelog.Game, error]) iter.Seq2[gamelog.Game, error] {
	return func(yield func(gamelog.Game, error) bool) {
		games(func(game gamelog.Game, err error) bool { return yield(game, cmp.Or(err, ctx.Err())) })
	}
}

// playRest plays the games that the log lacks, for as long as the budget allows.
func (l *gameLog) playRest(ctx context.Context, f *field, budget budget, observer Observer) error {
	plan := f.plan(l.header, &l.stored, budget)
	plan.OnForecast = showGames(observer, l.header, budget)
	stored := func(game gamelog.Game) error {
		l.stored.Add(game.Number)
		return observer.Played(game)
	}
	return record(ctx, l.path(), stored, func(store func(gamelog.Game) error) error {
		return dispatch.Run(ctx, f.dispatcher, plan, f.player(l.header, l.folder.Dir), store)
	})
}
