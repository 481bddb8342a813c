// Package entry turns what students hand in into players for the referee.
//
// Parse and Load give an Entry. A Runner builds it into a player.Program,
// which plays the games. What is wrong with an entry is a *referee.Foul. What
// keeps this machine from judging one entry is a *MachineError. Any other error
// means that the referee failed.
package entry

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"battleship/internal/entry/builtin"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/internal/names"
	"battleship/referee"
)

// An Entry is a player that has been found but not yet built.
type Entry struct {
	Name   string
	Source string        // the path, command or built-in player that it came from
	Foul   *referee.Foul // why it cannot play, if that is already known
	// LeftOut names the videos, documents and archives that would have taken the submission past its limit.
	LeftOut []string

	kind       kind
	handedInAs string // a submission's name by its file
	files      source.Bundle
	digest     string // of the files
	unreadable *MachineError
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
		return FromPath(player), nil
	}
	words, err := sandbox.SplitWords(player)
	if err != nil {
		return Entry{}, fmt.Errorf("player %q is neither a file nor a command: %w", player, err)
	}
	if _, err := exec.LookPath(words[0]); err == nil || strings.Contains(words[0], "=") && len(words) > 1 {
		words[0] = filepath.Base(words[0])
		return Entry{Name: names.Clean(strings.Join(words, " ")), Source: player, kind: command}, nil
	}
	if _, err := builtin.Parse(player); err == nil {
		return Entry{}, fmt.Errorf("there is no file %q: for the built-in player, write %s%s", player, builtin.Prefix, player)
	}
	if errors.Is(missing, fs.ErrPermission) {
		return Entry{}, missing
	}
	return Entry{}, fmt.Errorf("there is no file, folder or command %q: a player is one of those, or %sTARGET[/PLACE]", player, builtin.Prefix)
}

// FromPath returns the entry in a file, a folder or an archive, named as that is.
func FromPath(path string) Entry {
	item, _ := source.At(path) // reading the item gives the error again
	name := source.Stem(fileName(path))
	if item.IsDir() {
		name = fileName(path)
		item.Name = ""
	}
	e, _ := Load(name, []source.Item{item}) // the entry keeps the error
	e.Source = path
	return e
}

// Load returns the entry that files, folders and archives make together. Every
// command reads a submission through it. If the files cannot be read, it returns
// the error, and an entry that is Unreadable for that reason.
func Load(name string, items []source.Item) (Entry, error) {
	files, leftOut, err := source.Load(items, hasOwnCommands)
	if err != nil {
		return Unreadable(name, err), err
	}
	e := FromFiles(name, files)
	e.LeftOut = leftOut
	return e, nil
}

// FromFiles returns the entry that the files make. It has the given name unless
// its entry.toml chooses one.
func FromFiles(name string, files source.Bundle) Entry {
	files = withSettingsAtTop(files)
	e := Entry{Name: names.Clean(name), Source: name, handedInAs: names.Clean(name), files: files, digest: files.Digest()}
	var err error
	if e.settings, err = readSettings(files); err != nil {
		e.Foul = foul(referee.Build, "%v", err)
	}
	e.Name = cmp.Or(e.ChosenName(), e.Name)
	return e
}

// Unreadable returns an entry whose files could not be read. It is a no-show if
// the submission is at fault, as a damaged archive is. If this machine is, as
// when it denies permission, Prepare returns a *MachineError.
func Unreadable(name string, err error) Entry {
	e := Entry{Name: names.Clean(name), Source: name, handedInAs: names.Clean(name)}
	if _, fromSystem := errors.AsType[*fs.PathError](err); fromSystem {
		e.unreadable = &MachineError{fmt.Sprintf("%v: let this account read it", err)}
	} else {
		e.Foul = foul(referee.NoShow, "%v", err)
	}
	return e
}

// ReadError returns what kept this machine from reading the entry's files, or nil.
func (e Entry) ReadError() error {
	if e.unreadable == nil {
		return nil
	}
	return e.unreadable
}

// ChosenName returns the name in the entry's entry.toml, or nothing.
func (e Entry) ChosenName() string {
	if e.settings.Name == "" {
		return ""
	}
	return names.Clean(e.settings.Name)
}

// Files returns the files that are judged, as they were handed in. They must not be changed.
func (e Entry) Files() source.Bundle { return e.files }

// Recipe says how a submission would be built and which file is its program,
// without building it. An error says why nothing in it can be run.
func (e Entry) Recipe() (source.Recipe, error) {
	if e.unreadable != nil {
		return source.Recipe{}, e.unreadable
	}
	recipe, err := e.settings.recipe(e.files)
	if note := e.LeftOutNote(); note != "" {
		recipe.Notes = append(recipe.Notes, note)
	}
	return recipe, err
}

// LeftOutNote tells the student of the files in LeftOut, or returns "".
func (e Entry) LeftOutNote() string {
	if len(e.LeftOut) == 0 {
		return ""
	}
	return fmt.Sprintf("these files are no part of the program, and were left out to keep within the size limit: %.200s", strings.Join(e.LeftOut, ", "))
}

// hasChosenName reports whether the entry goes by a name from entry.toml that is not its file's.
func (e Entry) hasChosenName() bool {
	return e.settings.Name != "" && e.Name == names.Clean(e.settings.Name) && e.Name != e.handedInAs
}

func fileName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return names.Clean(filepath.Base(path))
}

// NoFingerprint is the Fingerprint of an entry that has no files, or whose files could not be read.
const NoFingerprint = "none"

// Fingerprint changes when the submission does, and is the same on any machine.
// For a command it covers the words alone.
func (e Entry) Fingerprint() string {
	switch {
	case e.kind != submission:
		return FingerprintOfCommand(e.Source)
	case e.digest == "":
		return NoFingerprint
	}
	return e.digest
}

// FingerprintOfCommand returns the Fingerprint of the command or the built-in player with a Source.
func FingerprintOfCommand(source string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(source)))
}

// Command returns the text by which Parse finds a command or a built-in player again. It is "" for files.
func (e Entry) Command() string {
	if e.kind == submission {
		return ""
	}
	return e.Source
}

func foul(fault referee.Fault, format string, args ...any) *referee.Foul {
	return &referee.Foul{Fault: fault, Reason: fmt.Sprintf(format, args...)}
}
