package source

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"battleship/internal/textfile"
)

// The limits on one submission.
const (
	// MaxBytes and MaxFiles bound the program, unpacked.
	MaxBytes = 128 << 20
	MaxFiles = 10_000
	// MaxSourceBytes bounds the student's own source code, which takes many times its size to scan and to compile.
	MaxSourceBytes = 16 << 20
	// MaxPackedBytes bounds an archive that has to be held in memory, with its videos and installed libraries.
	MaxPackedBytes = 512 << 20
	// maxListed bounds the files and folders that are looked at, whether they are kept or not.
	maxListed = 5 * MaxFiles
)

var (
	errTooLarge = fmt.Errorf("it holds more than %d MiB: hand in only the source code", MaxBytes>>20)
	// ErrTooMany is the error for a folder or an archive that has too many files.
	ErrTooMany = fmt.Errorf("it holds more than %d files: hand in only the source code", MaxFiles)
)

// Load reads a submission, without its wrapper folders and its clutter. It is the
// one way in which files become a Bundle. Its errors are for the student, and
// call the submission "it".
//
// Archives among the files are unpacked, unless a main program lies outside them
// or keepsArchives says so of the other files. If the submission is past a limit,
// what is no part of the program is left out, and leftOut names it.
func Load(items []Item, keepsArchives func(others Bundle) bool) (files Bundle, leftOut []string, err error) {
	items, err = List(items)
	if err == nil {
		items, err = withCleanNames(items)
	}
	const maxDepth = 4
	for depth := 0; err == nil && depth < maxDepth && slices.ContainsFunc(items, isArchive); depth++ {
		var others Bundle
		others, _, err = read(slices.DeleteFunc(slices.Clone(items), isArchive))
		if err != nil || keepsArchives(others) || slices.ContainsFunc(others.Authored(), isMainSource) {
			break
		}
		items, err = unpackAll(items)
	}
	if err != nil {
		return nil, nil, err
	}
	return read(items)
}

func isArchive(i Item) bool { return IsArchive(i.Name) }

func isMainSource(f File) bool { return isSource(f.Name) && f.HasMain() }

