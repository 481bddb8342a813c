package class

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
)

// ErrNoLevelRound marks a time limit that was too short for any final result.
var ErrNoLevelRound = errors.New("the time allowed ran out before every pairing had played two games")

// keepLevelRounds makes the log final after a time limit, and returns its header. It keeps the
// rounds that are level, and moves the other games to the extra log, where a resumed run finds them.
func (l *gameLog) keepLevelRounds(ctx context.Context, f *field) (gamelog.Header, error) {
	if len(f.entrants) < 2 {
		return l.header, nil
	}
	final, err := l.levelHeader(f)
	if err != nil || final.Rounds == l.header.Rounds && len(final.Slow) == 0 {
		return l.header, err
	}
	perRound := l.header.Schedule().Len() / l.header.Rounds
	counts := func(game *gamelog.Game) bool {
		return (game.Number-1)/perRound < min(final.RoundsFor(game.Names[0]), final.RoundsFor(game.Names[1]))
	}
	games := until(ctx, l.header.GamesFrom(l.path()))
	// In this order, a failure in between loses no game.
	err = gamelog.Write(l.folder.Path(gamelog.ExtraFileName), l.header, gamelog.Only(games, func(game *gamelog.Game) bool { return !counts(game) }))
	if err == nil {
		err = gamelog.Write(l.path(), final, gamelog.Only(games, counts))
	}
	if err != nil {
		return l.header, fmt.Errorf("cannot keep the level rounds: %w", err)
	}
	return final, nil
}

// levelHeader returns the header with the rounds that count for each entry.
func (l *gameLog) levelHeader(f *field) (gamelog.Header, error) {
	final := l.header
	final.Entries = slices.Clone(final.Entries)
	final.Wanted = final.Rounds
	final.Slow = map[string]int{}

	earned := 0
	for _, record := range final.Entries {
		earned = max(earned, record.Earned)
	}
	paces := f.dispatcher.Paces()
	var contenders []dispatch.Contender
	for place, e := range f.entrants {
		record := final.Entries[place]
		mayLag := paces[place].Slow || e.unjudged != nil
		if earned > 0 {
			// An entry that was level in a final result stays level, since with too few games it would lose its grade.
			mayLag = record.Earned < earned
		}
		switch {
		case record.Unjudged == "":
			contenders = append(contenders, dispatch.Contender{Entry: place, MayLag: mayLag, Had: record.Earned})
		case errors.Is(e.unjudged, errOutOfTime):
			final.Slow[e.record.Name] = 0
		}
	}
	cut := dispatch.Level(f.plan(l.header, &l.stored, budget{}), contenders, l.stored.Has)
	if cut.Rounds == 0 {
		return final, ErrNoLevelRound
	}
	final.Rounds = cut.Rounds
	for place, rounds := range cut.Fewer {
		record := &final.Entries[place]
		final.Slow[record.Name] = rounds
		if rounds == 0 {
			record.Unjudged = "the time allowed was too short for it to play two games against everyone" + paceClause(paces[place])
		}
	}
	return final, nil
}

// noteEarned puts in the header the rounds that each entry has earned, if this run reopens a final result.
func (l *gameLog) noteEarned(ctx context.Context, earlier *earlierRun) error {
	if l.header.Scheduled() == earlier.header.Scheduled() && len(l.header.Changes(earlier.header)) == 0 {
		return nil
	}
	// The result was final if it had every game between the entries that could be judged.
	judged := earlier.header
	judged.Entries = slices.DeleteFunc(slices.Clone(judged.Entries), func(e gamelog.Entry) bool { return e.Unjudged != "" })
	missing := judged.Scheduled()
	for _, err := range until(ctx, judged.GamesFrom(l.path())) {
		if err != nil {
			return err
		}
		missing--
	}
	for place, before := range earlier.records {
		if missing <= 0 && before.Unjudged == "" {
			l.header.Entries[place].Earned = judged.RoundsFor(before.Name)
		}
	}
	return nil
}
