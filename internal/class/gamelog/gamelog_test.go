package gamelog_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/answer"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

// A sampleLog is a log of some games, which a test may edit.
type sampleLog struct {
	lineup     gamelog.Lineup
	games      []gamelog.Game
	path, text string
}

func newSampleLog(t *testing.T) sampleLog {
	s := sampleLog{lineup: gametest.Lineup(2, "hunt", "zoë", "random"), path: filepath.Join(t.TempDir(), gamelog.FileName)}
	s.games = gametest.Play(t, s.lineup)
	gametest.Spoil(&s.games[1], "random", gamelog.Fault{Kind: referee.BadCode, Turn: 3, Reason: "why", Evidence: "two\nlines"})
	gametest.Spoil(&s.games[2], "random", gamelog.Fault{Kind: referee.Build})
	gametest.Spoil(&s.games[2], "zoë", gamelog.Fault{Kind: referee.NoShow})
	s.games[0].Runs = [2]gamelog.Run{{Seed: 7, Start: 900, Moves: 40, Time: 1234}, {Seed: 8, Spacing: answer.Spaces}}
	s.add(t, s.games...)
	text, err := os.ReadFile(s.path)
	require.NoError(t, err)
	s.text = string(text)
	return s
}

func (s sampleLog) add(t *testing.T, games ...gamelog.Game) {
	log, err := gamelog.Append(s.path, s.lineup.Schedule())
	require.NoError(t, err)
	for _, game := range games {
		require.NoError(t, log.Add(game))
	}
	require.NoError(t, log.Close())
}

func (s sampleLog) save(t *testing.T, text string) {
	require.NoError(t, os.WriteFile(s.path, []byte(text), 0o600))
}

func (s sampleLog) read() (all []gamelog.Game, err error) {
	for game, err := range gamelog.Read(s.lineup, s.path) {
		if err != nil {
			return nil, err
		}
		all = append(all, game)
	}
	return all, nil
}

func TestALogReadsTheSameHoweverItWasSaved(t *testing.T) {
	s := newSampleLog(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s.text)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"untouched":        s.text,
		"CRLF":             strings.ReplaceAll(s.text, "\n", "\r\n"),
		"blank lines":      "\n" + strings.ReplaceAll(s.text, "\n", "\n \n"),
		"no final newline": strings.TrimSpace(s.text),
		"byte-order mark":  "\ufeff" + s.text,
		"zeros at the end": s.text + "\x00\x00\x00",
		"each game twice":  s.text + s.text[strings.Index(s.text, "\n")+1:],
		"UTF-16":           utf16,
	} {
		s.save(t, text)
		got, err := s.read()
		require.NoError(t, err, name)
		assert.Equal(t, s.games, got, name)
	}
	s.save(t, utf16)
	_, err = gamelog.Append(s.path, s.lineup.Schedule())
	require.ErrorContains(t, err, "save it as UTF-8")
}

func TestATornLastLineIsNoGameAndIsTakenOff(t *testing.T) {
	s := newSampleLog(t)
	last := len(s.games) - 1
	for cut := 2; cut < 200; cut += 3 {
		s.save(t, s.text[:len(s.text)-cut])
		got, err := s.read()
		require.NoError(t, err)
		require.Equal(t, s.games[:last], got)

		s.add(t, s.games[last])
		mended, err := os.ReadFile(s.path)
		require.NoError(t, err)
		require.Equal(t, s.text, string(mended))
	}
}

func TestDamageIsNamed(t *testing.T) {
	s := newSampleLog(t)
	for _, c := range []struct{ old, new, message string }{
		{`"version":2`, `"version":3`, "version 3, and this battleship reads only up to 2"},
		{`battleship-games`, `chess`, "another kind of file"},
		{`{"game":1,`, `{"ga`, "line 2 of"},
		{`{"game":1,`, `{"game":99,`, "no game 99"},
		{`{"game":1,`, `{"game":2,`, "no game 2 between"},
		{`"codes":"0`, `"codes":"x`, "is not a code"},
		{`"winner":null`, `"winner":"zoë"`, "line 4 of"},
		{`"bad-code"`, `"rudeness"`, "cannot have the fault"},
	} {
		s.save(t, strings.Replace(s.text, c.old, c.new, 1))
		_, err := s.read()
		require.ErrorContains(t, err, c.message)
	}
	s.save(t, strings.TrimSuffix(s.text, "}\n")+",}\n")
	_, err := s.read()
	require.ErrorContains(t, err, "line 7 of", "a last line that is whole is not torn")
}

func TestGamesFollowACorrectedName(t *testing.T) {
	s := newSampleLog(t)
	s.lineup.Entries[1].Program = "zoë"
	s.lineup.Entries[1].Name = "Zoë Quill"
	games, err := s.read()
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"hunt", "Zoë Quill"}, games[0].Names)
	assert.Equal(t, s.lineup.GameID(s.games[0]), s.lineup.GameID(games[0]))
}

func TestAGameHasOneIdentityInEveryCopy(t *testing.T) {
	lineup := gametest.Lineup(2, "a", "b", "c")
	games := gametest.Play(t, lineup)
	ids := map[uint64]bool{}
	for _, game := range games {
		ids[lineup.GameID(game)] = true
	}
	assert.Len(t, ids, len(games))

	shard := gametest.Lineup(2, "a", "b", "c", "new")
	shard.Shard = gamelog.Shard{Index: 1, Count: 2}
	shard.Started = time.Now()
	assert.Equal(t, lineup.GameID(games[0]), shard.GameID(games[0]))

	shard.Entries[shard.Index("b")].Fingerprint = "2"
	assert.False(t, ids[shard.GameID(games[0])], "the same codes from another program")
	games[0].Codes = games[1].Codes
	assert.False(t, ids[lineup.GameID(games[0])], "other codes from the same seed")
}
