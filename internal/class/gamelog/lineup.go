package gamelog

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"

	"battleship/referee/tournament"
)

// A Lineup is a tournament as it stands: all that its results need, apart from the games.
type Lineup struct {
	Terms
	// Entries has every program in the order of the schedule, and then the students who have none.
	Entries []Entry
	// Sizes lists what the schedule has grown through. It may be empty if that never grew.
	Sizes []Size
	// Final is set once the field is closed. TimeLimit is then that of the last run which ended with a result.
	Final     bool
	TimeLimit Limit
}

// Programs returns the entries that have a place in the schedule.
func (l Lineup) Programs() []Entry {
	if end := slices.IndexFunc(l.Entries, func(e Entry) bool { return !e.IsProgram() }); end >= 0 {
		return l.Entries[:end]
	}
	return l.Entries
}

// Schedule returns the numbering of the games.
func (l Lineup) Schedule() Schedule {
	s := Schedule{sizes: GrownTo(l.Sizes, Size{len(l.Programs()), l.Rounds})}
	s.whole = tournament.Schedule{Rounds: s.Size().Rounds, Seed: l.Seed}
	for _, e := range l.Programs() {
		s.whole.Players = append(s.whole.Players, cmp.Or(e.Program, e.Name))
	}
	return s
}

// NamesOf returns the names that two players have now.
func (l Lineup) NamesOf(players [2]int) [2]string {
	return [2]string{l.Entries[players[0]].Name, l.Entries[players[1]].Name}
}

// Faces reports whether an entry is judged on its games against an opponent. Those games count for
// the opponent only if it faces the entry too, so work from outside the field changes no other grade.
func (l *Lineup) Faces(entry, opponent int) bool {
	own, other := &l.Entries[entry], &l.Entries[opponent]
	if entry == opponent || own.Seat != 0 && own.Seat == other.Seat {
		return false
	}
	return other.Role == InField || other.Role == Sparring && own.Spars
}

// Meet reports whether two programs are to play each other.
func (l *Lineup) Meet(a, b int) bool {
	needs := func(entry, opponent int) bool {
		e := &l.Entries[entry]
		return l.Faces(entry, opponent) && e.Role != Sparring && (e.Role == InField || !e.Spare)
	}
	bothRun := l.Entries[a].Fault == nil && l.Entries[b].Fault == nil
	return (needs(a, b) || needs(b, a)) && (bothRun || l.Rules.Policy().Forfeits)
}

// Index returns the place of a name among the entries, or -1.
func (l Lineup) Index(name string) int {
	return slices.IndexFunc(l.Entries, func(e Entry) bool { return e.Name == name })
}

// GameID identifies one of the tournament's games. It is the same in a shard, a merged folder and a copy.
func (l Lineup) GameID(game Game) uint64 {
	first, second := l.Entries[game.Players[0]], l.Entries[game.Players[1]]
	// The seeds cover the tournament's seed, the names and the round. The codes
	// tell apart two tournaments that were given one seed.
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %d", game.Seeds, first.Fingerprint, second.Fingerprint, game.Codes))
	return binary.BigEndian.Uint64(sum[:])
}

// Identity is the same for all copies of a tournament, whatever was added to them, and for no other.
func (l Lineup) Identity() string {
	schedule := l.Schedule()
	first := schedule.whole.Players[:schedule.sizes[0].Programs]
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d {%d %d} %q", l.Started.UnixNano(), l.Seed, l.Shard.Index, l.Shard.Count, first))
	return hex.EncodeToString(sum[:8])
}
