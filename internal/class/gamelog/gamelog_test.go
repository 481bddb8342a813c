package gamelog_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/answer"
	"battleship/internal/entry/player"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

func save(t *testing.T, header gamelog.Header, games []gamelog.Game) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), gamelog.FileName)
	require.NoError(t, gamelog.Write(path, header, func(func(gamelog.Game, error) bool) {}))
	log, err := gamelog.Append(path)
	require.NoError(t, err)
	for _, game := range games {
		require.NoError(t, log.Add(game))
	}
	require.NoError(t, log.Close())
	return path
}

func load(paths ...string) (all []gamelog.Game, err error) {
	_, games, err := gamelog.Merge(paths...)
	if err != nil {
		return nil, err
	}
	for game, err := range games {
		if err != nil {
			return nil, err
		}
		all = append(all, game)
	}
	return all, nil
}

// sample returns some games, and a function that reads their log after an edit.
func sample(t *testing.T) ([]gamelog.Game, func(edit func(string) string) ([]gamelog.Game, error)) {
	header := gametest.Header(2, "hunt", "zoë", "random")
	games := gametest.Play(t, header)
	gametest.Spoil(&games[1], "random", gamelog.Fault{Kind: referee.BadCode, Turn: 3, Reason: "why", Evidence: "two\nlines"})
	gametest.Spoil(&games[2], "random", gamelog.Fault{Kind: referee.Build})
	gametest.Spoil(&games[2], "zoë", gamelog.Fault{Kind: referee.NoShow})
	games[0].Runs = [2]gamelog.Run{{Seed: 7, Start: 900, Moves: 40, Time: 1234}, {Seed: 8, Spacing: answer.Spaces}}
	path := save(t, header, games)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return games, func(edit func(string) string) ([]gamelog.Game, error) {
		require.NoError(t, os.WriteFile(path, []byte(edit(string(text))), 0o600))
		return load(filepath.Dir(path))
	}
}

func TestALogReadsTheSameHoweverItWasSaved(t *testing.T) {
	games, read := sample(t)
	for name, edit := range map[string]func(string) string{
		"untouched":        func(s string) string { return s },
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"blank lines":      func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", "\n \n") },
		"no final newline": strings.TrimSpace,
		"byte-order mark":  func(s string) string { return "\ufeff" + s },
		"zeros at the end": func(s string) string { return s + "\x00\x00\x00" },
		"each game twice":  func(s string) string { return s + s[strings.Index(s, "\n")+1:] },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	} {
		got, err := read(edit)
		require.NoError(t, err, name)
		assert.Equal(t, games, got, name)
	}
}

func TestATornLastLineIsNoGame(t *testing.T) {
	games, read := sample(t)
	for cut := 2; cut < 200; cut++ {
		got, err := read(func(s string) string { return s[:len(s)-cut] })
		require.NoError(t, err)
		require.Equal(t, games[:len(games)-1], got)
	}
}

func TestDamageIsNamed(t *testing.T) {
	_, read := sample(t)
	for _, c := range []struct{ old, new, message string }{
		{`"version":1`, `"version":2,"entries":7`, "version 2, and this battleship reads only up to 1"},
		{`"rules":`, `"rules":9`, "graded by rules that are newer"},
		{`battleship-games`, `chess`, "is not a game log"},
		{`"games_per_pairing":2`, `"games_per_pairing":99999999999`, "damaged header"},
		{`"name":"random"`, `"name":"hunt"`, "same name"},
		{`{"game":1,`, `{"ga`, "line 2 of"},
		{`{"game":1,`, `{"game":99,`, "no game 99"},
		{`{"game":1,`, `{"game":2,`, "no game 2 between"},
		{`"codes":"0`, `"codes":"x`, "is not a code"},
		{`"winner":null`, `"winner":"zoë"`, "line 4 of"},
		{`"bad-code"`, `"rudeness"`, "cannot have the fault"},
		{`"why"`, `"` + strings.Repeat("y", 33<<20) + `"`, "line 3 of"},
	} {
		_, err := read(func(s string) string { return strings.Replace(s, c.old, c.new, 1) })
		require.ErrorContains(t, err, c.message)
	}
	_, err := read(func(s string) string { return strings.TrimSuffix(s, "}\n") + ",}\n" })
	require.ErrorContains(t, err, "line 7 of", "a last line that is whole is not torn")
	_, err = load(t.TempDir())
	require.ErrorIs(t, err, gamelog.ErrNoLog)
}

func TestShardsMergeIntoTheWhole(t *testing.T) {
	header := gametest.Header(4, "a", "b", "c")
	games := gametest.Play(t, header)
	var paths []string
	for index := 1; index <= 5; index++ {
		header.Shard = gamelog.Shard{Index: index, Count: 5}
		share := slices.DeleteFunc(slices.Clone(games), func(g gamelog.Game) bool { return !header.Shard.Has(g.Number) })
		assert.InDelta(t, 2.5, len(share), 0.5)
		paths = append(paths, save(t, header, share))
	}
	merged, err := load(append(paths, paths[0])...)
	require.NoError(t, err)
	assert.ElementsMatch(t, games, merged)

	for message, change := range map[string]func(*gamelog.Header){
		"seed 2, not 1":        func(h *gamelog.Header) { h.Seed++ },
		"games 5, not 4":       func(h *gamelog.Header) { h.Rounds++ },
		"move_time":            func(h *gamelog.Header) { h.MoveTime++ },
		"scouting":             func(h *gamelog.Header) { h.Scouting = true },
		"audit 5, not 0":       func(h *gamelog.Header) { h.Audit = 5 },
		"accepted in only one": func(h *gamelog.Header) { h.Entries[1].Accepted = "late" },
		`"b" has changed`:      func(h *gamelog.Header) { h.Entries[1].Fingerprint = "2" },
		`"c" is gone`:          func(h *gamelog.Header) { h.Entries = h.Entries[:2] },
	} {
		other := gametest.Header(4, "a", "b", "c")
		change(&other)
		_, err := load(paths[0], save(t, other, nil))
		require.ErrorContains(t, err, message)
	}
}

