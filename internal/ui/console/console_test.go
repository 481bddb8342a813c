package console

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// The bot in these tests has a known fleet, and fires along the rows.
const (
	botFleet = "11-15 31-61 57-77 83-84 38-39"
	// sweptFleet falls to its first 16 shots, with sweptResults.
	sweptFleet   = "11-15 16-19 21-23 24-25 26-27"
	sweptResults = "1111511141131212"
)

type sweeper struct{}

func (sweeper) Aim(now strategy.Situation, _ *rand.Rand) board.Cell {
	return now.View.Tried().Complement().First()
}

func fleet(t testing.TB, text string) board.Fleet {
	t.Helper()
	fleet, err := board.ParseFleet(text)
	require.NoError(t, err)
	return fleet
}

func contender(t testing.TB) Contender {
	placer := placement.Fixed(fleet(t, botFleet))
	return Contender{New: func() *strategy.Bot { return strategy.NewBot(sweeper{}, placer, 1) }}
}

// winningCodes sinks the bot's fleet, answering its shots as misses.
func winningCodes(t testing.TB) (codes string) {
	for c := range fleet(t, botFleet).Cells().All() {
		codes += "0" + c.String() + "\n"
	}
	return codes
}

// losingCodes lets the bot sink sweptFleet, but for the last answer.
func losingCodes() string {
	return "000\n" + strings.Join(strings.Split(sweptResults[:15], ""), "99\n") + "99\n"
}

func playPiped(t *testing.T, c Contender, input string) (codes []string, talk string) {
	t.Helper()
	var out, notes strings.Builder
	require.NoError(t, Piped(c, Streams{In: strings.NewReader(input), Codes: &out, Talk: &notes}))
	return strings.Fields(out.String()), notes.String()
}

func TestPipedEndings(t *testing.T) {
	for name, c := range map[string]struct {
		input, lastCode string
		shots           int
	}{
		"it loses":             {winningCodes(t) + "099\n", "900", 15},
		"it is told 9":         {losingCodes() + "9\n099\n", "027", 16},
		"a fifth sinking as 2": {losingCodes() + "299\n099\n", "900", 16},
	} {
		var endings []int
		player := contender(t)
		player.Answered = func(bot *strategy.Bot, over bool) {
			if over {
				endings = append(endings, len(bot.Shots()))
			}
		}
		codes, talk := playPiped(t, player, c.input)
		assert.Equal(t, c.lastCode, codes[len(codes)-1], name)
		assert.Equal(t, []int{c.shots}, endings, name)
		assert.Empty(t, talk, name)
	}
}

func TestALiarIsWarnedOfOnceAndNoShotIsRepeated(t *testing.T) {
	for _, listing := range strategy.Targeters() {
		for _, lie := range []string{"099\n", "199\n"} {
			player := Contender{New: func() *strategy.Bot { return strategy.NewBot(listing.New(), placement.Uniform(), 1) }}
			codes, talk := playPiped(t, player, "000\n"+strings.Repeat(lie, 199))
			require.Len(t, codes, 200)
			tried := map[string]bool{}
			for _, code := range codes[:board.Cells] {
				tried[code[1:]] = true
			}
			assert.Len(t, tried, board.Cells, listing.Name)
			assert.Equal(t, 1, strings.Count(talk, "is impossible"), listing.Name)
		}
	}
}

func TestAnUnreadPipeDoesNotStopTheGame(t *testing.T) {
	unread, talk := io.Pipe()
	var out strings.Builder
	in := strings.NewReader(strings.Repeat("099\n", 600))
	require.NoError(t, Piped(contender(t), Streams{In: in, Codes: &out, Talk: talk, Boards: talk}))
	assert.Len(t, strings.Fields(out.String()), 600)
	require.NoError(t, unread.Close())
}

func FuzzPiped(f *testing.F) {
	for _, seed := range []string{losingCodes(), "\xff\xfe\x00\n0\n711\n211\n211\n511\n", "5,5,5\r400\r300\r200\r200\r200\r"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var out strings.Builder
		require.NoError(t, Piped(contender(t), Streams{In: strings.NewReader(input), Codes: &out, Talk: io.Discard, Boards: io.Discard}))
		require.Regexp(t, `^([0-5][1-9][1-9]\n)*(900\n)?$`, out.String())
	})
}

