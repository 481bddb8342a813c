package intake

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"battleship/internal/entry/source"
	"battleship/internal/names"
)

const (
	sourcesFolder = "sources"
	// replacedFolder keeps the sources of entries that changed or went before a tournament was resumed.
	replacedFolder = "replaced-sources"
)

// WriteSources keeps what is judged in a results folder, a folder for each entry.
func (c *Class) WriteSources(out string) error {
	if err := c.writeSources(out); err != nil {
		return fmt.Errorf("cannot keep the entries' sources: %w", err)
	}
	return nil
}

func (c *Class) writeSources(out string) error {
	wanted, taken := map[string]source.Bundle{}, map[string]bool{}
	for _, e := range c.Entries {
		if len(e.Files()) == 0 {
			continue
		}
		name := folderName(e.Name)
		for n := 2; taken[names.Key(name)]; n++ {
			name = fmt.Sprintf("%s-%d", folderName(e.Name), n)
		}
		wanted[name], taken[names.Key(name)] = e.Files(), true
	}
	dir, draft := filepath.Join(out, sourcesFolder), filepath.Join(out, ".sources-draft")
	if holdsAny(dir, []string{c.download}) {
		return fmt.Errorf("%s holds the download itself: choose another results folder", dir)
	}
	earlier, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, folder := range earlier {
		path := filepath.Join(dir, folder.Name())
		if files, err := source.Read(path); err == nil && len(files) > 0 && files.Digest() == wanted[folder.Name()].Digest() {
			delete(wanted, folder.Name())
		} else if err := moveToFreeName(path, filepath.Join(out, replacedFolder)); err != nil {
			return err
		}
	}
	for name, files := range wanted {
		// A folder appears whole or not at all. The entry's own verdict tells of a file that cannot have its name.
		if err := errors.Join(os.RemoveAll(draft), os.MkdirAll(dir, 0o777), os.Mkdir(draft, 0o700)); err != nil {
			return err
		}
		if err := files.Write(draft); err != nil && !source.IsNameClash(err) {
			return err
		}
		if err := os.Rename(draft, filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func moveToFreeName(path, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for n := 1; ; n++ {
		target := filepath.Join(dir, fmt.Sprintf("%s-%d", filepath.Base(path), n))
		if _, err := os.Lstat(target); err != nil {
			return os.Rename(path, target)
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
	if name = strings.TrimRight(name, ". "); name == "" || name[0] == '.' || !filepath.IsLocal(name) {
		return "_" + name
	}
	return name
}
