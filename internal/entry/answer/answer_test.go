package answer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/protocol"
)

func TestCandidates(t *testing.T) {
	for line, want := range map[string]string{
		"045": "045 ", "45": "045 ", "  145\r": "145 ", "9": "900 ", "009": "009 ", "0 4 5": "045 ", "1,4, 5": "145 ", "9\t0\t0": "900 ",
		"145.000000": "145 ", "\x1b[1;31m145\x1b[0m": "145 ", "\ufeff045": "045 ", "0\x004\x005\x00": "045 ", "> 045": "045 ",
		"Your move: 045": "045 yourmove", "Ouch! I fire at 1 4 5": "145 ifireat", "Turn 3, code=45": "045 code", "Réponse : 45": "045 réponse",
		"Enter a code (3 digits) 045": "045 enteracodedigits", "Code: > 045": "045 code", "Waiting... 045": "045 waiting",
		"": "", "1234": "", "-45": "", "14.5": "", "a45": "", "4 5": "", "1 2 3 4 5 6 7 8 9": "", "[0, 0, 5]": "",
		"3 . . . 4 4": "", "5 ? ? ? ? ? ? ? ? 2": "", "5 o o o o o X 2 2 2": "", "12:30:45 pm": "",
	} {
		got := ""
		if c, ok := parse(clean([]byte(line))); ok {
			got = c.code.String() + " " + c.tag
		}
		assert.Equal(t, want, got, "%q", line)
	}
}

// A habit is a way to write an entry: what it prints before each input, and after it.
type habit struct {
	before  func(turn int) string
	after   func(read, answer protocol.Code) string
	pattern string
	doubted bool
}

func always(text string) func(int) string { return func(int) string { return text } }

// printing takes a format with the code that was read as [1], the answer as [2] and its digits as [3] to [5].
func printing(format string) func(read, answer protocol.Code) string {
	return func(read, answer protocol.Code) string {
		return fmt.Sprintf(format, int(read), int(answer), answer/100, answer/10%10, answer%10)
	}
}

func habits() map[string]habit {
	bare, short := printing("%03[2]d\n"), printing("%[2]d\n")
	counter := func(turn int) string { return fmt.Sprintln(turn + 1) }
	rows := always("1\n2\n3\n4\n5\n6\n7\n8\n9\n")
	return map[string]habit{
		"bare":                      {after: bare},
		"prompt on the same line":   {before: always("Your move: "), after: short},
		"labelled echo":             {after: printing("You entered %03[1]d\n%03[2]d\n")},
		"bare echo":                 {after: printing("%03[1]d\n%03[2]d\n"), doubted: true},
		"bare echo as a number":     {after: printing("%[1]d\n%[2]d\n"), doubted: true},
		"turn counter":              {before: counter, after: short, doubted: true},
		"numbered empty rows":       {before: rows, after: bare, doubted: true},
		"answer twice":              {after: printing("%03[2]d\n%03[2]d\n"), doubted: true},
		"shot announced first":      {after: printing("I fire at %[4]d%[5]d\n%[2]d\n")},
		"status before the input":   {before: always("Ship cells left: 16\n"), after: printing("My move is %[2]d\n")},
		"status after the input":    {after: printing("Cells left: 16\nMove: %[2]d\n")},
		"two likely lines":          {after: printing("Move: %[2]d\nAim: %[4]d%[5]d\n"), doubted: true},
		"shot, then a named answer": {after: printing("I fire at %[4]d%[5]d\nCode: %[2]d\n"), doubted: true},
		"an example in the prompt":  {before: always("Enter a code, e.g. 045\n"), after: short},
		"status that starts with 9": {before: always("To quit type 900\nScore: 950\n"), after: bare},
		"words between":             {after: printing("Result %[3]d row %[4]d col %[5]d\n")},
		"words after":               {before: always("Ship cells left: 16\n"), after: printing("%03[2]d is my answer\n")},
		"words after, and an echo":  {after: printing("got %03[1]d, thanks\n%03[2]d is my answer\n")},
		"one digit a line":          {before: always("Board\n"), after: printing("%[3]d\n%[4]d\n%[5]d\n")},
		"carriage control":          {before: always(" YOUR MOVE?\n"), after: printing("0%03[2]d\n")},
		"carriage control, I3":      {after: printing("0%3[2]d\n")},
		"carriage control, 3I2":     {after: printing("0 %[3]d %[4]d %[5]d\n")},
		"a new page":                {after: printing("1%03[2]d\n")},
		"result, then shot":         {after: printing("  %[3]d   %[4]d%[5]d\n")},
		"a real number":             {after: printing("   %[2]d.000000\n")},
		"no newline":                {after: printing("%03[2]d"), doubted: true},
		"label follows the result": {after: func(_, answer protocol.Code) string {
			return fmt.Sprintf("%s: %v\n", []string{"Miss", "Hit", "You sank it", 9: "Game over"}[answer/100], answer)
		}},
		"remark on a miss only": {before: always("Code? "), after: func(_, answer protocol.Code) string {
			return map[bool]string{true: "Splash.\n"}[answer < 100] + answer.String() + "\n"
		}},
		"pattern":              {after: printing("%03[1]d <%03[2]d> 123\n"), pattern: `<(\d+)>`},
		"pattern out of order": {after: printing("r%[3]d y%[4]d x%[5]d\n045\n"), pattern: `r(\d) y(\d) x(\d)`},
		"pattern, no newline":  {after: printing("[%03[2]d]"), pattern: `\[(\d+)\]`, doubted: true},
	}
}

