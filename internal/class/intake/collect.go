package intake

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"battleship/internal/entry/source"
)

// flatten returns the files in the items, named by their paths, if they are within
// the limits on a submission. Installed libraries are left out only to get within them.
func flatten(items []item) ([]item, int64, error) {
	var l fileList
	err := l.add(items, "")
	if err != nil && l.sawInstalled {
		l = fileList{skipInstalled: true}
		err = l.add(items, "")
	}
	if err != nil {
		return nil, 0, err
	}
	return l.files, l.size, nil
}

type fileList struct {
	files   []item
	size    int64
	folders int

	sawInstalled, skipInstalled bool
}

func (l *fileList) add(items []item, folder string) error {
	for _, i := range items {
		if !i.isFolder() {
			l.files, l.size = append(l.files, i.named(folder+i.name)), l.size+i.size
		} else if err := l.addFolder(i, folder); err != nil {
			return err
		}
		if err := source.CheckSize(max(len(l.files), l.folders), l.size); err != nil {
			return err
		}
	}
	return nil
}

func (l *fileList) addFolder(i item, parent string) error {
	if source.IsInstalled(i.name) {
		if l.sawInstalled = true; l.skipInstalled {
			return nil
		}
	}
	l.folders++
	inside, err := i.contents()
	if err != nil {
		return fmt.Errorf("it cannot be read: %w", err)
	}
	return l.add(inside, parent+i.name+"/")
}

// collect reads the items. A lone archive is unpacked.
func collect(items []item) (source.Bundle, error) {
	items, _, err := flatten(items)
	if err != nil {
		return nil, err
	}
	files := make([]source.File, len(items))
	for n, i := range items {
		files[n].Name = i.name
		if files[n].Data, err = i.read(source.MaxBytes + 1); err != nil {
			return nil, fmt.Errorf("it cannot be read: %w", err)
		}
	}
	return source.Collect(files...)
}

// openArchives unpacks the archives in a submission that has no main program outside them.
func openArchives(files source.Bundle) (source.Bundle, error) {
	if settings, _ := files.Find(entrySettingsFile); bytes.Contains(settings.Data, []byte("run")) {
		return files, nil // its own commands may want the archive
	}
	const maxDepth = 3
	for range maxDepth {
		if !slices.ContainsFunc(files, func(f source.File) bool { return source.IsArchive(f.Name) }) ||
			slices.ContainsFunc(files.Authored(), func(f source.File) bool { return isSource(f.Name) && f.HasMain() }) {
			break
		}
		var (
			opened []source.File
			size   int64
			err    error
		)
		taken := map[string]bool{}
		for _, file := range files {
			taken[file.Name] = true
		}
		for _, file := range files {
			inside := source.Bundle{file}
			if source.IsArchive(file.Name) {
				if inside, err = unpackBeside(file, taken); err != nil {
					return nil, fmt.Errorf("%s: %w", file.Name, err)
				}
			}
			for _, f := range inside {
				opened, size = append(opened, f), size+int64(len(f.Data))
			}
			if err := source.CheckSize(len(opened), size); err != nil {
				return nil, err
			}
		}
		if files, err = source.Collect(opened...); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// unpackBeside puts an archive's files where it lies or, if a name is taken, in a folder named after it.
func unpackBeside(archive source.File, taken map[string]bool) (source.Bundle, error) {
	inside, err := source.Collect(archive)
	folder := path.Dir(archive.Name)
	if slices.ContainsFunc(inside, func(f source.File) bool { return taken[path.Join(folder, f.Name)] }) {
		folder = source.Stem(archive.Name)
	}
	for n := range inside {
		inside[n].Name = path.Join(folder, inside[n].Name)
		taken[inside[n].Name] = true
	}
	return inside, err
}
