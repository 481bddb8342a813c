package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// makeScratch makes a new scratch folder in parent, and points the command at it.
func (c *Command) makeScratch(parent string, confined bool) (scratch string, err error) {
	if scratch, err = os.MkdirTemp(parent, ""); err == nil && c.CopyFrom != "" {
		err = copyInto(scratch, c.CopyFrom)
	}
	if err != nil {
		return scratch, fmt.Errorf("cannot make its working folder (TMPDIR chooses where): %w", err)
	}
	if c.Dir == "" {
		c.Dir = scratch
	}
	c.Writable = append(slices.Clip(c.Writable), scratch)
	own := []string{"TMPDIR=" + scratch}
	if confined {
		own = append(own, "HOME="+scratch)
	}
	c.Env = append(own, c.Env...)
	return scratch, nil
}

// The bounds on what is copied for each run.
const (
	maxCopiedSize  = 64 << 10 // bytes in a file
	maxItems       = 1000     // in the top folder
	maxNestedItems = 200      // in all its subfolders
)

// copyInto copies small files and folders, in which a program may want to write,
// and links the rest. What cannot be read is left out, since nothing in a student's
// folder may fail the referee. Only a full disk is an error.
func copyInto(scratch, from string) error {
	items, _ := os.ReadDir(from)
	budget := maxNestedItems
	return copyItems(scratch, from, items[:min(len(items), maxItems)], &budget)
}

func copyItems(to, from string, items []fs.DirEntry, budget *int) error {
	for _, item := range items {
		if err := copyItem(filepath.Join(to, item.Name()), filepath.Join(from, item.Name()), item, budget); meansDiskFull(err) {
			return err
		}
	}
	return nil
}

func copyItem(target, source string, item fs.DirEntry, budget *int) error {
	info, err := item.Info()
	if err != nil {
		return err
	}
	if item.IsDir() && !holdsOnlyCode(item.Name()) {
		if items, _ := os.ReadDir(source); len(items) <= *budget {
			*budget -= len(items)
			return errors.Join(os.Mkdir(target, 0o700), copyItems(target, source, items, budget))
		}
	}
	if isData := info.Mode().IsRegular() && info.Mode()&0o111 == 0 && info.Size() <= maxCopiedSize; !isData {
		// Windows seldom allows links.
		if err := os.Symlink(source, target); err == nil || runtime.GOOS != "windows" {
			return err
		}
	}
	if item.IsDir() {
		return os.CopyFS(target, os.DirFS(source))
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	return os.WriteFile(target, data, 0o600)
}

// holdsOnlyCode reports whether a folder's name is one that tools give to libraries and compiled files.
func holdsOnlyCode(name string) bool {
	return name[0] == '.' || slices.Contains([]string{"__pycache__", "site-packages", "node_modules", "venv"}, name)
}

// RemoveAll removes a folder that programs have written in, even if they locked parts of it.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, item fs.DirEntry, err error) error {
		if err == nil && item.IsDir() {
			_ = os.Chmod(path, 0o700) // a failure shows below
		}
		return nil
	})
	return os.RemoveAll(dir)
}
