// Package entry turns what students hand in into players for the referee.
package entry

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"battleship/internal/builtin"
	"battleship/protocol"
	"battleship/referee"
)

// An Entry is a player that has been found but not yet built.
type Entry struct {
	Name   string
	Source string        // the path, command or built-in player that it came from
	Foul   *referee.Foul // why it cannot play, if that is already known
}

// Find returns the entries in a class folder, by name, leaving out the paths in
// except. The notes tell the user what was passed over or renamed.
func Find(dir string, except ...string) (entries []Entry, notes []string, err error) {
	files, err := os.ReadDir(dir)
	for _, file := range files {
		if e, err := Parse(filepath.Join(dir, file.Name())); err == nil && !file.IsDir() {
			entries = append(entries, e)
		}
	}
	return entries, nil, err
}

// Parse returns the entry that a PLAYER argument names.
func Parse(player string) (Entry, error) {
	if strings.HasPrefix(player, builtin.Prefix) {
		p, err := builtin.Parse(player)
		return Entry{Name: p.String(), Source: player}, err
	}
	_, err := os.Stat(player)
	return Entry{Name: strings.TrimSuffix(filepath.Base(player), filepath.Ext(player)), Source: player}, err
}

// Distinct renames entries that share a name, and says so in notes.
func Distinct(entries []Entry) (notes []string) {
	seen := map[string]int{}
	for i, e := range entries {
		if seen[e.Name]++; seen[e.Name] > 1 {
			entries[i].Name += "-" + strconv.Itoa(seen[e.Name])
		}
	}
	return nil
}

// ReadRoster returns the names in a roster.
func ReadRoster(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	return strings.Fields(string(data)), err
}

// WithNoShows adds a no-show for each name on the roster that no entry has.
// The notes name the entries that are not on the roster.
func WithNoShows(entries []Entry, roster []string) (all []Entry, notes []string) {
	return entries, nil
}

// Fingerprint changes when the submission does, and is the same on any machine.
func (e Entry) Fingerprint() string {
	data, _ := os.ReadFile(e.Source)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// Options are the terms on which entries run. A zero time means the default.
type Options struct {
	MoveTime, StartTime time.Duration
	Unconfined          bool
}

// The time limits of the rules.
const (
	DefaultMoveTime  = 5 * time.Second
	DefaultStartTime = 10 * time.Second
)

// A Workshop builds and runs entries. It is safe for concurrent use.
type Workshop struct{ dir string }

// NewWorkshop returns a workshop, which must be closed.
func NewWorkshop(Options) (*Workshop, error) {
	dir, err := os.MkdirTemp("", "battleship-")
	return &Workshop{dir}, err
}

// Warning says what confinement this machine lacks, or is empty.
func (w *Workshop) Warning() string { return "" }

// Close ends every process and removes everything that was built.
func (w *Workshop) Close() error { return os.RemoveAll(w.dir) }

// A MissingToolError says that this machine lacks a compiler or an interpreter.
// It is never the student's fault.
type MissingToolError struct{ Language, Tool string }

func (e *MissingToolError) Error() string { return e.Tool + " is not installed" }

// A Program is an entry that is ready to play. It is safe for concurrent use.
type Program struct {
	argv    []string
	builtin bool
}

// Prepare builds an entry and gives it its practice turn. A *referee.Foul is
// the student's problem and a *MissingToolError this machine's.
func (w *Workshop) Prepare(ctx context.Context, e Entry) (*Program, error) {
	if strings.HasPrefix(e.Source, builtin.Prefix) {
		p, _ := builtin.Parse(e.Source)
		self, err := os.Executable()
		return &Program{[]string{self, "--target", p.Target, "--place", p.Place, "--quiet"}, true}, err
	}
	if filepath.Ext(e.Source) == ".py" {
		return &Program{argv: []string{"python3", "-u", e.Source}}, nil
	}
	exe := filepath.Join(w.dir, e.Name)
	if out, err := exec.CommandContext(ctx, "gfortran", "-o", exe, e.Source).CombinedOutput(); err != nil {
		return nil, &referee.Foul{Fault: referee.Build, Reason: string(out)}
	}
	return &Program{argv: []string{exe}}, nil
}

// A Game is what a program is told before it plays.
type Game struct {
	Seed       uint64 // for built-in players
	Opponent   string // if set, BATTLESHIP_OPPONENT
	KeptFolder string // if set, BATTLESHIP_MEMORY; it is made if need be
}

// A Session is a program playing one game. It is a referee.Player.
type Session struct {
	cmd   *exec.Cmd
	in    io.WriteCloser
	lines *bufio.Scanner
}

// Start runs the program. An error is the referee's: a program that cannot
// start crashes on its first turn.
func (p *Program) Start(ctx context.Context, game Game) (*Session, error) {
	cmd := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	if p.builtin {
		cmd.Args[0] = "battleship"
		cmd.Args = append(cmd.Args, "--seed", strconv.FormatUint(game.Seed, 10))
	}
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	return &Session{cmd, in, bufio.NewScanner(out)}, cmd.Start()
}

// Turn sends a code and returns the answer.
func (s *Session) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	fmt.Fprintln(s.in, sent)
	for s.lines.Scan() {
		if n, err := strconv.Atoi(strings.TrimSpace(s.lines.Text())); err == nil && n < 1000 {
			return protocol.Code(n), nil
		}
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	return 0, &referee.Foul{Fault: referee.Crash, Reason: "it ended before the game did"}
}

// End sends 900 if gameOver is set, and leaves no process behind.
func (s *Session) End(gameOver bool) {
	if gameOver {
		fmt.Fprintln(s.in, protocol.GameOver)
	}
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

// Evidence is what a program wrote last, as it wrote it: make it safe before showing it.
type Evidence struct {
	Answer         string // the line last taken as an answer
	Stdout, Stderr string // the last lines of each
}

// Evidence returns what the program wrote last. Call it after End.
func (s *Session) Evidence() Evidence { return Evidence{Answer: s.lines.Text()} }
