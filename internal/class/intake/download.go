package intake

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/entry/source"
)

// The limits on a whole download. One submission has the lower limits of package source.
const (
	maxBytes = 1 << 30
	maxFiles = 200_000
)

var (
	errTooLarge   = fmt.Errorf("it holds more than %d GiB: download one assignment, or export only this week's mail", maxBytes>>30)
	errTooMany    = fmt.Errorf("it holds more than %d files: download one assignment, or export only this week's mail", maxFiles)
	errNoDownload = errors.New("it is not a folder, a zip, an mbox or a saved email: give the download, or the folder that holds the entries")
	// errDamaged is the download's fault, and so no student's.
	errDamaged = errors.New("it is damaged, or locked with a password: download it again")
)

// An item is a file or a folder of a download. Nothing is read until it is needed.
type item struct {
	name     string
	diskPath string // empty inside an archive or a message
	size     int64
	open     func() (io.ReadCloser, error) // nil for a folder
	list     func() ([]item, error)        // nil for a file
}

func (i item) isFolder() bool { return i.list != nil }

func (i item) named(name string) item {
	i.name = name
	return i
}

func (i item) extension() string { return strings.ToLower(path.Ext(i.name)) }

// read returns up to limit bytes of a file.
func (i item) read(limit int64) ([]byte, error) {
	file, err := i.open()
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	var data bytes.Buffer
	data.Grow(int(min(i.size, limit)) + bytes.MinRead)
	if _, err = data.ReadFrom(io.LimitReader(file, limit)); err != nil && i.diskPath == "" {
		err = fmt.Errorf("%w (%s: %v)", errDamaged, i.name, err) //nolint:errorlint // the cause must not pass for the student's
	}
	return data.Bytes(), err
}

// contents returns a folder's items without the clutter, or a file alone.
func (i item) contents() ([]item, error) {
	if !i.isFolder() {
		return []item{i}, nil
	}
	items, err := i.list()
	return slices.DeleteFunc(slices.Clone(items), func(i item) bool { return source.IsClutter(i.name) }), err
}

func memoryItem(name string, data []byte) item {
	return item{name: name, size: int64(len(data)), open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// diskItem follows links at the given number of levels below it. The instructor
// may have made those at the top of a download, but a student's must not lead out.
func diskItem(location string, info fs.FileInfo, linkLevels int) item {
	i := item{name: filepath.Base(location), diskPath: location}
	if !info.IsDir() {
		i.size, i.open = info.Size(), func() (io.ReadCloser, error) {
			if !info.Mode().IsRegular() {
				return nil, errors.New("it is neither a file nor a folder")
			}
			return os.Open(location)
		}
		return i
	}
	i.list = func() (items []item, err error) {
		children, err := os.ReadDir(location)
		for _, child := range children {
			if linkLevels <= 0 && !child.IsDir() && !child.Type().IsRegular() {
				continue
			}
			childPath := filepath.Join(location, child.Name())
			if info, err := os.Stat(childPath); err == nil {
				items = append(items, diskItem(childPath, info, linkLevels-1))
			} else {
				items = append(items, item{name: child.Name(), diskPath: childPath, open: func() (io.ReadCloser, error) { return nil, err }})
			}
		}
		return items, err
	}
	return i
}

// unpack returns an archive as a folder. A zip on disk is read only as it is needed, until it is closed.
func unpack(archive item) (folder item, closer io.Closer, err error) {
	var files []item
	if archive.extension() == ".zip" && archive.diskPath != "" {
		files, closer, err = listZip(archive)
	} else {
		var bundle source.Bundle
		if bundle, err = collect([]item{archive}); err == nil {
			for _, file := range bundle {
				files = append(files, memoryItem(file.Name, file.Data))
			}
		}
	}
	return folderOf(source.Stem(archive.name), files), closer, err
}

func listZip(archive item) (files []item, closer io.Closer, err error) {
	if archive.size > maxBytes {
		return nil, nil, errTooLarge
	}
	reader, err := zip.OpenReader(archive.diskPath)
	if _, fromSystem := errors.AsType[*fs.PathError](err); fromSystem {
		return nil, nil, err
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	if len(reader.File) > maxFiles {
		return nil, reader, errTooMany
	}
	for _, member := range reader.File {
		// Cleaning the name from a root keeps ".." from leading out.
		name := path.Clean("/" + source.ZipName(member))[1:]
		if info := member.FileInfo(); info.Mode().IsRegular() && name != "" {
			// A size past the limit is never read, so its true value is of no use, and could overflow a sum.
			files = append(files, item{name: name, size: int64(min(member.UncompressedSize64, maxBytes)), open: func() (io.ReadCloser, error) {
				file, err := member.Open()
				if err != nil {
					err = fmt.Errorf("%w (%s: %w)", errDamaged, name, err)
				}
				return file, err
			}})
		}
	}
	return files, reader, nil
}

// folderOf returns the folder that holds files which are named by their paths.
func folderOf(name string, files []item) item {
	return item{name: name, list: func() (items []item, _ error) {
		inside := map[string][]item{}
		for _, file := range files {
			if folder, rest, ok := strings.Cut(file.name, "/"); ok {
				inside[folder] = append(inside[folder], file.named(rest))
			} else {
				items = append(items, file)
			}
		}
		for folder := range inside {
			items = append(items, folderOf(folder, inside[folder]))
		}
		slices.SortStableFunc(items, func(a, b item) int { return strings.Compare(a.name, b.name) })
		return items, nil
	}}
}
