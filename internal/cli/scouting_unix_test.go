//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/study/pack"
	"battleship/internal/study/scout"
	"battleship/protocol"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// A liveEntry is a running entry, played a turn at a time.
type liveEntry struct {
	*exec.Cmd
	t       testing.TB
	in      io.WriteCloser
	answers *bufio.Scanner
	stderr  strings.Builder
}

func startEntry(t testing.TB, cmd *exec.Cmd) *liveEntry {
	t.Helper()
	e := &liveEntry{Cmd: cmd, t: t}
	cmd.Stderr = &e.stderr
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	e.answers = bufio.NewScanner(out)
	e.in, err = cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	return e
}

func (e *liveEntry) Respond(code protocol.Code) protocol.Code {
	_, _ = fmt.Fprintln(e.in, code) // an entry that has gone gives no answer
	e.answers.Scan()
	answer, err := protocol.ParseCode(e.answers.Text())
	if !assert.NoError(e.t, err) {
		return protocol.GameOver
	}
	return answer
}

// kill ends the entry without a word, as some referees do.
func (e *liveEntry) kill() {
	_ = e.Process.Kill() // a loser may have left already
	_ = e.Wait()
}

// playOut plays a game, and reports whether the side that starts won. Nobody tells the winner.
func playOut(first, second protocol.Player) bool {
	for code := protocol.Start; ; {
		if code = first.Respond(code); code == protocol.GameOver {
			return false
		}
		if code = second.Respond(code); code == protocol.GameOver {
			return true
		}
	}
}

func mustFleet(t testing.TB) board.Fleet {
	fleet, err := board.ParseFleet(strings.Trim(sampleFleet, `"`))
	require.NoError(t, err)
	return fleet
}

// fixedRival hides the sample fleet and shoots at random.
func fixedRival(t testing.TB, seed uint64) *strategy.Bot {
	targeter, err := strategy.NewTargeter("random")
	require.NoError(t, err)
	return strategy.NewBot(targeter, placement.Fixed(mustFleet(t)), seed)
}

// A marksman fires at the sample fleet's cells in turn, and hides that fleet too.
type marksman struct {
	fleet         board.Fleet
	fired, struck board.Set
}

func (m *marksman) Respond(code protocol.Code) protocol.Code {
	cell, _ := code.Shot()
	result, aim := m.fleet.Answer(m.struck, cell), m.fleet.Cells().Minus(m.fired).First()
	m.struck, m.fired = m.struck.With(cell), m.fired.With(aim)
	return protocol.NewCode(result, aim)
}

func gamesAgainstIt(t *testing.T, path string) int {
	const rival = "it"
	book, err := scout.Load(path)
	require.NoError(t, err)
	require.Equal(t, []string{rival}, book.Names())
	return int(book.Find(rival).Games)
}

// knownRival returns a dossier of ten games against the fixedRival, named "it".
func knownRival(t *testing.T, dir string) string {
	var shots []board.Shot
	var struck board.Set
	fleet := mustFleet(t)
	for cell := range fleet.Cells().All() {
		shots, struck = append(shots, board.Shot{Cell: cell, Result: fleet.Answer(struck, cell)}), struck.With(cell)
	}
	book, path := new(scout.Book), filepath.Join(dir, "rivals.dossier")
	for range 10 {
		book.Watch("it", scout.Evidence{Answers: shots})
	}
	require.NoError(t, scout.Save(path, book))
	return path
}

func TestALearnerKilledAfterItsLastCodeKeepsTheGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.dossier")
	learner := func(seed int) *liveEntry {
		return startEntry(t, battleshipProcess(t, "--quiet", "--learn", path, "--opponent", "it", "--fleet", mustFleet(t).String(), "--seed", fmt.Sprint(seed)))
	}
	loser := learner(0)
	require.False(t, playOut(loser, &marksman{fleet: mustFleet(t)}))
	loser.kill()
	require.Equal(t, 1, gamesAgainstIt(t, path))

	var shots int
	for game := 2; game <= 8; game++ {
		winner, rival := learner(game), fixedRival(t, uint64(game))
		require.True(t, playOut(winner, rival))
		winner.kill()
		require.Equal(t, game, gamesAgainstIt(t, path))
		assert.Empty(t, winner.stderr.String())
		shots = len(rival.Situation().Incoming)
	}
	assert.LessOrEqual(t, shots, 18, "wins that nobody announced teach it the fleet")
}

