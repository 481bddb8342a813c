package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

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

// CheckSize returns the error for a submission that is past a limit, or nil.
func CheckSize(files int, bytes int64) error {
	switch {
	case files > MaxFiles:
		return errTooMany
	case bytes > MaxBytes:
		return errTooLarge
	}
	return nil
}

// Read returns a submission without its wrapper folders and its clutter. Its
// errors are for the student, and call the submission "it".
func Read(source string) (Bundle, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, unreadable(err)
	}
	return collect(func(c *collector) error {
		switch format := formatOf(source); {
		case info.IsDir():
			return c.addFolder(source)
		case !info.Mode().IsRegular():
			return errors.New("it is neither a file nor a folder")
		case format != nil:
			return c.addArchive(format, source, info.Size())
		}
		return c.add(File{Name: filepath.Base(source)}, info.Size(), func() (io.ReadCloser, error) { return os.Open(source) })
	})
}

// Collect is Read for files that are in memory. A lone archive is unpacked.
func Collect(files ...File) (Bundle, error) {
	return collect(func(c *collector) error {
		for _, file := range files {
			content := bytes.NewReader(file.Data)
			if format := formatOf(file.Name); format != nil && len(files) == 1 {
				return format.read(c, content, content.Size())
			}
			if err := c.addMember(file, content.Size(), func() (io.ReadCloser, error) { return io.NopCloser(content), nil }); err != nil {
				return err
			}
		}
		return nil
	})
}

// collect returns the files that fill adds. Installed libraries are left out
// only if the submission is past a limit with them.
func collect(fill func(*collector) error) (Bundle, error) {
	c := collector{}
	err := fill(&c)
	if c.sawInstalled && (errors.Is(err, errTooLarge) || errors.Is(err, errTooMany)) {
		c = collector{skipInstalled: true}
		err = fill(&c)
	}
	if err != nil {
		return nil, err
	}
	c.files.sort()
	return c.files.unwrapped(), nil
}

type collector struct {
	files Bundle
	bytes int64
	seen  int // files and folders, kept or not

	sawInstalled, skipInstalled bool
}

// skips reports whether to leave out a file or a folder of this name.
func (c *collector) skips(name string) bool {
	c.sawInstalled = c.sawInstalled || IsInstalled(name)
	return IsClutter(name) || c.skipInstalled && IsInstalled(name)
}

// count is called for every item, so that endless clutter is refused too.
func (c *collector) count() error {
	if c.seen++; c.seen > 5*MaxFiles {
		return errTooMany
	}
	return nil
}

func (c *collector) add(file File, size int64, open func() (io.ReadCloser, error)) error {
	if size < 0 || size > MaxBytes {
		return errTooLarge
	}
	c.bytes += size
	if err := CheckSize(len(c.files)+1, c.bytes); err != nil {
		return err
	}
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
	file.Name, file.Data = norm.NFC.String(textfile.Decode([]byte(file.Name))), data
	c.files = append(c.files, file)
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
		skipped := name != "." && c.skips(item.Name())
		if skipped && item.IsDir() {
			return fs.SkipDir
		}
		if skipped || !item.Type().IsRegular() {
			return nil
		}
		info, err := item.Info()
		if err != nil {
			return unreadable(err)
		}
		return c.add(File{Name: name}, info.Size(), func() (io.ReadCloser, error) { return os.Open(filepath.Join(dir, name)) })
	})
}

func unreadable(err error) error { return fmt.Errorf("it cannot be read: %w", err) }
