package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mholt/archives"
	"golang.org/x/text/encoding/charmap"
)

// archiveExtension returns the extension of an archive that can be unpacked, or "".
func archiveExtension(name string) string {
	for _, extension := range []string{".zip", ".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2"} {
		if strings.HasSuffix(strings.ToLower(name), extension) {
			return extension
		}
	}
	return ""
}

// IsArchive reports whether a file of this name can be unpacked.
func IsArchive(name string) bool { return archiveExtension(name) != "" }

// Stem returns a file's name less its extension, which for an archive may be double.
func Stem(name string) string {
	if extension := archiveExtension(name); extension != "" {
		return name[:len(name)-len(extension)]
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// Unpack returns an archive as a folder. Past maxMembers, the error is ErrTooMany.
func Unpack(archive Item, maxMembers int) (Item, error) {
	reader, err := openArchive(archive, maxMembers)
	if err != nil {
		return Item{}, err
	}
	return folderOf(reader, Stem(archive.Name)), nil
}

// unpackOwn lists the files in an archive that is a part of a submission.
func unpackOwn(archive Item) ([]Item, error) {
	name := path.Base(archive.Name)
	reader, err := openArchive(archive, maxListed)
	if failure, ok := errors.AsType[formatError](err); ok {
		return nil, fmt.Errorf("%s is damaged or locked, or is not the archive that its name says (%w): pack it again", name, failure.cause)
	}
	if err != nil {
		return nil, err
	}
	for _, member := range reader.File {
		const encrypted = 1
		if member.Flags&encrypted != 0 {
			return nil, fmt.Errorf("%s is locked with a password: pack it again without one", name)
		}
		if _, err := cleanName(member.Name); err != nil && member.Mode().IsRegular() {
			return nil, err
		}
	}
	folder := folderOf(reader, "")
	folder.archive = name
	return List([]Item{folder})
}

// A formatError says that a file was read, and is no whole archive.
type formatError struct{ cause error }

func (e formatError) Error() string { return fmt.Sprintf("%v (%v)", ErrDamaged, e.cause) }

func (e formatError) Is(target error) bool { return target == ErrDamaged }

// openArchive returns a zip, or any other archive packed again as a zip, since a zip is an fs.FS.
func openArchive(archive Item, maxMembers int) (*zip.Reader, error) {
	content, err := randomAccess(archive)
	if err != nil {
		return nil, err
	}
	if archiveExtension(archive.Name) != ".zip" {
		content, err = asZip(content, maxMembers)
	}
	var reader *zip.Reader
	if err == nil {
		reader, err = zip.NewReader(content, content.Size())
	}
	_, fromSystem := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, errTooLarge):
		return nil, errTooLarge
	case errors.Is(err, ErrTooMany):
		return nil, ErrTooMany
	case fromSystem:
		return nil, err
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, formatError{err}
	case len(reader.File) > maxMembers:
		return nil, ErrTooMany
	}
	return reader, nil
}

func randomAccess(file Item) (*io.SectionReader, error) {
	if location := file.DiskPath(); location != "" && file.Mode.IsRegular() {
		return io.NewSectionReader(closedFile(location), 0, file.Size), nil
	}
	if file.Size > MaxPackedBytes {
		return nil, errTooLarge
	}
	data, err := file.Read(MaxPackedBytes)
	return sectionOf(data), err
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// A closedFile is the path of a file that is open only during each read, so that no Item has to be closed.
type closedFile string

func (f closedFile) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(string(f))
	if err != nil {
		return 0, err
	}
	defer file.Close() //nolint:errcheck // only read
	return file.ReadAt(p, offset)
}

// folderOf returns a zip's plain files as a folder. Of two members with one name it keeps the later.
func folderOf(archive *zip.Reader, name string) Item {
	files := map[string]*zip.File{}
	for _, member := range archive.File {
		// Windows writes names in code page 437, and macOS writes UTF-8 without saying so.
		member.NonUTF8 = !utf8.ValidString(member.Name)
		if member.NonUTF8 {
			member.Name, _ = charmap.CodePage437.NewDecoder().String(member.Name) // every byte is a character
		}
		member.Name = strings.ReplaceAll(member.Name, `\`, "/")
		isFile := member.Mode().IsRegular()
		// Cleaning the name from a root keeps ".." from leading out.
		member.Name = path.Clean("/" + member.Name)[1:]
		// A size past every limit is never read, and its true value could overflow a sum.
		member.UncompressedSize64 = min(member.UncompressedSize64, 1<<40)
		if isFile && member.Name != "" {
			files[member.Name] = member
		}
	}
	archive.File = slices.DeleteFunc(archive.File, func(member *zip.File) bool { return files[member.Name] != member })
	return Item{Name: name, Mode: fs.ModeDir, fsys: archive, path: "."}
}

// asZip packs an archive's plain files again in memory. A file that is too large ever to be read keeps only its name and size.
func asZip(content *io.SectionReader, maxMembers int) (_ *io.SectionReader, err error) {
	// One student's damaged archive must not end the run for the class.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	// Browsers unzip a download and leave its name, so the contents decide.
	format, stream, err := archives.Identify(context.Background(), "", content)
	extractor, isArchive := format.(archives.Extractor)
	if !isArchive {
		return nil, cmp.Or(err, archives.NoMatch)
	}
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	room := int64(MaxPackedBytes)
	err = extractor.Extract(context.Background(), stream, func(_ context.Context, member archives.FileInfo) error {
		maxMembers--
		switch {
		case maxMembers < 0:
			return ErrTooMany
		case member.Size() < 0 || member.Size() > room:
			return errTooLarge
		}
		room -= member.Size()
		return copyMember(writer, member)
	})
	err = cmp.Or(err, writer.Close())
	return sectionOf(packed.Bytes()), err
}

func copyMember(writer *zip.Writer, member archives.FileInfo) error {
	if !member.Mode().IsRegular() || member.LinkTarget != "" {
		return nil
	}
	header := &zip.FileHeader{Name: textOf(member.NameInArchive), UncompressedSize64: uint64(member.Size())}
	if member.Size() > MaxBytes {
		_, err := writer.CreateRaw(header)
		return err
	}
	content, err := member.Open()
	if err != nil {
		return err
	}
	defer content.Close() //nolint:errcheck // only read
	file, err := writer.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(file, io.LimitReader(content, member.Size()+1))
	}
	return err
}
