package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
)

var errOutOfTime = errors.New("the time allowed ran out")

// ErrNoLevelRound marks a time budget that was too short for any final result.
var ErrNoLevelRound = errors.New("the time allowed ran out before every pairing had played two games")

// A budget shares a run's time between building, playing and writing the
// results. With a within of 0 there is no limit.
type budget struct {
	began   time.Time
	within  time.Duration
	entries int
	// recording is the time that has gone on storing games and adding them up.
	recording time.Duration
	timer     *time.Timer
}

func (b *budget) end() time.Time { return b.after(b.within) }

// buildUntil keeps an entry that is slow to build from taking the time for games.
func (b *budget) buildUntil() time.Time { return b.after(b.within / 2) }

// playUntil leaves time to write the results. That goes through the games a few
// times more, so it is measured by what recording them took on this machine.
func (b *budget) playUntil() time.Time {
	const passes = 6
	pages := min(holdFor+time.Second+b.within/50+time.Duration(b.entries)*50*time.Millisecond, b.within/3)
	return b.after(b.within - pages - passes*b.recording)
}

func (b *budget) after(elapsed time.Duration) time.Time {
	if b.within == 0 {
		return time.Time{}
	}
	return b.began.Add(elapsed)
}

// watch returns a context that ends with errOutOfTime when the games must stop.
func (b *budget) watch(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if b.within != 0 {
		b.timer = time.AfterFunc(time.Until(b.playUntil()), func() { cancel(errOutOfTime) })
	}
	return ctx, func() { cancel(nil) }
}

// spendSince counts the time that it took to record a game.
func (b *budget) spendSince(began time.Time) {
	if b.recording += time.Since(began); b.timer != nil {
		b.timer.Reset(time.Until(b.playUntil()))
	}
}

func (e *entrant) missedBuild() bool { return errors.Is(e.unjudged, errNotBuiltInTime) }

// keepLevelRounds makes the log final: it keeps the rounds that are level, and
// moves the other games to the extra log, where a resumed run finds them.
func (t *Tournament) keepLevelRounds(ctx context.Context) (rewritten bool, err error) {
	final := t.Header
	final.Entries, final.Wanted = slices.Clone(t.Header.Entries), t.Header.Rounds
	contenders, atLeast := t.contenders(), 0
	if t.earlier != nil && t.earlier.Wanted != 0 {
		atLeast = t.earlier.Rounds
	}
	var fewer map[int]int
	if final.Rounds, fewer = level(contenders, t.roundsPlayed(), atLeast); final.Rounds == 0 {
		return false, ErrNoLevelRound
	}
	final.Slow = map[string]int{}
	for i, e := range t.field.entrants {
		if rounds, slow := fewer[i]; slow || e.missedBuild() {
			final.Slow[e.record.Name] = rounds
			if rounds == 0 && slow {
				final.Entries[i].Unjudged = t.whyTooSlow(e.record.Name)
			}
		}
	}
	if final.Rounds == final.Wanted && len(final.Slow) == 0 {
		return false, nil // the last game ended just in time
	}
	log := t.Folder.Path(gamelog.FileName)
	_, games := read(ctx, log)
	counts := func(game *gamelog.Game) bool {
		round := (game.Number - 1) / (t.Header.Schedule().Len() / t.Header.Rounds)
		return round < min(final.RoundsFor(game.Names[0]), final.RoundsFor(game.Names[1]))
	}
	// In this order, a failure in between loses no game.
	err = gamelog.Write(t.Folder.Path(gamelog.ExtraFileName), t.Header, gamelog.Only(games, func(game *gamelog.Game) bool { return !counts(game) }))
	if err == nil {
		err = gamelog.Write(log, final, gamelog.Only(games, counts))
	}
	if err != nil {
		return false, fmt.Errorf("cannot keep the level rounds: %w", err)
	}
	t.Header = final
	return true, nil
}

func (t *Tournament) whyTooSlow(name string) string {
	reason := "the time allowed was too short for it to play two games against everyone"
	for _, cost := range t.games.Forecast().Costs {
		if cost.Name == name {
			reason += " (it takes about " + describeCost(cost) + ")"
		}
	}
	return reason
}

// A contender is an entry that can be judged.
type contender struct {
	index int
	slow  bool
}

func (t *Tournament) contenders() (all []contender) {
	for i, e := range t.field.entrants {
		if e.unjudged == nil {
			wasSlow := false
			if t.earlier != nil {
				_, wasSlow = t.earlier.Slow[e.record.Name]
			}
			all = append(all, contender{i, wasSlow || t.games.Slow(i)})
		}
	}
	return all
}

// roundsPlayed returns, for each two entries, the rounds up to their first missing
// game. Short of the whole schedule it is even, so that they have started equally often.
func (t *Tournament) roundsPlayed() [][]int {
	played := make([][]int, len(t.Header.Entries))
	for i := range played {
		played[i] = make([]int, len(played))
	}
	round := t.Header.Schedule()
	round.Rounds = 1
	for game := range round.All() {
		rounds := 0
		for t.done.Has(game.Number + rounds*round.Len()) {
			rounds++
		}
		if rounds < t.Header.Rounds {
			rounds -= rounds % 2
		}
		played[game.Players[0]][game.Players[1]], played[game.Players[1]][game.Players[0]] = rounds, rounds
	}
	return played
}

// level returns the rounds that count, and by entry the fewer that count for
// those who could not keep up.
//
// All play the same number if that costs the quick entries no more than half of
// their games, and leaves them atLeast. Otherwise a slow entry's first games count,
// the same number against every opponent, so everyone else still has one schedule.
func level(contenders []contender, played [][]int, atLeast int) (rounds int, fewer map[int]int) {
	// A slow entry's number is bounded by its games with those before it.
	rank := func(c contender) (games int) {
		if !c.slow {
			return math.MaxInt
		}
		for _, rounds := range played[c.index] {
			games += rounds
		}
		return games
	}
	slices.SortStableFunc(contenders, func(a, b contender) int { return cmp.Compare(rank(b), rank(a)) })
	fewer = map[int]int{}
	common, quickRounds := math.MaxInt, 0
	for i, c := range contenders {
		for _, other := range contenders[:i] {
			common = min(common, played[c.index][other.index])
		}
		switch {
		case i == 0:
		case i == 1 || !c.slow:
			rounds, quickRounds = common, common
		case common == rounds || 2*common >= quickRounds && common >= atLeast:
			rounds = common
		default:
			fewer[c.index] = common
		}
	}
	return rounds, fewer
}
