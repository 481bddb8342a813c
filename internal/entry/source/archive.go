package source

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

type format struct {
	extension string
	read      func(c *collector, archive io.ReaderAt, size int64) error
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

func (c *collector) addArchive(format *format, source string, size int64) error {
	if size > MaxBytes {
		return errTooLarge // even while packed
	}
	file, err := os.Open(source)
	if err != nil {
		return unreadable(err)
	}
	defer file.Close() //nolint:errcheck // only read
	return format.read(c, file, size)
}

// ZipName returns a zip member's name in UTF-8, with forward slashes. Windows
// writes code page 437, and macOS writes UTF-8 without saying so.
func ZipName(member *zip.File) string {
	name := member.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte is a character
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func (c *collector) addZip(file io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return damaged(err)
	}
	for _, member := range archive.File {
		const encrypted = 1
		if member.Flags&encrypted != 0 {
			return errors.New("it is locked with a password: pack it again without one")
		}
		if info := member.FileInfo(); info.Mode().IsRegular() {
			err = c.addMember(File{Name: ZipName(member), fromCP437: !utf8.ValidString(member.Name)}, info.Size(), member.Open)
		} else {
			err = c.count()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) addTar(file io.ReaderAt, size int64) error {
	// Browsers unzip a download and leave its name, so the contents decide.
	var stream io.Reader = io.NewSectionReader(file, 0, size)
	if unzipped, err := gzip.NewReader(io.NewSectionReader(file, 0, size)); err == nil {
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
			err = c.addMember(File{Name: member.Name}, member.Size, func() (io.ReadCloser, error) { return io.NopCloser(archive), nil })
		}
		if err != nil {
			return err
		}
	}
}

func (c *collector) addMember(file File, size int64, open func() (io.ReadCloser, error)) error {
	if err := c.count(); err != nil {
		return err
	}
	name := strings.ReplaceAll(file.Name, `\`, "/") // as some Windows tools write it
	if strings.HasSuffix(name, "/") {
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
	if slices.ContainsFunc(parts, c.skips) {
		return nil
	}
	file.Name = cleaned
	return c.add(file, size, open)
}
