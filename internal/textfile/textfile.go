// Package textfile reads text as people save it: UTF-8 or UTF-16, with or
// without a byte-order mark, or Windows-1252, with any line ending.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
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
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > limit {
		return "", fmt.Errorf("%s is %w: the limit is %d bytes; is it the right file?", path, ErrTooLarge, limit)
	}
	return Decode(data), nil
}

// Decode returns the data as UTF-8, with no byte-order mark and "\n" for every
// line ending.
func Decode(data []byte) string {
	if decoded, err := encodingOf(data).NewDecoder().Bytes(data); err == nil {
		data = decoded
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimLeft(string(data), "\ufeff"))
}

func encodingOf(data []byte) encoding.Encoding {
	// Without a mark, UTF-16 shows by the zero halves of its ASCII characters.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zeros[1] > len(data)/4 && zeros[1] > zeros[0]:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[0] > len(data)/4:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\ufeff")), utf8.Valid(data):
		return unicode.UTF8
	default:
		return charmap.Windows1252
	}
}
