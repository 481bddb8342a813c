package record

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// The folders of the students' work: the programs, what waits for the instructor, and the other attempts.
const (
	SourcesFolder  = "sources"
	HeldFolder     = "held"
	AttemptsFolder = "attempts"
)

// draftFolder is where a folder of work is made before it gets its name.
const draftFolder = ".work.draft-folder"

// errOtherWork marks a folder of work that has other files than those which were to be kept there.
var errOtherWork = errors.New("already holds other work")

// Keep makes a folder of work appear whole or not at all. If it is there already, as
// after a run that was stopped, it must have the same files. Its name has forward slashes.
func (f *Folder) Keep(name string, fill func(draft string) error) error {
	draft, target := f.Path(draftFolder), f.Path(name)
	defer os.RemoveAll(draft) //nolint:errcheck // the next command removes what is left
	if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.Mkdir(draft, 0o700)); err != nil {
		return err
	}
	if err := fill(draft); err != nil {
		return fmt.Errorf("cannot keep the work in %s: %w", target, err)
	}
	switch {
	case !exists(target):
		return os.Rename(draft, target)
	case hashOfFolder(draft) != hashOfFolder(target):
		return UnusableError{fmt.Errorf("%s %w", target, errOtherWork)}
	}
	return nil
}

func hashOfFolder(dir string) string {
	var listing []byte
	err := filepath.WalkDir(dir, func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		listing = fmt.Appendf(listing, "%q %s\n", strings.TrimPrefix(name, dir), Hash(content))
		return err
	})
	return Hash(fmt.Append(listing, err))
}

// Hash returns a short text that is the same only for the same content.
func Hash(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

// KeepProgram stores an entry's files, and returns the program with the folder and the
// fingerprint of that copy. It is the copy that is built, whenever the program plays.
func (f *Folder) KeepProgram(p Program, e entry.Entry) (Program, error) {
	if len(e.Files()) == 0 {
		return p, nil
	}
	write := func(draft string) error {
		err := e.Files().Write(draft)
		if !source.IsNameClash(err) {
			return err
		}
		p.Fault = &gamelog.Fault{Kind: referee.NoShow, Reason: fmt.Sprintf("it cannot be unpacked, because of a file's name: %v", err)}
		return nil
	}
	for tried := (NameSet{}); ; {
		p.Folder = path.Join(SourcesFolder, tried.Take(FolderName(p.Name)))
		if err := f.Keep(p.Folder, write); !errors.Is(err, errOtherWork) {
			p.Fingerprint = entry.FromPath(f.Path(p.Folder)).Fingerprint()
			return p, err
		}
	}
}

// Entry returns a program as it can be built. An error says why that cannot be done here.
func (w *Week) Entry(program int) (entry.Entry, error) {
	p := w.Programs[program]
	if p.Command != "" {
		if here, _ := os.Getwd(); p.Dir != "" && p.Dir != here { // without a working folder, it is not there
			return entry.Entry{}, fmt.Errorf("it is a command, which runs only in %s", p.Dir)
		}
		return entry.Parse(p.Command)
	}
	if !filepath.IsLocal(p.Folder) {
		return entry.Entry{}, fmt.Errorf("%s has no copy of its files, which an earlier release did not keep", w.Dir)
	}
	folder := filepath.Join(w.Dir, p.Folder)
	e := entry.FromPath(folder)
	if e.Fingerprint() != p.Fingerprint {
		return e, fmt.Errorf("the files in %s are missing, or are not as they were handed in: put them back", folder)
	}
	return e, nil
}

// FolderName returns an entry's name in a form that every file system takes.
func FolderName(name string) string {
	const maxBytes = 200
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(name[:min(len(name), maxBytes)], ""))
	name = strings.TrimRight(name, ". ")
	if name == "" || name[0] == '.' || !filepath.IsLocal(name) {
		return "_" + name
	}
	return name
}

// copyWork takes over the work that another folder keeps.
func (f *Folder) copyWork(dir string) error {
	for _, name := range []string{SourcesFolder, HeldFolder, AttemptsFolder} {
		if work := filepath.Join(dir, name); isFolder(work) {
			if err := f.Keep(name, func(draft string) error { return os.CopyFS(draft, os.DirFS(work)) }); err != nil {
				return err
			}
		}
	}
	return nil
}
