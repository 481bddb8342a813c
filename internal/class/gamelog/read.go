package gamelog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"battleship/internal/class/grade"
	"battleship/internal/textfile"
)

// maxLine leaves room for a header that lists thousands of students, each with notes.
const maxLine = 32 << 20

// ErrNoLog marks a folder in which no tournament has begun.
var ErrNoLog = errors.New("no game log")

// A Reader streams one log.
type Reader struct {
	Header Header

	file  *os.File
	text  io.LimitedReader // allows each line maxLine bytes
	lines *bufio.Reader
	line  int
	err   error // why reading stopped before the end of the file
}

// Open reads the header of a log, named by its file or by its results folder.
func Open(path string) (*Reader, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is %w at %s: name a folder that battleship tournament wrote", ErrNoLog, path)
	}
	if err != nil {
		return nil, err
	}
	// A log that went through an editor or PowerShell may have a byte-order mark.
	r := &Reader{file: file, text: io.LimitedReader{R: textfile.NewReader(file)}}
	r.lines = bufio.NewReader(&r.text)
	if err := r.readHeader(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return r, nil
}

// ReadHeader returns the header of a log, named as for Open.
func ReadHeader(path string) (Header, error) {
	log, err := Open(path)
	if err != nil {
		return Header{}, err
	}
	log.Close()
	return log.Header, nil
}

func (r *Reader) readHeader() error {
	name := r.file.Name()
	line, ok := r.next()
	if !ok && r.err == nil {
		return fmt.Errorf("there is %w in %s: the file is empty", ErrNoLog, name)
	}
	// The stamp is read alone first: a newer version may change every other field.
	var stamp struct {
		Format  string
		Version int
	}
	if json.Unmarshal(line, &stamp) != nil || stamp.Format != format || stamp.Version < 1 {
		return fmt.Errorf("%s is not a game log: its first line is not the header that battleship tournament writes", name)
	}
	if stamp.Version > version {
		return fmt.Errorf("%s is a game log of version %d, and this battleship reads only up to %d: use a newer one", name, stamp.Version, version)
	}
	err := json.Unmarshal(line, &r.Header)
	if err == nil {
		err = r.Header.Validate()
	}
	if err != nil {
		return fmt.Errorf("%s has a damaged header: %w", name, err)
	}
	if r.Header.Rules > grade.CurrentRules {
		return fmt.Errorf("%s is graded by rules that are newer than this battleship's: use a newer one", name)
	}
	return nil
}

// next returns the next line that is not blank.
func (r *Reader) next() ([]byte, bool) {
	for {
		r.text.N = maxLine
		line, err := r.lines.ReadBytes('\n')
		switch {
		case r.text.N == 0:
			r.err = errors.New("it is too long")
			return nil, false
		case err != nil && !errors.Is(err, io.EOF):
			r.err = err
			return nil, false
		case len(line) == 0:
			return nil, false
		}
		r.line++
		if line := bytes.TrimSpace(line); len(line) > 0 {
			return line, true
		}
	}
}

// Games yields the games in the order in which they ended, and stops after an
// error. A last line that was cut short is no game and no error.
func (r *Reader) Games() iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		schedule := r.Header.Schedule()
		for text, ok := r.next(); ok; text, ok = r.next() {
			var (
				line Line
				game Game
			)
			at := r.line
			err := json.Unmarshal(text, &line)
			if err != nil && isTorn(text) {
				if _, more := r.next(); !more {
					break
				}
			}
			if err == nil {
				game, err = line.game(schedule)
			}
			if err != nil {
				yield(Game{}, r.damaged(at, err))
				return
			}
			if !yield(game, nil) {
				return
			}
		}
		if r.err != nil {
			yield(Game{}, r.damaged(r.line+1, r.err))
		}
	}
}

// isTorn reports whether a line stops short, or runs into the zeros that a power cut leaves.
func isTorn(line []byte) bool {
	err := json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF) || bytes.IndexByte(line, 0) >= 0
}

func (r *Reader) damaged(line int, cause error) error {
	return fmt.Errorf("line %d of %s is damaged (%w): delete it and resume the tournament, which plays that game again", line, r.file.Name(), cause)
}

// Close closes the file. A reader has nothing to lose, so it cannot fail.
func (r *Reader) Close() { _ = r.file.Close() }
