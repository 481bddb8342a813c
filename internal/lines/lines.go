// Package lines reads lines of ASCII from a stream that may hold anything, in
// bounded memory and without waiting for a byte beyond the end of a line.
package lines

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// limit is the most bytes in a line, a run of spaces counting as one.
const limit = 16 << 10

// ErrTooLong reports a line past the limit. The Reader can go on after it.
var ErrTooLong = fmt.Errorf("the line is longer than %d bytes", limit)

// A Reader reads lines that end in LF, CRLF, CR or the end of the input.
//
// It reads UTF-16 by dropping zero bytes and byte-order marks wherever they
// come. A true decoder would have to commit to an encoding, and junk that
// looked like a mark would then hide every line after it.
type Reader struct {
	in      *bufio.Reader
	line    []byte
	afterCR bool
	ended   bool
}

// NewReader returns a Reader of in.
func NewReader(in io.Reader) *Reader { return &Reader{in: bufio.NewReader(in)} }

// Next returns the next line without the spaces around it, or io.EOF.
func (r *Reader) Next() (string, error) {
	r.line = r.line[:0]
	for !r.ended {
		b, err := r.in.ReadByte()
		r.ended = errors.Is(err, io.EOF)
		if err != nil && !r.ended {
			return "", err
		}
		if b == 0 {
			continue
		}
		afterCR := r.afterCR
		r.afterCR = b == '\r'
		switch {
		case b == '\n' && afterCR:
		case b == '\n' || b == '\r':
			return r.text()
		case b == ' ' || b == '\t':
			if len(r.line) > 0 && r.line[len(r.line)-1] != ' ' {
				r.keep(' ')
			}
		default:
			r.keep(b)
		}
	}
	if text, err := r.text(); text != "" || err != nil {
		return text, err
	}
	return "", io.EOF
}

func (r *Reader) keep(b byte) {
	if len(r.line) <= limit {
		r.line = append(r.line, b)
	}
}

func (r *Reader) text() (string, error) {
	if len(r.line) > limit {
		return "", ErrTooLong
	}
	text := string(r.line)
	for _, mark := range [...]string{"\xff\xfe", "\xfe\xff", "\ufeff"} {
		text = strings.ReplaceAll(text, mark, "")
	}
	return strings.TrimSpace(text), nil
}
