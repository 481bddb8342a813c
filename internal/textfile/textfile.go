// Package textfile reads text as people save it: UTF-8, UTF-16 with a
// byte-order mark, or Windows-1252, with any line ending.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLarge is wrapped by the error for a file past its limit.
var ErrTooLarge = errors.New("too large")

// Read returns a file's text as Decode does, if it has at most limit bytes.
// Its errors name the file.
func Read(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	var data strings.Builder
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), limit)))
	}
	size, err := io.Copy(&data, io.LimitReader(file, limit+1))
	if err != nil {
		return "", err
	}
	if size > limit {
		return "", fmt.Errorf("%s is %w: the limit is %d bytes; is it the right file?", path, ErrTooLarge, limit)
	}
	return decode(data.String()), nil
}

// Decode returns the data as UTF-8, with no byte-order mark and "\n" for every
// line ending.
func Decode(data []byte) string { return decode(string(data)) }

// NewReader decodes a stream that is too long for Read. Without a byte-order
// mark it must be UTF-8, and its line endings are kept.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// decode copies nothing if the text is clean: the entry reads megabytes of dossier before its first move.
func decode(text string) string {
	if !utf8.ValidString(text) {
		text, _, _ = transform.String(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), text) // decoders replace what they cannot read
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return strings.TrimLeft(text, "\ufeff")
}
