package class

import (
	"context"
	"errors"
	"os"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/rating"
	"battleship/internal/class/results"
	"battleship/internal/class/standings"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// ErrEnough is returned by an Observer's Played to end a match early, with no failure.
var ErrEnough = errors.New("enough games")

// Match plays the two players in the options' Source.With. With sprt, it ends as soon as
// the sequential test has a finding. The games are stored and published only if Out
// is set. After an error, the result holds the games until then.
func Match(ctx context.Context, o Options, sprt bool, observer Observer) (MatchResult, error) {
	o.Source.Match = true
	var folder *results.Folder
	if o.Out != "" {
		var err error
		if folder, err = results.Create(o.Out, ResultsStem); err != nil {
			return MatchResult{}, err
		}
		defer folder.Close()
	}
	t, err := takeIn(o, o.Out, nil, observer)
	if err != nil {
		return MatchResult{}, err
	}
	field, err := build(ctx, t, budget{}, observer)
	if err != nil {
		return MatchResult{}, err
	}
	defer field.close()
	if err := field.trouble(); err != nil {
		return MatchResult{}, err
	}

	m := &match{header: field.header(t), field: field, sprt: sprt, observer: observer, finding: rating.Undecided}
	m.tally = standings.NewTally(m.header)
	if folder != nil {
		err = m.playStored(ctx, folder, t)
	} else {
		err = m.playUnstored(ctx)
	}
	result := newMatchResult(m.tally.Table())
	if sprt {
		result.SPRT = m.finding
	}
	return result, err
}

// A match adds up the games between two players.
type match struct {
	header   gamelog.Header
	field    *field
	sprt     bool
	observer Observer

	tally   *standings.Tally
	counted int
	wins    [2]int
	finding rating.Finding
}

func (m *match) playUnstored(ctx context.Context) error {
	// With scouting, the players still need somewhere to keep their memory.
	dir, err := os.MkdirTemp("", "battleship-memory-")
	if err != nil {
		return err
	}
	defer func() { _ = sandbox.RemoveAll(dir) }() // it is among the temporary files, and the result stands without that
	m.observer.Started(m.header)
	return m.play(ctx, dir, func(gamelog.Game) error { return nil })
}

func (m *match) playStored(ctx context.Context, folder *results.Folder, t tournament) error {
	log, err := startLog(ctx, folder, m.header, t, m.field, m.observer)
	if err != nil {
		return err
	}
	err = record(ctx, log.path(), func(gamelog.Game) error { return nil }, func(store func(gamelog.Game) error) error {
		return m.play(ctx, folder.Dir, store)
	})
	if err == nil && m.counted < m.header.Rounds {
		// A match that was ended early is finished all the same.
		m.header.Rounds = m.counted
		err = gamelog.Write(log.path(), m.header, m.header.GamesFrom(log.path()))
	}
	if err == nil || errors.Is(err, context.Canceled) {
		m.observer.Progress(Progress{Phase: Writing})
		err = errors.Join(err, m.observer.Publish(folder))
	}
	return err
}

// play counts games in the order of the schedule, so that the sequential test
// stops at the same game however many are played at once.
func (m *match) play(ctx context.Context, dir string, store func(gamelog.Game) error) error {
	plan := m.field.plan(m.header, &gamelog.Set{}, budget{})
	plan.OnForecast = showGames(m.observer, m.header, budget{})
	early := map[int]gamelog.Game{}
	err := dispatch.Run(ctx, m.field.dispatcher, plan, m.field.player(m.header, dir), func(ended gamelog.Game) error {
		early[ended.Number] = ended
		for {
			game, found := early[m.counted+1]
			if !found {
				return nil
			}
			delete(early, game.Number)
			if err := store(game); err != nil {
				return err
			}
			if err := m.count(game); err != nil {
				return err
			}
		}
	})
	if errors.Is(err, ErrEnough) {
		return nil
	}
	return err
}

// count adds a game to the result, and returns ErrEnough if the match is to end with it.
func (m *match) count(game gamelog.Game) error {
	m.counted++
	m.tally.Add(game)
	if game.Winner != referee.Nobody {
		m.wins[game.Players[game.Winner]]++
	}
	if err := m.observer.Played(game); err != nil {
		return err
	}
	// The test looks only when each player has started equally often.
	if m.sprt && m.counted%2 == 0 {
		m.finding = rating.SPRT(m.wins[0], m.wins[1])
	}
	if m.finding != rating.Undecided {
		return ErrEnough
	}
	return nil
}
