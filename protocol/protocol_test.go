package protocol

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseCode(t *testing.T) {
	for text, want := range map[string]Code{
		"045": 45, "45": 45, "0 4 5": 45, "0,4,5": 45, "0, 4,\t5": 45, "  045 \r": 45,
		"0": Start, "9": GameOver, "09": 9, "945": 945, "745": 745,
	} {
		code, err := ParseCode(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, code, text)
	}
	for _, text := range []string{"", "0045", "-45", "+45", "4 5", "1 45", "1 2 34", "1 2 3 4", "4x5", "4.5", "٠٤٥", "Your move: 045"} {
		_, err := ParseCode(text)
		assert.ErrorContains(t, err, "is not a code", text)
	}
}

func FuzzParseCode(f *testing.F) {
	for _, seed := range []string{"045", "9", " 0, 4, 5 ", "1 45", "\xff4"} {
		f.Add(seed)
	}
	others := regexp.MustCompile(`[^0-9]`)
	f.Fuzz(func(t *testing.T, text string) {
		code, err := ParseCode(text)
		if err != nil {
			return
		}
		digits := others.ReplaceAllString(text, "")
		if digits == "9" {
			digits = "900"
		}
		require.Equal(t, strings.Repeat("0", 3-len(digits))+digits, code.String())
		again, err := ParseCode(code.String())
		require.NoError(t, err)
		require.Equal(t, code, again)
	})
}

// A parrot answers each code with itself, and gives up at 555.
type parrot struct{}

func (parrot) Respond(code Code) Code {
	if code == 555 {
		return GameOver
	}
	return code
}

func serve(input string) (output string, warnings []string, err error) {
	var out strings.Builder
	err = Conn{
		In: strings.NewReader(input), Out: &out,
		Show: func() { out.WriteString("|") },
		Warn: func(message string) { warnings = append(warnings, message) },
	}.Serve(parrot{})
	return out.String(), warnings, err
}

func TestServe(t *testing.T) {
	for name, c := range map[string]struct {
		input, output, warning string
		err                    error
	}{
		"told that it won":  {input: "0\n\n145\n945\n011\n", output: "|000\n|145\n|"},
		"says that it lost": {input: "045\n555\n011\n", output: "|045\n|900\n"},
		"end of input":      {input: "45", output: "|045\n|", err: io.ErrUnexpectedEOF},
		"a prompt":          {input: "Your move?\n45\n9", output: "|045\n|", warning: "not a code"},
		"a huge line":       {input: strings.Repeat("1", 1<<20) + "\n45\n9", output: "|045\n|", warning: "longer than"},
		"one zero":          {input: "040\n9", output: "|040\n|", warning: "names no cell"},
		"late 00":           {input: "0\n100\n9", output: "|000\n|100\n|", warning: "names no cell"},
		"bad result":        {input: "0\n745\n9", output: "|000\n|745\n|", warning: "stays unknown"},
		"early result":      {input: "145\n9", output: "|145\n|", warning: "before any shot"},
	} {
		t.Run(name, func(t *testing.T) {
			output, warnings, err := serve(c.input)
			assert.Equal(t, c.err, err)
			assert.Equal(t, c.output, output)
			if c.warning == "" {
				assert.Empty(t, warnings)
			} else if assert.Len(t, warnings, 1) {
				assert.Contains(t, warnings[0], c.warning)
			}
		})
	}
}

func TestWarningsAreBounded(t *testing.T) {
	_, warnings, err := serve(strings.Repeat("junk\n700\n", 1000) + "9")
	require.NoError(t, err)
	require.Len(t, warnings, maxWarnings)
	assert.Contains(t, warnings[maxWarnings-1], "no more warnings")
}
