package intake

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/class/results"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/internal/names"
)

// replacedFolder keeps the files of entries that changed or went before a tournament was resumed.
const replacedFolder = "replaced-sources"

// WriteSources keeps in a results folder the acceptances, what is judged, and what is held.
func (c *Class) WriteSources(out string) error {
	if holdsAny(filepath.Join(out, results.SourcesFolder), []string{c.download}) {
		return fmt.Errorf("%s holds the download itself: choose another results folder", filepath.Join(out, results.SourcesFolder))
	}
	if err := errors.Join(c.acceptances.write(out), c.writeJudged(out), c.writeHeld(out)); err != nil {
		return fmt.Errorf("cannot keep the entries' sources: %w", err)
	}
	return nil
}

func (c *Class) writeJudged(out string) error {
	wanted := map[string]source.Bundle{}
	for _, r := range only(c.rulings, func(r ruling) bool { return len(r.entry.Files()) > 0 && r.held == "" }) {
		wanted[r.folder] = r.entry.Files()
	}
	dir := filepath.Join(out, results.SourcesFolder)
	earlier, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, folder := range earlier {
		path := filepath.Join(dir, folder.Name())
		if files, ok := wanted[folder.Name()]; ok && entry.FromPath(path).Fingerprint() == files.Digest() {
			delete(wanted, folder.Name())
		} else if err := moveToReplaced(path, out); err != nil {
			return err
		}
	}
	for name, files := range wanted {
		if err := writeWhole(filepath.Join(dir, name), files.Write); err != nil {
			return err
		}
	}
	return nil
}

// A keptAttempt is one that is copied to a folder of the held work.
type keptAttempt struct {
	submission
	folder string
}

// keptAttempts returns the attempts of held or unmatched work among which the instructor may have to choose.
func (r ruling) keptAttempts() (kept []keptAttempt) {
	const maxKept = 10
	for i, s := range slices.Backward(r.attempts) {
		one := keptAttempt{s, fmt.Sprintf("%s attempt %d", r.folder, i+1)}
		if i == r.chosen {
			one = keptAttempt{r.attempt, r.folder}
		}
		isWanted := (r.held != "" || r.unmatched) && (i == r.chosen || s.mayHideWork() && len(kept) < maxKept)
		if isWanted && len(one.all()) > 0 && source.TotalSize(one.all()) <= 2*source.MaxBytes {
			kept = append(kept, one)
		}
	}
	return kept
}

// writeHeld writes each folder only once for the same attempt, because the instructor mends the work there.
func (c *Class) writeHeld(out string) error {
	const stampFile = ".attempt"
	for _, r := range c.rulings {
		for _, kept := range r.keptAttempts() {
			dir := filepath.Join(out, results.HeldFolder, kept.folder)
			stamp := fmt.Sprintf("%s: %d bytes\n", kept.label, source.TotalSize(kept.all()))
			if earlier, _ := os.ReadFile(filepath.Join(dir, stampFile)); string(earlier) == stamp {
				continue
			}
			files := append(kept.all(), source.InMemory(stampFile, []byte(stamp)))
			fill := func(draft string) error { return source.Copy(draft, files) }
			if err := errors.Join(moveToReplaced(dir, out), writeWhole(dir, fill)); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeWhole makes a folder appear whole or not at all. The entry's own verdict tells of a file that cannot have its name.
func writeWhole(dir string, fill func(draft string) error) error {
	draft := filepath.Join(filepath.Dir(filepath.Dir(dir)), ".sources-draft")
	if err := errors.Join(os.RemoveAll(draft), os.MkdirAll(filepath.Dir(dir), 0o777), os.Mkdir(draft, 0o700)); err != nil {
		return err
	}
	if err := fill(draft); err != nil && !source.IsNameClash(err) {
		return err
	}
	return os.Rename(draft, dir)
}

// moveToReplaced moves a folder, if there is one, to a free name among the replaced sources.
func moveToReplaced(path, out string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for n := 1; ; n++ {
		target := filepath.Join(out, replacedFolder, fmt.Sprintf("%s-%d", filepath.Base(path), n))
		if _, err := os.Lstat(target); err != nil {
			return errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.Rename(path, target))
		}
	}
}

// folderName returns an entry's name in a form that every file system takes.
func folderName(name string) string {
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

// freeName takes a name, with a number if it is taken in any case.
func freeName(stem string, taken map[string]bool) string {
	name := stem
	for n := 2; taken[names.Key(name)]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	taken[names.Key(name)] = true
	return name
}
