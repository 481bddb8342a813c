// Package journal keeps files of JSON lines that are only ever added to.
//
// A line is handed to the operating system in one write, so a kill or a full disk can
// tear only the last line. Such a line was never stored: readers skip it, and the next
// writer takes it off.
package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"battleship/internal/atomicfile"
	"battleship/internal/textfile"
)

// A Stamp is the start of a journal's first line.
type Stamp struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A Line is one line of a journal that is not blank.
type Line struct {
	Number int
	Text   []byte
}

// Head returns a journal's stamp and its whole first line. The stamp is zero if the file has none.
func Head(path string) (Stamp, []byte, error) {
	for line, err := range lines(path) {
		var stamp Stamp
		_ = json.Unmarshal(line.Text, &stamp) // the caller names the format that it expected
		return stamp, line.Text, err
	}
	return Stamp{}, nil, nil
}

// Read yields the lines after the first, which must have the format of newest and no later version.
// It stops after an error.
func Read(path string, newest Stamp) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		stamp, _, err := Head(path)
		switch {
		case err != nil:
		case stamp.Format != newest.Format || stamp.Version < 1:
			err = fmt.Errorf("%s is damaged, or is another kind of file: its first line does not say %q", path, newest.Format)
		case stamp.Version > newest.Version:
			err = fmt.Errorf("%s is of version %d, and this battleship reads only up to %d: use a newer one", path, stamp.Version, newest.Version)
		}
		if err != nil {
			yield(Line{}, err)
			return
		}
		isHead := true
		for line, err := range lines(path) {
			if !isHead && !yield(line, err) {
				return
			}
			isHead = false
		}
	}
}

func lines(path string) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(Line{}, err)
			return
		}
		defer file.Close() //nolint:errcheck // only read
		reader := bufio.NewReader(textfile.NewReader(file))
		// A line is held back until it is known not to be the last.
		var held Line
		for number := 1; err == nil; number++ {
			var text []byte
			text, err = reader.ReadBytes('\n')
			text = bytes.Trim(text, filler)
			if len(text) == 0 {
				continue
			}
			if held.Number > 0 && !yield(held, nil) {
				return
			}
			held = Line{number, text}
		}
		switch {
		case !errors.Is(err, io.EOF):
			yield(Line{}, fmt.Errorf("cannot read %s: %w", path, err))
		case held.Number > 0 && !isTorn(held.Text):
			yield(held, nil)
		}
	}
}

// filler is white space, and the zeros that a power cut leaves.
const filler = " \t\r\n\x00"

func isTorn(line []byte) bool {
	err := json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF)
}

// Create makes a journal with its first lines, whole or not at all.
func Create[Item any](path string, stamp Stamp, items iter.Seq2[Item, error]) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		if err := encoder.Encode(stamp); err != nil {
			return err
		}
		for item, err := range items {
			if err == nil {
				err = encoder.Encode(item)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Items yields the items for Create.
func Items[Item any](items ...Item) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}
