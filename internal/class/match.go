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

// ErrEnough ends a match early, with no failure.
var ErrEnough = errors.New("enough games")

// A Match is games between two players. After OpenMatch, run its Build, then
// call Enter, Begin, Play and Close.
type Match struct {
	contest
	// SPRT ends the match as soon as the sequential test has a finding.
	SPRT bool
}

// OpenMatch takes in the two players in the options' Source.With. The games are stored only if Out is set.
func OpenMatch(o Options) (*Match, error) {
	o.Source.Match = true
	p, err := o.plan(nil)
	if err != nil {
		return nil, err
	}
	m := &Match{}
	if o.Out != "" {
		if m.Folder, err = results.Create(o.Out, ResultsStem); err != nil {
			return nil, err
		}
	}
	if err := m.takeIn(p, nil, o.Jobs); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Close unlocks the results folder, or else removes what the players kept between games.
func (m *Match) Close() {
	if m.Folder != nil {
		m.Folder.Close()
	} else if m.field != nil && m.field.memory != "" {
		_ = sandbox.RemoveAll(m.field.memory) // it is among the temporary files, and the result stands without that
	}
}

// Begin starts the log, if there is to be one. It fails if this machine cannot judge a player.
func (m *Match) Begin() (err error) {
	switch err = m.field.Trouble(); {
	case err != nil:
	case m.Folder != nil:
		if err = m.startLog(); err == nil {
			err = m.keepInputs()
		}
	case m.Header.Scouting:
		m.field.memory, err = os.MkdirTemp("", "battleship-memory-")
	}
	m.games = dispatch.New(dispatch.Plan{
		Schedule: m.Header.Schedule(), Jobs: m.Build.jobs, Limits: m.Limits(), Pending: func(int, [2]int) bool { return true },
	})
	return err
}

// Play plays the match, and passes each game to onGame, which may return
// ErrEnough. After an error the result holds the games until then.
func (m *Match) Play(ctx context.Context, onGame func(gamelog.Game) error) (MatchResult, error) {
	if m.Folder == nil {
		return m.play(ctx, onGame)
	}
	path := m.Folder.Path(gamelog.FileName)
	log, err := gamelog.Append(path)
	if err != nil {
		return MatchResult{}, err
	}
	stored := heldCrashes{store: log.Add}
	result, err := m.play(ctx, func(game gamelog.Game) error {
		if err := stored.add(game); err != nil {
			return err
		}
		return onGame(game)
	})
	if err == nil {
		err = stored.flush(ctx)
	}
	if err = errors.Join(err, log.Close()); err == nil && result.Games < m.Header.Rounds {
		// A match that was ended early is finished all the same.
		_, games := read(ctx, path)
		m.Header.Rounds = result.Games
		err = gamelog.Write(path, m.Header, games)
	}
	return result, err
}

// play counts games in the order of the schedule, so that the sequential test
// stops at the same game however many are played at once.
func (m *Match) play(ctx context.Context, onGame func(gamelog.Game) error) (MatchResult, error) {
	var (
		tally   = standings.NewTally(m.Header)
		waiting = map[int]gamelog.Game{}
		counted int
		wins    [2]int
		finding = rating.Undecided
	)
	err := m.games.Run(ctx, m.field.play, func(ended gamelog.Game) error {
		waiting[ended.Number] = ended
		for game, ok := waiting[counted+1]; ok; game, ok = waiting[counted+1] {
			delete(waiting, game.Number)
			counted++
			tally.Add(game)
			if err := onGame(game); err != nil {
				return err
			}
			if game.Winner != referee.Nobody {
				wins[game.Players[game.Winner]]++
			}
			if m.SPRT && counted%2 == 0 {
				if finding = rating.SPRT(wins[0], wins[1]); finding != rating.Undecided {
					return ErrEnough
				}
			}
		}
		return nil
	})
	result := newMatchResult(tally.Table())
	if m.SPRT {
		result.SPRT = finding
	}
	if errors.Is(err, ErrEnough) {
		err = nil
	}
	return result, err
}
