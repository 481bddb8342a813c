package returns

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/atomicfile"
)

// writeZip packs each page to which pathOf gives a path. With no such page it removes the zip.
func writeZip(file string, deliveries []delivery, pathOf func(delivery) string) error {
	atomicfile.RemoveDrafts(file)
	packed := slices.DeleteFunc(slices.Clone(deliveries), func(d delivery) bool { return pathOf(d) == "" })
	if len(packed) == 0 {
		if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(file, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, d := range packed {
			if err := addFile(archive, pathOf(d), d.Path); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}

func addFile(archive *zip.Writer, name, path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// With a fixed date, the same pages make the same zip.
	date := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: date})
	if err != nil {
		return err
	}
	_, err = w.Write(content)
	return err
}
