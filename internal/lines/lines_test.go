package lines

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
)

func TestNext(t *testing.T) {
	long := strings.Repeat("7", 10*limit)
	for name, c := range map[string]struct{ input, want string }{
		"nothing":       {"", ""},
		"line endings":  {"a\nb\r\n\r\nc\rd", "a|b||c|d|"},
		"blanks":        {" \ta" + strings.Repeat(" ", 2*limit) + "b \n", "a b|"},
		"UTF-8 mark":    {"\ufeff45\n", "45|"},
		"UTF-16LE":      {"\xff\xfe4\x005\x00\r\x00\n\x00\xff\xfe1\x00\n\x00", "45|1|"},
		"UTF-16BE":      {"\xfe\xff\x004\x005\x00\r\x00\n", "45|"},
		"a false mark":  {"\xff\xfex\n45\n", "x|45|"},
		"long lines":    {long + "\n45\n" + long, "too long|45|too long|"},
		"only the mark": {"\xff\xfe", ""},
	} {
		var got string
		for r := NewReader(iotest.OneByteReader(strings.NewReader(c.input))); ; {
			line, err := r.Next()
			if errors.Is(err, ErrTooLong) {
				line = "too long"
			} else if err != nil {
				assert.Equal(t, io.EOF, err, name)
				break
			}
			got += line + "|"
		}
		assert.Equal(t, c.want, got, name)
	}
}
