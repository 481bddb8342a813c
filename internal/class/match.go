package class

import (
	"cmp"
	"context"
	"errors"
	"os"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/rating"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/entry"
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
	open, err := o.takeIn(o.Out, false)
	if err != nil {
		return MatchResult{}, err
	}
	observer.Remark(open.class.Notes...)
	m := &match{sprt: sprt, observer: observer, finding: rating.Undecided}
	week, err := record.NewWeek(open.events()...)
	if err != nil {
		return MatchResult{}, err
	}
	m.field = newField(week, o, observer)
	defer m.field.close()
	m.field.entryOf = func(program int) (entry.Entry, error) { return open.programs[program].Entry, nil }
	builds, err := m.field.build(ctx, []int{0, 1})
	if err = cmp.Or(err, m.field.trouble()); err != nil {
		return MatchResult{}, err
	}
	built := record.Event{Builds: builds}
	if week, err = record.NewWeek(append(open.events(), built)...); err != nil {
		return MatchResult{}, err
	}
	m.tally = standings.NewTally(week.Lineup())
	if o.Out != "" {
		err = m.playStored(ctx, o.Out, open, built)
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
	return m.play(ctx, dir, func(gamelog.Game) error { return nil })
}

func (m *match) playStored(ctx context.Context, dir string, open opening, built record.Event) error {
	folder, err := record.Lock(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := record.RefuseTaken(dir); err != nil {
		return err
	}
	week, err := open.keepIn(folder)
	if err == nil {
		err = week.Append(built)
	}
	if err != nil {
		return err
	}
	err = logGames(ctx, week, func(gamelog.Game) error { return nil }, func(store func(gamelog.Game) error) error {
		return m.play(ctx, dir, store)
	})
	if err == nil {
		// A match that was ended early is finished all the same.
		terms := week.Terms
		terms.Rounds = m.counted
		err = week.Append(record.Event{Terms: &terms, Final: &record.Final{Field: []int{0, 1}}})
	}
	if err == nil || errors.Is(err, context.Canceled) {
		m.observer.Progress(Progress{Phase: Writing})
		err = errors.Join(err, m.observer.Publish(week))
	}
	return err
}

// play counts games in the order of the schedule, so that the sequential test
// stops at the same game however many are played at once.
func (m *match) play(ctx context.Context, dir string, store func(gamelog.Game) error) error {
	plan := dispatch.Plan{
		Pairings: [][2]int{{0, 1}}, Rounds: m.field.week.Terms.Rounds, Wanted: func([2]int, int) bool { return true },
		Forfeits: m.field.forfeits, OnForecast: showGames(m.observer, m.field.week, budget{}),
	}
	early := map[int]gamelog.Game{}
	err := dispatch.Run(ctx, m.field.dispatcher, plan, m.field.player(dir), func(ended gamelog.Game) error {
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
