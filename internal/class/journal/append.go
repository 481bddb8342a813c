package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// An Appender adds lines of one type to a journal.
type Appender[Item any] struct{ file *os.File }

// Append opens a journal for more lines. The caller must be its only writer.
func Append[Item any](path string) (Appender[Item], error) {
	if err := endWithWholeLine(path); err != nil {
		return Appender[Item]{}, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return Appender[Item]{file}, err
}

// Add writes a line. Add no more after an error.
func (a Appender[Item]) Add(item Item) error { return json.NewEncoder(a.file).Encode(item) }

// Close puts the journal safely on disk.
func (a Appender[Item]) Close() error { return errors.Join(a.file.Sync(), a.file.Close()) }

// AddTo adds one line to a journal, and puts it safely on disk.
func AddTo[Item any](path string, item Item) error {
	appender, err := Append[Item](path)
	if err != nil {
		return err
	}
	return errors.Join(appender.Add(item), appender.Close())
}

// endWithWholeLine takes off a torn last line, and ends a whole one that lacks its line break.
func endWithWholeLine(path string) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	start, last, err := lastLine(file)
	switch {
	case err != nil:
		return err
	case bytes.IndexByte(last, 0) >= 0:
		return fmt.Errorf("%s was saved in UTF-16, so nothing can be added to it: save it as UTF-8", path)
	case isTorn(last):
		return file.Truncate(start)
	}
	end := start + int64(len(last))
	if _, err := file.WriteAt([]byte("\n"), end); err != nil {
		return err
	}
	return file.Truncate(end + 1)
}

// lastLine returns the last line that is not blank, without what follows it, and where it starts.
func lastLine(file *os.File) (start int64, line []byte, err error) {
	info, err := file.Stat()
	if err != nil {
		return 0, nil, err
	}
	for size := int64(64 << 10); ; size *= 2 {
		from := max(info.Size()-size, 0)
		tail := make([]byte, info.Size()-from)
		if _, err := file.ReadAt(tail, from); err != nil {
			return 0, nil, err
		}
		tail = bytes.TrimRight(tail, filler)
		if at := bytes.LastIndexByte(tail, '\n') + 1; at > 0 || from == 0 {
			return from + int64(at), tail[at:], nil
		}
	}
}
