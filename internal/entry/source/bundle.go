// Package source reads a submission, be it a file, a folder or an archive, as
// one bounded list of plain files. Links are never followed or made, so nothing
// outside the submission can be read or written through it.
package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"battleship/internal/textfile"
)

// The limits on one submission, unpacked.
const (
	MaxBytes = 128 << 20
	MaxFiles = 10_000
)

var (
	errTooLarge = fmt.Errorf("it holds more than %d MiB: hand in only the source code", MaxBytes>>20)
	errTooMany  = fmt.Errorf("it holds more than %d files: hand in only the source code", MaxFiles)
)

// A File is one file of a submission.
type File struct {
	Name string // a relative path with forward slashes
	Data []byte
}

// A Bundle is a submission's files, in order of name.
type Bundle []File

// Read returns a submission without its wrapper folders and its clutter. Its
// errors are for the student, and call the submission "it".
func Read(source string) (Bundle, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, unreadable(err)
	}
	var c collector
	switch format := formatOf(source); {
	case info.IsDir():
		err = c.addFolder(source)
	case !info.Mode().IsRegular():
		err = errors.New("it is neither a file nor a folder")
	case format != nil:
		err = c.addArchive(format, source, info.Size())
	default:
		err = c.add(filepath.Base(source), info.Size(), func() (io.ReadCloser, error) { return os.Open(source) })
	}
	if err != nil {
		return nil, err
	}
	return c.bundle(), nil
}

// Collect is Read for files that are in memory. A lone archive is unpacked.
func Collect(files ...File) (Bundle, error) {
	var c collector
	for _, file := range files {
		content := bytes.NewReader(file.Data)
		var err error
		if format := formatOf(file.Name); format != nil && len(files) == 1 {
			err = format.read(&c, content, content.Size())
		} else {
			err = c.addMember(file.Name, content.Size(), func() (io.ReadCloser, error) { return io.NopCloser(content), nil })
		}
		if err != nil {
			return nil, err
		}
	}
	return c.bundle(), nil
}

// IsClutter reports whether a file or folder is hidden, or was left by an editor or a desktop.
func IsClutter(name string) bool {
	lower := strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		slices.Contains([]string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}, lower) ||
		slices.Contains([]string{".bak", ".swp", ".orig"}, path.Ext(lower))
}

type collector struct {
	files Bundle
	bytes int64
	seen  int // files and folders, kept or not
}

func (c *collector) bundle() Bundle {
	slices.SortStableFunc(c.files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return c.files.unwrapped()
}

// count is called for every item, so that endless clutter is refused too.
func (c *collector) count() error {
	if c.seen++; c.seen > 5*MaxFiles {
		return errTooMany
	}
	return nil
}

func (c *collector) add(name string, size int64, open func() (io.ReadCloser, error)) error {
	if len(c.files) == MaxFiles {
		return errTooMany
	}
	if size < 0 || size > MaxBytes-c.bytes {
		return errTooLarge
	}
	c.bytes += size
	reader, err := open()
	if err != nil {
		return unreadable(err)
	}
	defer reader.Close() //nolint:errcheck // only read
	data := make([]byte, size)
	if _, err = io.ReadFull(reader, data); err == nil {
		_, err = io.Copy(io.Discard, io.LimitReader(reader, 1)) // a checksum is tested at the end
	}
	if err != nil {
		return unreadable(err)
	}
	c.files = append(c.files, File{norm.NFC.String(textfile.Decode([]byte(name))), data})
	return nil
}

func (c *collector) addFolder(dir string) error {
	folder := os.DirFS(dir)
	return fs.WalkDir(folder, ".", func(name string, item fs.DirEntry, err error) error {
		if err != nil {
			return unreadable(err)
		}
		if err := c.count(); err != nil {
			return err
		}
		clutter := name != "." && IsClutter(item.Name())
		if clutter && item.IsDir() {
			return fs.SkipDir
		}
		if clutter || !item.Type().IsRegular() {
			return nil
		}
		info, err := item.Info()
		if err != nil {
			return unreadable(err)
		}
		return c.add(name, info.Size(), func() (io.ReadCloser, error) { return os.Open(filepath.Join(dir, name)) })
	})
}

func unreadable(err error) error { return fmt.Errorf("it cannot be read: %w", err) }

// unwrapped takes off the folders that hold everything.
func (b Bundle) unwrapped() Bundle {
	for len(b) > 0 {
		wrapper, _, _ := strings.Cut(b[0].Name, "/")
		inside := b.Within(wrapper + "/")
		if len(inside) < len(b) {
			break
		}
		b = inside
	}
	return b
}

// Within returns the files in a folder, which is named with its last slash.
func (b Bundle) Within(folder string) (inside Bundle) {
	for _, file := range b {
		if name, ok := strings.CutPrefix(file.Name, folder); ok {
			inside = append(inside, File{name, file.Data})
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

// Write puts the files in a folder. Programs and scripts get the run bit, which
// mail and archives lose.
func (b Bundle) Write(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // a folder has nothing to flush
	for _, file := range b {
		mode := fs.FileMode(0o600)
		if file.System() != "" {
			mode = 0o700
		}
		if err := root.MkdirAll(path.Dir(file.Name), 0o700); err != nil {
			return err
		}
		if err := root.WriteFile(file.Name, file.Data, mode); err != nil {
			return err
		}
	}
	return nil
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
