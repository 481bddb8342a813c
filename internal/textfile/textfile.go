// Package textfile reads text as people save it: UTF-8 or UTF-16, with or
// without a byte-order mark, or Windows-1252, with any line ending.
package textfile

import (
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

// decode copies nothing if the text is clean: the entry reads megabytes of dossier before its first move.
func decode(text string) string {
	if from := encodingOf(text); from != unicode.UTF8 || !utf8.ValidString(text) {
		if decoded, err := from.NewDecoder().String(text); err == nil {
			text = decoded
		}
	}
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return strings.TrimLeft(text, "\ufeff")
}

func encodingOf(data string) encoding.Encoding {
	// Without a mark, UTF-16 shows by the zero halves of its ASCII characters.
	// A run of zeros, as a crash leaves in a file, falls on both halves alike.
	var zeros [2]int
	for i := strings.IndexByte(data, 0); 0 <= i && i < len(data); i++ {
		if data[i] == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case strings.HasPrefix(data, "\xff\xfe"), zeros[1]-zeros[0] > len(data)/4:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(data, "\xfe\xff"), zeros[0]-zeros[1] > len(data)/4:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case strings.HasPrefix(data, "\ufeff"), utf8.ValidString(data):
		return unicode.UTF8
	default:
		return charmap.Windows1252
	}
}
