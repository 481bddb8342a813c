package scout

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"battleship/board"
	"battleship/internal/class/record"
)

var evidence = Evidence{
	Shots:   []board.Shot{{Cell: 40}, {Cell: 30, Result: board.Hit}},
	Answers: []board.Shot{{Cell: 0, Result: board.Hit}, {Cell: 1, Result: board.SunkBoat}},
}

func saved(t *testing.T, names ...string) (path, text string) {
	book := new(Book)
	for _, name := range names {
		book.Watch(name, evidence)
	}
	path = filepath.Join(t.TempDir(), "rivals.dossier")
	require.NoError(t, Save(path, book))
	return path, contentOf(t, path)
}

func contentOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func gamesIn(t *testing.T, path string) map[string]int {
	book, err := Load(path)
	require.NoError(t, err)
	games := map[string]int{}
	for _, r := range book.Rivals {
		games[r.Name] = int(r.Games)
	}
	return games
}

func playGame(path, rival string, over bool) error {
	_, journal, err := Open(path, rival, nil)
	if journal == nil {
		return err
	}
	if err := journal.Note(Evidence{Shots: evidence.Shots[:1]}, false); err != nil {
		return err
	}
	return journal.Note(evidence, over)
}

func TestABookRoundTrips(t *testing.T) {
	names := []string{"plain", "two words", "é\n\"quoted\"\x1b[31m"}
	path, text := saved(t, names...)
	book, err := Load(path)
	require.NoError(t, err)
	assert.ElementsMatch(t, names, book.Names())
	require.NoError(t, Save(path, book))
	assert.Equal(t, text, contentOf(t, path))
}

func TestTheStoredSampleOpens(t *testing.T) {
	book, err := Load("../../../testdata/formats/rivals-v1.dossier")
	require.NoError(t, err)
	require.Equal(t, []string{"fixed", "scanner"}, book.Names())
	fixed := book.Find("fixed").Profile()
	assert.Equal(t, 7, fixed.Games)
	assert.Contains(t, fixed.Summary, "11-15 31-61 57-77 38-39 83-84")
	assert.Equal(t, 1, book.Find("scanner").Profile().Games)
	week, err := record.Load("../../../testdata/formats/games-v1.jsonl")
	require.NoError(t, err)
	for range 2 {
		stale, err := book.Study([]Log{{"sample", week.Lineup(), week.Games()}})
		require.NoError(t, err)
		assert.Equal(t, []string{"sample"}, stale, "it has studied the sample log")
	}
}

func TestLearningUpgradesTheFirstVersionAndLosesNothing(t *testing.T) {
	const sample = "../../../testdata/formats/rivals-v1.dossier"
	path := filepath.Join(t.TempDir(), "rivals.dossier")
	require.NoError(t, os.WriteFile(path, []byte(contentOf(t, sample)), 0o644))
	_, _, err := Open(path, "", nil)
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(contentOf(t, path), header))
	before, err := Load(sample)
	require.NoError(t, err)
	after, err := Load(path)
	require.NoError(t, err)
	assert.Equal(t, before.Portable(), after.Portable())
	assert.Equal(t, before.Studied, after.Studied)
}

func TestTheSampleOfTheSecondVersionOpens(t *testing.T) {
	c, err := read("../../../testdata/formats/rivals-v2.dossier")
	require.NoError(t, err)
	var again strings.Builder
	require.NoError(t, c.write(&again))
	for line := range strings.Lines(again.String()) {
		assert.Contains(t, c.text, line, "each line is written as it was")
	}

	book := c.whole()
	require.NoError(t, c.damage("the sample"))
	games := func(trials Trials) (sum float32) {
		for _, trial := range trials {
			sum += trial.Games
		}
		return sum
	}
	assert.InDelta(t, 6, games(book.Trials), 0.1, "the games without a name")
	assert.InDelta(t, 5, games(book.Find("hunter").Trials), 0.1)
	assert.Positive(t, book.Find("hunter").Search.MissesBeside)
}

func TestAFileSavedByAnEditorStillTakesGames(t *testing.T) {
	path, text := saved(t, "it")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, variant := range []string{"\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r\n"), utf16, strings.TrimSpace(text)} {
		require.NoError(t, os.WriteFile(path, []byte(variant), 0o644))
		require.NoError(t, playGame(path, "it", true))
		assert.Equal(t, map[string]int{"it": 2}, gamesIn(t, path))
	}
}

func TestManyGamesAtOnceAreEachCountedOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.dossier")
	var players sync.WaitGroup
	for player := range 8 {
		players.Go(func() {
			for range 10 {
				assert.NoError(t, playGame(path, fmt.Sprint(player%2), player != 0))
			}
		})
	}
	players.Wait()
	assert.Equal(t, map[string]int{"0": 40, "1": 40}, gamesIn(t, path))
}

func TestAWriteCutShortAnywhereLosesOnlyItself(t *testing.T) {
	path, text := saved(t, "it")
	torn := game{id: "torn", rival: "it", written: time.Now(), over: true, Evidence: evidence}.line()
	for length := range len(torn) - 1 {
		require.NoError(t, os.WriteFile(path, []byte(text+"\n"+torn[:length]), 0o644))
		require.NoError(t, playGame(path, "it", true))
		require.Equal(t, map[string]int{"it": 2}, gamesIn(t, path), length)
	}
}

func TestDamageCostsOnlyItsLineAndACopyIsKept(t *testing.T) {
	path, text := saved(t, "first", "second")
	damaged := text[:100] + "\x00!" + text[102:]
	require.NoError(t, os.WriteFile(path, []byte(damaged), 0o644))
	book, err := Load(path)
	require.ErrorIs(t, err, ErrDamaged)
	assert.Equal(t, []string{"second"}, book.Names())

	require.NoError(t, playGame(path, "second", true))
	assert.Equal(t, map[string]int{"second": 2}, gamesIn(t, path))
	assert.Equal(t, damaged, contentOf(t, path+".damaged"))
}

func TestAFileEndingInZerosAfterACrashIsSalvaged(t *testing.T) {
	path, text := saved(t, "it")
	require.NoError(t, os.WriteFile(path, []byte(text+strings.Repeat("\x00", 4*len(text))), 0o644))
	require.NoError(t, playGame(path, "it", true))
	assert.Equal(t, map[string]int{"it": 2}, gamesIn(t, path))
}

func TestSavingOverDamageKeepsItsBytes(t *testing.T) {
	path, text := saved(t, "it")
	damaged := text[:100] + "\xff\r" + text[102:]
	require.NoError(t, os.WriteFile(path, []byte(damaged), 0o644))
	require.NoError(t, Save(path, new(Book)))
	assert.Equal(t, damaged, contentOf(t, path+".damaged"))
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"my homework\n": "not a dossier",
		"battleship\n":  "not a dossier",
		"battleship-dossier is the format's name\n": "not a dossier",
		"game over\n":            "not a dossier",
		"battleship-dossier 3\n": "use a newer battleship",
	} {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		require.ErrorContains(t, playGame(path, "it", true), want)
		require.ErrorContains(t, Save(path, new(Book)), want)
		assert.Equal(t, text, contentOf(t, path))
	}
}

func TestAHeldLockDoesNotStopAGame(t *testing.T) {
	path, _ := saved(t, "it")
	lock := flock.New(path + ".lock")
	require.NoError(t, lock.Lock())
	require.NoError(t, playGame(path, "it", true))
	require.NoError(t, lock.Unlock())
	assert.Equal(t, map[string]int{"it": 2}, gamesIn(t, path))
}

func TestTheFileStopsGrowing(t *testing.T) {
	path, text := saved(t, "it")
	draft := filepath.Join(filepath.Dir(path), ".rivals.dossier.draft-KILLED")
	require.NoError(t, os.WriteFile(draft, []byte(text), 0o644))
	var pile strings.Builder
	for i := range 2 * (maxDone + maxOpen) {
		pile.WriteString(game{id: fmt.Sprint(i), rival: "it", written: time.Now(), Evidence: Evidence{Shots: evidence.Shots}}.line())
	}
	require.NoError(t, os.WriteFile(path, []byte(text+pile.String()), 0o644))
	require.NoError(t, playGame(path, "it", true))

	c, err := read(path)
	require.NoError(t, err)
	assert.Len(t, c.done, maxDone)
	assert.Len(t, c.games, maxOpen+1)
	assert.Equal(t, map[string]int{"it": 2 + 2*(maxDone+maxOpen)}, gamesIn(t, path))
	assert.NoFileExists(t, draft)
}