func TestManyLearnersAtOnceLoseNoGame(t *testing.T) {
	const learners, games = 12, 3
	path := filepath.Join(t.TempDir(), "new.dossier")
	var all sync.WaitGroup
	for range learners {
		all.Go(func() {
			for seed := range uint64(games) {
				e := startEntry(t, battleshipProcess(t, "--quiet", "--target", "hunt", "--learn", path, "--opponent", "it"))
				playOut(e, fixedRival(t, seed))
				e.kill()
				assert.Empty(t, e.stderr.String())
			}
		})
	}
	all.Wait()
	assert.Equal(t, learners*games, gamesAgainstIt(t, path))
}

func copyFile(t testing.TB, from, to string, mode os.FileMode) {
	data, err := os.ReadFile(from)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(to, data, mode))
	require.NoError(t, os.Chmod(to, mode)) // whatever the umask
}

// openDir returns a folder that any user can reach, with a copy of the program in it.
func openDir(t *testing.T) (dir, program string) {
	dir, err := os.MkdirTemp("", "battleship-open-")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	require.NoError(t, os.Chmod(dir, 0o755))
	program = filepath.Join(dir, "battleship")
	copyFile(t, pack.OwnBinary(), program, 0o755)
	return dir, program
}

func learnUnprivileged(t *testing.T, program, path string) *liveEntry {
	cmd := exec.CommandContext(t.Context(), program, "--quiet", "--learn", path, "--opponent", "it", "--seed", "1")
	if os.Geteuid() == 0 { // to whom nothing is read-only
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return startEntry(t, cmd)
}

func TestGamesThatPileUpInAReadOnlyFolderAreKeptButNotAllReplayed(t *testing.T) {
	dir, program := openDir(t)
	path := knownRival(t, dir)
	require.NoError(t, os.Chmod(path, 0o666))
	require.NoError(t, os.Chmod(dir, 0o555))
	t.Cleanup(func() { assert.NoError(t, os.Chmod(dir, 0o755)) })
	for game := range 10 {
		e := learnUnprivileged(t, program, path)
		assert.True(t, playOut(e, fixedRival(t, 1)))
		e.kill()
		assert.Equal(t, game > 8, strings.Contains(e.stderr.String(), "only the last 8 games"), e.stderr.String())
	}
	assert.Equal(t, 20, gamesAgainstIt(t, path))
}

func TestWhatIsReadOnlyCostsNeitherTheGameNorTheDossier(t *testing.T) {
	dir, program := openDir(t)
	for name, c := range map[string]struct {
		file, folder os.FileMode
		games        int
	}{
		"file":   {0o444, 0o777, 10},
		"folder": {0o666, 0o555, 11},
		"both":   {0o444, 0o555, 10},
	} {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join(dir, name)
			require.NoError(t, os.Mkdir(folder, 0o755))
			path := knownRival(t, folder)
			require.NoError(t, os.Chmod(path, c.file))
			require.NoError(t, os.Chmod(folder, c.folder))
			t.Cleanup(func() { assert.NoError(t, os.Chmod(folder, 0o755)) })

			e, rival := learnUnprivileged(t, program, path), fixedRival(t, 1)
			assert.True(t, playOut(e, rival))
			e.kill()
			assert.LessOrEqual(t, len(rival.Situation().Incoming), 18, "it plays with the dossier")
			assert.Equal(t, c.games, gamesAgainstIt(t, path))
			assert.Equal(t, 11-c.games, strings.Count(e.stderr.String(), "this game cannot be stored"), e.stderr.String())
		})
	}
}

func TestAPackedEntryUsesItsDossierUnderTheReferee(t *testing.T) {
	packed := filepath.Join(t.TempDir(), "battleship")
	succeed(t, "battleship", "pack", "--dossier", knownRival(t, t.TempDir()), "--out", packed)
	output, err := battleshipProcess(t, "match", packed, "battleship --quiet --target random --fleet "+sampleFleet, "--games", "4", "--json").Output()
	require.NoError(t, err)
	var match struct {
		Players []struct {
			Wins      int
			MeanShots float64 `json:"mean_shots"`
		}
	}
	require.NoError(t, json.Unmarshal(output, &match))
	require.Len(t, match.Players, 2, "%s", output)
	assert.Equal(t, 4, match.Players[0].Wins, "%s", output)
	assert.InDelta(t, 18, match.Players[0].MeanShots, 2, "with no dossier it needs about 40 shots")
}
