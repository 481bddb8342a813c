// Package entry turns what students hand in into players for the referee.
//
// Find and Parse give an Entry. A Runner builds it into a Program, which plays
// each game as a Session. What is wrong with an entry is a *referee.Foul; any
// other error is the referee's own.
package entry

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"battleship/internal/draw"
	"battleship/internal/entry/builtin"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
	"battleship/referee"
)

// An Entry is a player that has been found but not yet built.
type Entry struct {
	Name   string
	Source string        // the path, command or built-in player that it came from
	Foul   *referee.Foul // why it cannot play, if that is already known

	kind       kind
	handedInAs string // a submission's name by its file
	digest     string // of a submission's files
	settings   settings
}

type kind int

const (
	submission kind = iota
	builtIn
	command
)

// Parse returns the entry that a PLAYER argument names: builtin:TARGET[/PLACE],
// a source file, a folder, an archive, an executable or a command.
func Parse(player string) (Entry, error) {
	if strings.HasPrefix(player, builtin.Prefix) {
		p, err := builtin.Parse(player)
		return Entry{Name: p.String(), Source: builtin.Prefix + p.String(), kind: builtIn}, err
	}
	_, missing := os.Stat(player)
	if missing == nil {
		return submitted(player), nil
	}
	words, err := sandbox.SplitWords(player)
	if err != nil {
		return Entry{}, fmt.Errorf("player %q is neither a file nor a command: %w", player, err)
	}
	if _, err := exec.LookPath(words[0]); err == nil || strings.Contains(words[0], "=") && len(words) > 1 {
		words[0] = filepath.Base(words[0])
		return Entry{Name: cleanName(strings.Join(words, " ")), Source: player, kind: command}, nil
	}
	if _, err := builtin.Parse(player); err == nil {
		return Entry{}, fmt.Errorf("there is no file %q: for the built-in player, write %s%s", player, builtin.Prefix, player)
	}
	if errors.Is(missing, fs.ErrPermission) {
		return Entry{}, missing
	}
	return Entry{}, fmt.Errorf("there is no file, folder or command %q: a player is one of those, or %sTARGET[/PLACE]", player, builtin.Prefix)
}

// submitted returns the entry in a file, a folder or an archive.
func submitted(path string) Entry {
	e := Entry{Name: fileName(path), Source: path}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		e.Name = cleanName(source.Stem(e.Name))
	}
	e.handedInAs = e.Name
	files, err := readSubmission(path)
	if err != nil {
		e.Foul = foul(referee.NoShow, "%v", err)
		return e
	}
	e.digest = files.Digest()
	if e.settings, err = readSettings(files); err != nil {
		e.Foul = foul(referee.Build, "%v", err)
	}
	if e.settings.Name != "" {
		e.Name = cleanName(e.settings.Name)
	}
	return e
}

// hasChosenName reports whether the entry goes by a name from entry.toml that is not its file's.
func (e Entry) hasChosenName() bool {
	return e.settings.Name != "" && e.Name == cleanName(e.settings.Name) && e.Name != e.handedInAs
}

func fileName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return cleanName(filepath.Base(path))
}

// cleanName returns a name that is one short line, and the same on every system.
func cleanName(name string) string {
	const longest = 60
	name = norm.NFC.String(draw.Safe(textfile.Decode([]byte(name))))
	runes := []rune(strings.Join(strings.Fields(name), " "))
	if len(runes) == 0 {
		return "unnamed"
	}
	return strings.TrimSpace(string(runes[:min(len(runes), longest)]))
}

// Fingerprint changes when the submission does, and is the same on any machine.
// For a command it covers the words alone.
func (e Entry) Fingerprint() string {
	switch {
	case e.kind != submission:
		return fmt.Sprintf("%x", sha256.Sum256([]byte(e.Source)))
	case e.digest == "":
		return "none"
	}
	return e.digest
}

func foul(fault referee.Fault, format string, args ...any) *referee.Foul {
	return &referee.Foul{Fault: fault, Reason: fmt.Sprintf(format, args...)}
}