func TestByHand(t *testing.T) {
	for name, c := range map[string]struct{ typed, lastCodes, said string }{
		"plain words":      {"0,1,1\n", "111", "I say 111: Your shot at 11 is a hit. I fire at row 1, column 1."},
		"an empty line":    {"\n0\n", "011", "start) > 0, then"},
		"help":             {"?\n0\n", "011", "takes back your last code"},
		"a typo":           {"o45\n45\n", "011", `"o45" is not a code`},
		"a huge line":      {strings.Repeat("x", 1<<16) + "\n45\n", "011", "longer than"},
		"one zero":         {"040\n45\n", "011", "040 names no cell"},
		"a late 00":        {"0\n0\n45\n", "011 012", "000 names no cell"},
		"an early result":  {"145\n45\n", "011", "I have not fired yet"},
		"no such result":   {"0\n745\n45\n", "011 012", "7 is no result"},
		"impossible":       {"0\n345\n145\n", "011 012", "3 (sunk Cruiser) at 11 is impossible: no ship of 3 cells"},
		"a repeat":         {"11\n11\n", "111 112", "that shot was wasted"},
		"undo":             {"83\n184\nUndo\n84\n", "111 212 212", "Took back your 184."},
		"undo to nothing":  {"0\nundo\nundo\n11\n", "011 111", "nothing to undo"},
		"quit":             {"0\nquit\n45\n", "011", "left the game"},
		"end of input":     {"0", "011", "input ended"},
		"the person wins":  {winningCodes(t), "126 900", "You win!"},
		"the bot wins":     {losingCodes() + "900\n", "026 027", "I sank your fleet in 16 shots"},
		"a fifth sinking":  {losingCodes() + "200\n", "027 900", "I sank your fleet in 16 shots"},
		"the person gives": {"0\n9\n", "011", "I win. You called the game over"},
	} {
		t.Run(name, func(t *testing.T) {
			var out, talk strings.Builder
			ByHand(contender(t), Streams{In: strings.NewReader(c.typed), Codes: &out, Talk: &talk})
			codes := strings.Fields(out.String())
			if len(codes) > 3 {
				codes = codes[len(codes)-2:]
			}
			assert.Equal(t, c.lastCodes, strings.Join(codes, " "))
			assert.Contains(t, talk.String(), c.said)
		})
	}
}

func TestPlay(t *testing.T) {
	play := func(typed string) string {
		var out strings.Builder
		require.NoError(t, Play(t.Context(), Bot(contender(t)), board.Fleet{}, 1, strings.NewReader(typed), &out))
		return out.String()
	}
	var shots string
	for c := range fleet(t, botFleet).Cells().All() {
		shots += c.String() + "\n"
	}
	won := play(sweptFleet + "\n" + shots)
	assert.Contains(t, won, "You win! You sank my fleet in 16 shots.")
	assert.Contains(t, won, "115  Your shot at 15 sank my Battleship.\n515  My shot at 15 sank your Battleship.")
	assert.Contains(t, play(sweptFleet+"\npass\n"+shots), "I win. I sank your fleet in 16 shots.")

	// The bot's first five shots hit the Battleship and sink it.
	codes := play(sweptFleet + "\n099\n198\n1 9 7\n96\n195\n194\n594\n")
	assert.Contains(t, codes, "197  Your shot at 97 is a miss.")
	assert.Contains(t, codes, "My shot at 15 sank your Battleship, so your code must start with 5.")
	assert.Contains(t, codes, "594  Your shot at 94 is a miss.")
	assert.NotContains(t, codes, "194  Your shot")
	assert.Equal(t, play("pass\n"), play("000\n"))

	for typed, said := range map[string]string{
		"145\n":         "must start with 0, as I have not fired yet",
		"45\n900\n":     "You still have a ship afloat",
		"040\n":         `"40" is not a cell`,
		"45\n000\n":     "only before the first shot",
		"4 5\n4,5\n":    "You have fired at 45 already",
		"40\n":          `"40" is not a cell`,
		"11-15 21-24\n": "A fleet has 5 ships",
		"45\nshuffle\n": "only before the first shot",
		"11\nhint\n":    "Likeliest cells: 12",
	} {
		assert.Contains(t, play(typed), said)
	}
	assert.NotContains(t, play("45\n"), "| B B B B B . . . . |\n", "the bot's fleet stays hidden")
	before, after, _ := strings.Cut(play("shuffle\n"), "> ")
	assert.NotEqual(t, strings.Split(before, "Afloat")[0], strings.Split(after, "Afloat")[0])
}

// BenchmarkPipedGame times 80 turns with boards, the bot's thinking apart.
func BenchmarkPipedGame(b *testing.B) {
	player, input := contender(b), losingCodes()[:4*13]+strings.Repeat("099\n", 67)
	for b.Loop() {
		_ = Piped(player, Streams{In: strings.NewReader(input), Codes: io.Discard, Talk: io.Discard, Boards: io.Discard})
	}
}
