package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
)

// moveInto makes a new scratch folder in parent, and points the command at it.
func (c *Command) moveInto(parent string, confined bool) (scratch string, err error) {
	if scratch, err = os.MkdirTemp(parent, ""); err != nil {
		return "", err
	}
	if c.Dir == "" {
		c.Dir = scratch
	}
	c.Writable = append(c.Writable, scratch)
	own := []string{"TMPDIR=" + scratch}
	if confined {
		own = append(own, "HOME="+scratch)
	}
	c.Env = append(own, c.Env...)
	if from := c.CopyFrom + c.Furnish; from != "" {
		furnish(scratch, from)
	}
	return scratch, nil
}

// furnish copies small files, which a program may want to rewrite, and links the
// rest. What cannot be had is left out: the folder is the student's, and nothing
// in it may fail the referee.
func furnish(scratch, from string) {
	const small, maxItems = 64 << 10, 1000
	items, _ := os.ReadDir(from)
	for _, item := range items[:min(len(items), maxItems)] {
		source, target := filepath.Join(from, item.Name()), filepath.Join(scratch, item.Name())
		info, err := item.Info()
		isData := err == nil && info.Mode().IsRegular() && info.Mode()&0o111 == 0 && info.Size() <= small
		switch {
		case !isData && os.Symlink(source, target) == nil:
		case item.IsDir(): // Windows seldom allows links
			_ = os.CopyFS(target, os.DirFS(source))
		case item.Type().IsRegular():
			if data, err := os.ReadFile(source); err == nil {
				_ = os.WriteFile(target, data, 0o600)
			}
		}
	}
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