func TestAGameKeepsItsIdentityUntilItIsPlayedAgain(t *testing.T) {
	header := gametest.Header(2, "a", "b", "c")
	games := gametest.Play(t, header)
	ids := map[uint64]bool{}
	for _, game := range games {
		ids[header.GameID(game)] = true
	}
	assert.Len(t, ids, len(games))

	shard := gametest.Header(2, "c", "new", "b", "a")
	shard.Shard, shard.Started, shard.Grading.Base = gamelog.Shard{Index: 1, Count: 2}, time.Now(), 0
	var moved gamelog.Game
	for game, err := range shard.GamesFrom(save(t, header, games[:1])) {
		require.NoError(t, err)
		moved = game
	}
	assert.Equal(t, header.GameID(games[0]), shard.GameID(moved))

	shard.Entries[shard.Index("b")].Fingerprint = "2"
	assert.False(t, ids[shard.GameID(moved)], "the same codes from a changed entry")
	games[0].Codes = games[1].Codes
	assert.False(t, ids[header.GameID(games[0])], "other codes from the same seed")
}

func TestTheStoredSampleOpens(t *testing.T) {
	games, err := load("../../../testdata/formats/games-v1.jsonl")
	require.NoError(t, err)
	require.Len(t, games, 12)
	assert.True(t, slices.ContainsFunc(games, gamelog.Game.Clean))
	assert.True(t, slices.ContainsFunc(games, gamelog.Game.Forfeit))
}

func TestTheStoredSampleWithATimeLimitOpens(t *testing.T) {
	const path = "../../../testdata/formats/games-v1-within.jsonl"
	header, _, err := gamelog.Merge(path)
	require.NoError(t, err)
	assert.Equal(t, gamelog.Budget{Within: gamelog.Duration(40 * time.Second), Wanted: 4, Slow: map[string]int{"sleeper": 0}}, header.Budget)
	games, err := load(path)
	require.NoError(t, err)
	require.Len(t, games, 4)
	assert.Equal(t, 4, header.Scheduled())
	assert.Equal(t, player.EntrySeed(games[0].Seeds[0]), games[0].Runs[0].Seed)
}

func TestAnEntryIsFollowedThroughAChangeOfName(t *testing.T) {
	student := func(name, id, fingerprint string) gamelog.Entry {
		return gamelog.Entry{Name: name, Fingerprint: fingerprint, Students: []gamelog.Student{{Name: name, ID: id}}}
	}
	absent := gamelog.Entry{Name: "Wren", Fingerprint: "none", Absent: "nothing came"}
	earlier := gamelog.Header{Entries: []gamelog.Entry{
		student("Odlie", "1", "starter"), student("Tobin", "2", "starter"), student("Inez", "", "own"), student("Pell", "4", "old"), absent,
	}}
	later := gamelog.Header{Entries: []gamelog.Entry{
		student("Pell", "4", "new"), student("Ines", "", "own"), student("Toby", "2", "starter"), student("Odile", "1", "starter"),
	}}
	assert.Equal(t, []int{3, 2, 1, gamelog.Gone, gamelog.Gone}, later.Places(earlier))
	assert.Equal(t, []gamelog.Change{{Name: "Pell", How: "has changed"}}, later.Changes(earlier), "an absence has no games to change")
}

func TestTheScheduleCountsOnlyGamesThatArePlayed(t *testing.T) {
	header := gametest.Header(10, "a", "b", "c", "d", "e")
	header.Entries = append(header.Entries, gamelog.Entry{Name: "f", Held: "two programs"}, gamelog.Entry{Name: "g", Absent: "nothing came"})
	require.NoError(t, header.Validate())
	assert.Equal(t, 100, header.Scheduled())
	header.Slow = map[string]int{"b": 4, "d": 0}
	assert.Equal(t, 3*10+3*4, header.Scheduled())

	slices.Reverse(header.Entries)
	require.ErrorContains(t, header.Validate(), "comes after")
}

func TestTheStoredSampleOfRules3Opens(t *testing.T) {
	const path = "../../../testdata/formats/games-v1-rules3.jsonl"
	header, err := gamelog.ReadHeader(path)
	require.NoError(t, err)
	assert.Len(t, header.Playing(), 4)
	assert.NotEmpty(t, header.Entries[header.Index("Ashgrove, Wren")].Held)
	assert.NotEmpty(t, header.Entries[header.Index("Underhay, Pell")].Absent)
	cheat := header.Entries[header.Index("Thistlewood, Corin")]
	assert.Equal(t, "sent by mail", cheat.Accepted)
	assert.NotEmpty(t, cheat.Audit.Moved)
	games, err := load(path)
	require.NoError(t, err)
	assert.Len(t, games, header.Scheduled())
}
