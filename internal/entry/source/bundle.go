// Package source reads a submission and works out how to build it.
//
// Load turns files, folders and archives into a Bundle: a bounded list of
// plain files. Links are never followed or made, so nothing outside the
// submission can be read or written through it. Plan finds the program in a
// Bundle and returns a Recipe. Each Language has a file of its own.
package source

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// A File is one file of a submission.
type File struct {
	Name string // a relative path with forward slashes
	Data []byte
}

// A Bundle is a submission's files, in order of name.
type Bundle []File

func (b Bundle) sort() {
	slices.SortStableFunc(b, func(x, y File) int { return strings.Compare(x.Name, y.Name) })
}

// Within returns the files in a folder, which is named with its last slash.
func (b Bundle) Within(folder string) (inside Bundle) {
	for _, file := range b {
		if name, ok := strings.CutPrefix(file.Name, folder); ok {
			file.Name = name
			inside = append(inside, file)
		}
	}
	return inside
}

// Find returns the file with a name, in any case.
func (b Bundle) Find(name string) (File, bool) {
	for _, file := range b {
		if strings.EqualFold(file.Name, name) {
			return file, true
		}
	}
	return File{}, false
}

// Digest returns a hash of the files' names and contents.
func (b Bundle) Digest() string {
	hash := sha256.New()
	for _, file := range b {
		fmt.Fprintf(hash, "%q %d\n", file.Name, len(file.Data))
		hash.Write(file.Data)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Write puts the files in a folder, under names that this system allows.
// Programs and scripts get the run bit, which mail and archives lose.
func (b Bundle) Write(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // a folder has nothing to flush
	for _, file := range b {
		if err := file.write(root); err != nil {
			return err
		}
	}
	return nil
}

func (f File) write(root *os.Root) error {
	mode := fs.FileMode(0o600)
	if f.System() != "" {
		mode = 0o700
	}
	name := allowedName(f.Name, runtime.GOOS)
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	return root.WriteFile(name, f.Data, mode)
}

// IsNameClash reports whether Write failed because of the files' names, and not the disk.
func IsNameClash(err error) bool {
	return slices.ContainsFunc([]error{fs.ErrExist, syscall.ENOTDIR, syscall.EISDIR, syscall.ENAMETOOLONG}, func(clash error) bool {
		return errors.Is(err, clash)
	})
}

// AnyUnix is the System of a script.
const AnyUnix = "unix"

// System returns the GOOS that the file is a program for, AnyUnix, or nothing.
func (f File) System() string {
	start := string(f.Data[:min(4, len(f.Data))])
	switch extension := strings.ToLower(path.Ext(f.Name)); {
	case slices.Contains([]string{".o", ".so", ".dll", ".dylib", ".class"}, extension):
		return ""
	case strings.HasPrefix(start, "#!"):
		return AnyUnix
	case start == "\x7fELF":
		return "linux"
	case start == "\xcf\xfa\xed\xfe", start == "\xca\xfe\xba\xbe":
		return "darwin"
	case strings.HasPrefix(start, "MZ") && slices.Contains(f.Data, 0):
		return "windows"
	}
	return ""
}