func TestHabitsAreReadCorrectly(t *testing.T) {
	// Among them: an answer that equals its input, and enough turns for a counter to look like a shot.
	reads := []protocol.Code{0, 45, 145, 11, 12, 13, 14, 15, 16, 17, 18, 19, 99, 21}
	answers := []protocol.Code{23, 45, 111, 299, 16, 31, 32, 133, 34, 35, 36, 37, 38, 900}
	for name, h := range habits() {
		t.Run(name, func(t *testing.T) {
			if h.before == nil {
				h.before = always("")
			}
			var pattern *Pattern
			if h.pattern != "" {
				var err error
				pattern, err = NewPattern(h.pattern)
				require.NoError(t, err)
			}
			rule, certainty := Learn([]byte(h.before(0)), []byte(h.after(0, 57)+h.before(1)), pattern)
			require.GreaterOrEqual(t, certainty, Unusual)
			assert.Equal(t, h.doubted, rule.Doubt() != "")

			finder := rule.NewFinder()
			for turn, want := range answers {
				finder.Feed([]byte(h.before(turn)))
				_, early := finder.Next()
				require.False(t, early, "turn %d: took %q before the input", turn, finder.Taken())
				finder.Feed([]byte(h.after(reads[turn], want)))
				got, ok := finder.Next()
				require.True(t, ok, "turn %d", turn)
				require.Equal(t, want, got, "turn %d", turn)
			}
		})
	}
}

func TestAnIllegalFirstAnswerIsStillFound(t *testing.T) {
	rule, certainty := Learn([]byte("Cells: 16\n"), []byte("Move: 000\nCells: 16\n"), nil)
	assert.Equal(t, Illegal, certainty)
	assert.Equal(t, []protocol.Code{700}, rule.answers([]byte("Cells: 16\nMove: 700\n")))

	_, certainty = Learn([]byte("Cells: 16\n"), []byte("thinking\nCells: 16\n"), nil)
	assert.Equal(t, Nothing, certainty)
}

func TestAChangedLabelIsRemembered(t *testing.T) {
	rule, _ := Learn(nil, []byte("Water: 011\nCells: 16\n"), nil)
	finder := rule.NewFinder()
	finder.Feed([]byte("Boom: 112\nCells: 15\n"))
	_, ok := finder.Next()
	assert.False(t, ok)
	assert.Equal(t, "Boom: 112", finder.Passed())
	assert.False(t, finder.EndedWithNine())

	finder.Feed([]byte("I give up: 9\n"))
	_, ok = finder.Next()
	assert.False(t, ok)
	assert.True(t, finder.EndedWithNine())
	assert.Equal(t, "I give up: 9", finder.Taken())
}

func TestAnEndlessLineTakesBoundedMemory(t *testing.T) {
	finder := Rule{}.NewFinder()
	for range 1000 {
		finder.Feed([]byte(strings.Repeat("~ ", 500)))
		_, ok := finder.Next()
		require.False(t, ok)
	}
	assert.Less(t, cap(finder.unread), 4*maxLine)
	finder.Feed([]byte("\n045"))
	code, _ := finder.Last()
	assert.Equal(t, protocol.Code(45), code)
}

// FuzzFinder checks that any practice gives a rule that finds only codes, and
// the same ones however the output is cut up.
func FuzzFinder(f *testing.F) {
	for _, h := range habits() {
		f.Add([]byte("Cells: 16\n> "), []byte(h.after(0, 57)), []byte(h.after(45, 145)+h.after(12, 900)), uint8(2))
	}
	f.Fuzz(func(t *testing.T, opening, reply, game []byte, piece uint8) {
		rule, _ := Learn(opening, reply, nil)
		finder := rule.NewFinder()
		var inPieces []protocol.Code
		for rest := game; len(rest) > 0; {
			n := min(len(rest), 1+int(piece))
			finder.Feed(rest[:n])
			for code, ok := finder.Next(); ok; code, ok = finder.Next() {
				require.LessOrEqual(t, code, protocol.Code(999))
				require.NotEmpty(t, finder.Taken())
				inPieces = append(inPieces, code)
			}
			rest = rest[n:]
		}
		if !rule.noNewline {
			require.Equal(t, rule.answers(game), inPieces)
		}
	})
}