// withCleanNames returns the files that are no clutter, under names that are the same on every system.
func withCleanNames(files []Item) (kept []Item, err error) {
	for _, file := range files {
		file.Name, err = cleanName(file.Name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(strings.Split(file.Name, "/"), isJunk) {
			kept = append(kept, file)
		}
	}
	// A backup stays where it may be the only trace of the program.
	if slices.ContainsFunc(kept, func(i Item) bool { return !IsBackup(i.Name) && !IsDocument(i.Name) }) {
		kept = slices.DeleteFunc(kept, func(i Item) bool { return slices.ContainsFunc(strings.Split(i.Name, "/"), IsBackup) })
	}
	return kept, nil
}

// cleanName returns a path in UTF-8 with forward slashes, or says why no file can have it.
func cleanName(name string) (string, error) {
	cleaned := path.Clean(strings.ReplaceAll(textOf(name), `\`, "/"))
	parts := strings.Split(cleaned, "/")
	if parts[0] == "" || parts[0] == ".." || strings.HasSuffix(parts[0], ":") {
		return "", fmt.Errorf("it holds %q, which lies outside its own folder: pack it again from inside that folder", name)
	}
	const (
		deepest = 40
		longest = 255
	)
	isTooLong := func(part string) bool { return len(part) > longest }
	if len(parts) > deepest || slices.ContainsFunc(parts, isTooLong) || strings.Contains(name, "\x00") {
		return "", fmt.Errorf("it holds a file whose name, %.60q, cannot be used: rename it", name)
	}
	return cleaned, nil
}

func textOf(name string) string { return norm.NFC.String(textfile.Decode([]byte(name))) }

// unpackAll puts each archive's files where the archive lies or, if a name is taken, in a folder named after it.
func unpackAll(items []Item) (files []Item, err error) {
	taken := map[string]bool{}
	for _, item := range items {
		taken[item.Name] = true
	}
	var inMemory int64
	for _, item := range items {
		if !isArchive(item) {
			files = append(files, item)
			continue
		}
		inside, err := unpackOwn(item)
		if err == nil {
			inside, err = withCleanNames(inside)
		}
		if err != nil {
			return nil, err
		}
		inside = unwrapped(inside)
		folder := path.Dir(item.Name)
		if slices.ContainsFunc(inside, func(i Item) bool { return taken[path.Join(folder, i.Name)] }) {
			folder = Stem(item.Name)
		}
		for _, file := range inside {
			file.Name = path.Join(folder, file.Name)
			taken[file.Name] = true
			files = append(files, file)
		}
		inMemory += sizeInMemory(item, inside)
		if inMemory > MaxPackedBytes {
			return nil, errTooLarge
		}
		if len(files) > maxListed {
			return nil, ErrTooMany
		}
	}
	return files, nil
}

// sizeInMemory returns about how much memory an open archive takes.
func sizeInMemory(archive Item, files []Item) int64 {
	switch {
	case archiveExtension(archive.Name) != ".zip":
		return TotalSize(slices.DeleteFunc(slices.Clone(files), func(i Item) bool { return i.Size > MaxBytes }))
	case archive.DiskPath() == "":
		return archive.Size
	}
	return 0
}

// unwrapped takes off the folders that hold every file.
func unwrapped(files []Item) []Item {
	files = slices.Clone(files)
	for len(files) > 0 {
		wrapper, _, _ := strings.Cut(files[0].Name, "/")
		if slices.ContainsFunc(files, func(i Item) bool { return !strings.HasPrefix(i.Name, wrapper+"/") }) {
			break
		}
		for n := range files {
			files[n].Name = files[n].Name[len(wrapper)+1:]
		}
	}
	return files
}

// read returns the contents of the files that are within the limits.
func read(items []Item) (files Bundle, leftOut []string, err error) {
	items, leftOut, err = withinLimits(items)
	if err != nil {
		return nil, nil, err
	}
	for _, item := range unwrapped(items) {
		// Reading past the end makes a zip test its checksum.
		data, err := item.Read(item.Size + 1)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, File{Name: item.Name, Data: data})
	}
	files.sort()
	return files, leftOut, nil
}

// withinLimits leaves out installed libraries, and then documents and archives,
// but only as far as the limits need: a fingerprint covers every file that is kept.
func withinLimits(files []Item) (kept []Item, leftOut []string, err error) {
	kept = slices.Clone(files)
	if checkLimits(kept) != nil {
		kept = slices.DeleteFunc(kept, Item.IsInstalled)
	}
	if checkLimits(kept) != nil {
		kept = slices.DeleteFunc(kept, func(i Item) bool { return IsDocument(i.Name) || isArchive(i) })
		for _, file := range files {
			if !file.IsInstalled() && (IsDocument(file.Name) || isArchive(file)) {
				leftOut = append(leftOut, file.Name)
			}
		}
	}
	return kept, leftOut, checkLimits(kept)
}

func checkLimits(files []Item) error {
	if len(files) > MaxFiles {
		return ErrTooMany
	}
	bySize := func(a, b Item) int { return cmp.Compare(a.Size, b.Size) }
	if TotalSize(files) > MaxBytes {
		return fmt.Errorf("%w (the largest file is %s)", errTooLarge, slices.MaxFunc(files, bySize).Name)
	}
	if TotalSize(files) <= MaxSourceBytes {
		return nil
	}
	code := slices.DeleteFunc(slices.Clone(files), func(i Item) bool { return i.IsInstalled() || !IsCode(i.Name) })
	// A Go module's vendor folder is large, and is needed to build it, so there each file counts alone.
	code = slices.DeleteFunc(code, func(i Item) bool {
		return i.Size <= MaxSourceBytes && slices.Contains(strings.Split(path.Dir(i.Name), "/"), "vendor")
	})
	if TotalSize(code) > MaxSourceBytes {
		return fmt.Errorf("it holds more than %d MiB of source code, most of all in %s: keep large tables in data files",
			MaxSourceBytes>>20, slices.MaxFunc(code, bySize).Name)
	}
	return nil
}

// TotalSize adds up the sizes of files.
func TotalSize(files []Item) (size int64) {
	for _, file := range files {
		size += file.Size
	}
	return size
}

// IsInstalled reports whether a listed file is in a folder that a package manager or a build tool made.
func (i Item) IsInstalled() bool {
	return slices.ContainsFunc(strings.Split(path.Dir(i.Name), "/"), IsInstalled)
}
