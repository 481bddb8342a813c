package source

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

type format struct {
	extension string
	read      func(*collector, string) error
}

// formatOf returns the archive format that a file's name promises, or nil.
func formatOf(name string) *format {
	for _, f := range []format{
		{".zip", (*collector).addZip},
		{".tar.gz", (*collector).addTar},
		{".tgz", (*collector).addTar},
		{".tar", (*collector).addTar},
	} {
		if strings.HasSuffix(strings.ToLower(name), f.extension) {
			return &f
		}
	}
	return nil
}

// IsArchive reports whether Read unpacks a file of this name.
func IsArchive(name string) bool { return formatOf(name) != nil }

// Stem returns a file's name less its extension, which for an archive may be double.
func Stem(name string) string {
	if f := formatOf(name); f != nil {
		return name[:len(name)-len(f.extension)]
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

func damaged(err error) error {
	return fmt.Errorf("it is damaged, or is not the archive that its name says (%w): pack it again", err)
}

// openArchive refuses a file that is past the limit even while packed.
func openArchive(source string) (*os.File, int64, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, 0, unreadable(err)
	}
	if info.Size() > MaxBytes {
		return nil, 0, errTooLarge
	}
	file, err := os.Open(source)
	if err != nil {
		return nil, 0, unreadable(err)
	}
	return file, info.Size(), nil
}

func (c *collector) addZip(source string) error {
	file, size, err := openArchive(source)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	archive, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return damaged(err)
	}
	for _, member := range archive.File {
		const encrypted = 1
		if member.Flags&encrypted != 0 {
			return errors.New("it is locked with a password: pack it again without one")
		}
		if err := c.addMember(member.Name, member.FileInfo(), member.Open); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) addTar(source string) error {
	file, _, err := openArchive(source)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	// Browsers unzip a download and leave its name, so the contents decide.
	var stream io.Reader = io.NewSectionReader(file, 0, MaxBytes)
	if unzipped, err := gzip.NewReader(file); err == nil {
		stream = unzipped
	}
	// What is passed over has to be unpacked as well.
	limited := &io.LimitedReader{R: stream, N: 2 * MaxBytes}
	archive := tar.NewReader(limited)
	for {
		member, err := archive.Next()
		switch {
		case limited.N == 0:
			return errTooLarge
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return damaged(err)
		case member.Typeflag != tar.TypeReg:
			err = c.count()
		default:
			err = c.addMember(member.Name, member.FileInfo(), func() (io.ReadCloser, error) { return io.NopCloser(archive), nil })
		}
		if err != nil {
			return err
		}
	}
}

func (c *collector) addMember(name string, info fs.FileInfo, open func() (io.ReadCloser, error)) error {
	if err := c.count(); err != nil {
		return err
	}
	name = strings.ReplaceAll(name, `\`, "/") // as some Windows tools write it
	if !info.Mode().IsRegular() || strings.HasSuffix(name, "/") {
		return nil
	}
	cleaned := path.Clean(name)
	parts := strings.Split(cleaned, "/")
	if parts[0] == "" || parts[0] == ".." || strings.HasSuffix(parts[0], ":") {
		return fmt.Errorf("it holds %q, which lies outside its own folder: pack it again from inside that folder", name)
	}
	const deepest, longest = 40, 255
	if len(parts) > deepest || slices.ContainsFunc(parts, func(part string) bool { return len(part) > longest || strings.Contains(part, "\x00") }) {
		return fmt.Errorf("it holds a file whose name, %.60q, cannot be used: rename it", name)
	}
	if slices.ContainsFunc(parts, IsClutter) {
		return nil
	}
	return c.add(cleaned, info.Size(), open)
}
