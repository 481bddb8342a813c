package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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

// copyInto copies small files, which a program may want to rewrite, and links the
// rest. What cannot be read is left out, since nothing in a student's folder may
// fail the referee. Only a full disk is an error.
func copyInto(scratch, from string) error {
	const small, maxItems = 64 << 10, 1000
	items, _ := os.ReadDir(from)
	for _, item := range items[:min(len(items), maxItems)] {
		source, target := filepath.Join(from, item.Name()), filepath.Join(scratch, item.Name())
		info, err := item.Info()
		isData := err == nil && info.Mode().IsRegular() && info.Mode()&0o111 == 0 && info.Size() <= small
		if !isData {
			err = os.Symlink(source, target)
		}
		switch {
		case !isData && err == nil:
		case item.IsDir(): // Windows seldom allows links
			err = os.CopyFS(target, os.DirFS(source))
		case item.Type().IsRegular():
			var data []byte
			if data, err = os.ReadFile(source); err == nil {
				err = os.WriteFile(target, data, 0o600)
			}
		}
		if meansDiskFull(err) {
			return err
		}
	}
	return nil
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
