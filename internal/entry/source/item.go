package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
)

// ErrDamaged is wrapped by the error for an archive, or a file in one, that cannot be read.
var ErrDamaged = errors.New("it is damaged, or locked with a password")

// An Item is a file or a folder on disk, in an archive or in memory. Nothing is
// read until it is needed, and an Item holds nothing that must be closed.
type Item struct {
	// Name is the item's path in a submission. It may differ from its name in the file system.
	Name string
	Size int64
	Mode fs.FileMode

	fsys fs.FS
	path string // in fsys
	// archive names the submission's own archive that Load took the item from.
	archive string
}

// At returns the file or folder at a path, following links. After an error the
// item still has its name, and reading it gives the error again.
func At(location string) (Item, error) {
	item := Item{Name: filepath.Base(location), fsys: disk(location), path: "."}
	info, err := os.Stat(location)
	if err != nil {
		return item, err
	}
	item.Size = info.Size()
	item.Mode = info.Mode()
	return item, nil
}

// InMemory returns a file that holds the data.
func InMemory(name string, data []byte) Item {
	return Item{Name: name, Size: int64(len(data)), fsys: fstest.MapFS{"file": {Data: data}}, path: "file"}
}

// disk is os.DirFS, but it also opens names that are not UTF-8, which unzipping a zip from Windows can leave.
type disk string

func (d disk) Open(name string) (fs.File, error) { return os.Open(filepath.Join(string(d), name)) }

// DiskPath returns where the item is on disk, or "" if it is in an archive or in memory.
func (i Item) DiskPath() string {
	if root, onDisk := i.fsys.(disk); onDisk {
		return filepath.Join(string(root), i.path)
	}
	return ""
}

// IsDir reports whether the item is a folder.
func (i Item) IsDir() bool { return i.Mode.IsDir() }

// Named returns the item under another name.
func (i Item) Named(name string) Item {
	i.Name = name
	return i
}

// Contents returns what a folder holds, in order of name. It follows no links.
func (i Item) Contents() ([]Item, error) {
	entries, err := fs.ReadDir(i.fsys, i.path)
	if err != nil {
		return nil, i.readError(err)
	}
	items := make([]Item, len(entries))
	for n, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return nil, i.readError(err)
		}
		items[n] = Item{
			Name: entry.Name(), Size: info.Size(), Mode: info.Mode(),
			fsys: i.fsys, path: path.Join(i.path, entry.Name()), archive: i.archive,
		}
	}
	return items, nil
}

// Read returns a file's contents, up to a limit.
func (i Item) Read(limit int64) ([]byte, error) {
	if !i.Mode.IsRegular() {
		return nil, errors.New("it is neither a file nor a folder")
	}
	file, err := i.fsys.Open(i.path)
	if err != nil {
		return nil, i.readError(err)
	}
	defer file.Close() //nolint:errcheck // only read
	var data bytes.Buffer
	data.Grow(int(min(i.Size, limit)) + bytes.MinRead)
	if _, err := data.ReadFrom(io.LimitReader(file, limit)); err != nil {
		return nil, i.readError(err)
	}
	return data.Bytes(), nil
}

// readError tells the causes apart. An error of this machine is wrapped. So is
// ErrDamaged for an archive that the caller unpacked, such as a whole download.
// A submission's own archive is the student's to pack again, and wraps neither.
//
//nolint:errorlint // for that reason
func (i Item) readError(err error) error {
	switch _, inArchive := i.fsys.(*zip.Reader); {
	case errors.Is(err, zip.ErrAlgorithm):
		return fmt.Errorf("%s is packed by a method that battleship cannot read, such as Windows' Deflate64: unzip it with another program",
			cmp.Or(i.archive, "it"))
	case i.archive != "":
		return fmt.Errorf("%s is damaged, and %s in it cannot be read (%v): pack it again", i.archive, i.path, err)
	case inArchive:
		return fmt.Errorf("%w (%s: %v)", ErrDamaged, i.path, err)
	}
	return fmt.Errorf("it cannot be read: %w", err)
}

// List returns the files among the items and in their folders, named by their
// paths. It leaves out the folders' links and their clutter, apart from backups,
// and installed libraries if there are too many files with them.
func List(items []Item) ([]Item, error) {
	files, err := list(items, isJunk)
	if errors.Is(err, ErrTooMany) {
		return list(items, func(name string) bool { return isJunk(name) || IsInstalled(name) })
	}
	return files, err
}

func isJunk(name string) bool { return IsClutter(name) && !IsBackup(name) }

func list(items []Item, skips func(name string) bool) (files []Item, err error) {
	queue := slices.Clone(items)
	// Folders and clutter count too, so that endless ones are refused.
	for seen := len(items); len(queue) > 0; queue = queue[1:] {
		if seen > maxListed || len(files) > MaxFiles {
			return nil, ErrTooMany
		}
		item := queue[0]
		if !item.IsDir() {
			files = append(files, item)
			continue
		}
		inside, err := item.Contents()
		if err != nil {
			return nil, err
		}
		seen += len(inside)
		for _, child := range inside {
			if !skips(child.Name) && (child.IsDir() || child.Mode.IsRegular()) {
				queue = append(queue, child.Named(path.Join(item.Name, child.Name)))
			}
		}
	}
	slices.SortStableFunc(files, func(a, b Item) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// Copy writes listed files to a folder as they are, with their archives still
// packed. A file whose name cannot be used there gets a numbered one.
func Copy(dir string, files []Item) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // a folder has nothing to flush
	for n, item := range files {
		data, err := item.Read(MaxPackedBytes)
		if err != nil {
			return err
		}
		name, err := cleanName(item.Name)
		if _, absent := root.Lstat(name); err != nil || !errors.Is(absent, fs.ErrNotExist) {
			name = fmt.Sprintf("file-%d%.10s", n+1, path.Ext(name))
		}
		if err := (File{Name: name, Data: data}).write(root); err != nil {
			return err
		}
	}
	return nil
}
