package scout

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"battleship/board"
)

// A dossier is a Book as text. The first line names the format and its version; every
// other line stands alone under its own checksum, so damage costs only the
// lines that it touches. A line is a kind, the CRC-32 of the rest in hex, and the rest.
// Names are quoted as in Go, and sums are little-endian 32-bit floats in base64.
//
//   - rival: its sums in the order of eachList, and its name. In version 1 the sums end early, and the missing ones are 0.
//   - trials: the scores of the four placers.
//   - game: an id, the Unix time, whether it is over, the rival's shots, the shots at the rival, its name or "",
//     and perhaps the placer that the bot chose, from 1. Shots are a colon, and then a row, a column
//     and a result for each. An id's last line counts.
//   - log: a hash of a tournament's seed and two programs, the number of games, and for each game a letter (a hash
//     of it) if it was studied, or else a dot. Without the letters, the hash is a whole log's and its first games were studied.
//   - done: ids, whose later lines are ignored.

const (
	formatName = "battleship-dossier"
	version    = 2
	header     = formatName + " 2\n"

	// The kinds of line.
	rivalLine  = "rival"  // all that is known of one rival
	trialsLine = "trials" // how the placers have done against rivals without a name
	gameLine   = "game"   // a game so far, not yet added to its rival
	logLine    = "log"    // which games of a tournament have been studied
	doneLine   = "done"   // the games that were added most recently
)

// contents is what a dossier file holds.
type contents struct {
	text string
	// recoded is set if the file is not the text byte for byte, so that lines cannot be appended to it.
	recoded bool
	// outdated is set if its first line names an earlier version than the lines that would be appended.
	outdated bool

	book Book
	// games holds the latest line of each game, in the order of those lines.
	games []game
	done  []string
	// damaged counts the lines that could not be read. A game line that a kill cut short does not count.
	damaged int
}

type game struct {
	id, rival string
	written   time.Time
	over      bool
	Evidence
}

var errNotDossier = errors.New("it is not a dossier: make one with battleship scout, or learn in a new file")

// A parser reads a file's lines. It reuses its buffers, since a full book is
// read before every game's first move.
type parser struct {
	*contents
	body, numbers []byte
	gameBodies    []string
}

// Parse returns the book in a dossier's text, with all the games that were noted
// in it. Its errors call the dossier by the name.
func Parse(text, name string) (*Book, error) {
	c, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c.whole(), c.damage(name)
}

// Portable returns the text of a dossier that holds only what play needs.
func (b *Book) Portable() string {
	var text strings.Builder
	_ = (&contents{book: Book{Rivals: b.Rivals, Trials: b.Trials}}).write(&text) // a Builder cannot fail
	return text.String()
}

func parse(text string) (*contents, error) {
	p := parser{contents: &contents{text: text}}
	sound := 0
	for _, line := range strings.Split(text, "\n") { // the packed entry builds with Go 1.23, which has no strings.Lines
		kind, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if kind == formatName && rest != "" && strings.Trim(rest, "0123456789") == "" {
			n, _ := strconv.Atoi(rest) // too many digits read as the largest int
			if n > version {
				return nil, fmt.Errorf("it is a version %d dossier, and this program reads up to version %d: use a newer battleship", n, version)
			}
			p.outdated = n < version
			sound++
			continue
		}
		sum, body, _ := strings.Cut(rest, " ")
		p.body = append(p.body[:0], body...)
		switch {
		case sum == checksum(p.body) && p.take(kind, body):
			sound++
		case !strings.HasPrefix(gameLine, kind):
			p.damaged++
		}
	}
	// A kill while the file is being begun may leave a part of the first line.
	if sound == 0 && !strings.HasPrefix(header, strings.TrimLeft(text, " \t\n")) {
		return nil, errNotDossier
	}
	p.takeGames()
	return p.contents, nil
}

func (p *parser) take(kind, body string) bool {
	switch kind {
	case rivalLine:
		r, ok := p.parseRival()
		if ok && p.book.Find(r.Name) == nil {
			p.book.Add(r)
		}
		return ok
	case trialsLine:
		return p.parseTrials()
	case gameLine:
		p.gameBodies = append(p.gameBodies, body)
	case logLine:
		fields := append(strings.Fields(body), "", "", "")
		games, err := strconv.Atoi(fields[1])
		if err != nil {
			return false
		}
		p.book.Studied = append(p.book.Studied, &Progress{fields[0], games, []byte(fields[2])})
	case doneLine:
		p.done = append(p.done, strings.Fields(body)...)
	default:
		return false
	}
	return true
}

// takeGames reads the last line of each game that is not done.
func (p *parser) takeGames() {
	seen := map[string]bool{}
	for _, id := range p.done {
		seen[id] = true
	}
	for _, body := range slices.Backward(p.gameBodies) {
		if id, _, _ := strings.Cut(body, " "); !seen[id] {
			if g, ok := parseGame(body); ok {
				seen[id] = true
				p.games = append(p.games, g)
			}
		}
	}
	slices.Reverse(p.games)
}

// write writes the file anew.
func (c *contents) write(w io.Writer) error {
	_, err := io.WriteString(w, header)
	put := func(kind string, body []byte) {
		if err == nil {
			err = writeLine(w, kind, body)
		}
	}
	var body, numbers []byte
	for _, r := range c.book.Rivals {
		numbers = appendNumbers(numbers[:0], r.eachList)
		body = base64.StdEncoding.AppendEncode(body[:0], numbers)
		body = strconv.AppendQuoteToASCII(append(body, ' '), r.Name)
		put(rivalLine, body)
	}
	if c.book.Trials != (Trials{}) {
		put(trialsLine, base64.StdEncoding.AppendEncode(nil, appendNumbers(nil, c.book.Trials.eachList)))
	}
	for _, r := range c.book.Studied {
		put(logLine, bytes.TrimSpace(fmt.Appendf(nil, "%s %d %s", r.Key, r.Games, r.Marks)))
	}
	if len(c.done) > 0 {
		put(doneLine, []byte(strings.Join(c.done, " ")))
	}
	for _, g := range c.games {
		put(gameLine, g.body())
	}
	return err
}

func checksum(body []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) }

func writeLine(w io.Writer, kind string, body []byte) error {
	_, err := fmt.Fprintf(w, "%s %s %s\n", kind, checksum(body), body)
	return err
}

func (p *parser) parseRival() (*Rival, bool) {
	encoded, quoted, _ := bytes.Cut(p.body, []byte(" "))
	name, err := strconv.Unquote(string(quoted))
	if err != nil || name != Name(name) {
		return nil, false
	}
	p.numbers, err = base64.StdEncoding.AppendDecode(p.numbers[:0], encoded)
	if err != nil {
		return nil, false
	}
	r := &Rival{Name: name}
	// A line of version 1 ends early, and the figures that it lacks stay 0.
	return r, readNumbers(p.numbers, r.eachList) || readNumbers(p.numbers, r.eachListOfVersion1)
}

func (p *parser) parseTrials() bool {
	var trials Trials
	numbers, err := base64.StdEncoding.AppendDecode(nil, p.body)
	if err != nil || !readNumbers(numbers, trials.eachList) {
		return false
	}
	p.book.Trials = trials
	return true
}

func (g game) body() []byte {
	body := fmt.Appendf(nil, "%s %d %t %s %s %s",
		g.id, g.written.Unix(), g.over, formatShots(g.Shots), formatShots(g.Answers), strconv.QuoteToASCII(g.rival))
	if g.Placer != NotChosen {
		body = fmt.Appendf(body, " %d", g.Placer)
	}
	return body
}

// line returns the game's line whole, so that it can be appended in one write.
func (g game) line() string {
	var text strings.Builder
	_ = writeLine(&text, gameLine, g.body()) // a Builder cannot fail
	return text.String()
}

func parseGame(body string) (game, bool) {
	fields := strings.SplitN(body, " ", 6)
	if len(fields) != 6 {
		return game{}, false
	}
	seconds, timeErr := strconv.ParseInt(fields[1], 10, 64)
	shots, shotsOK := parseShots(fields[3])
	answers, answersOK := parseShots(fields[4])
	rival, placer, endOK := parseGameEnd(fields[5])
	g := game{
		id:       fields[0],
		rival:    rival,
		written:  time.Unix(seconds, 0),
		over:     fields[2] == "true",
		Evidence: Evidence{Shots: shots, Answers: answers, Placer: placer},
	}
	return g, timeErr == nil && shotsOK && answersOK && endOK
}

// parseGameEnd reads the rival's quoted name, and the number of the placer if one follows.
func parseGameEnd(text string) (rival string, placer PlacerChoice, ok bool) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", NotChosen, false
	}
	rival, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
	number, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(text[len(quoted):]), "0"), 10, 8)
	placer = PlacerChoice(number)
	return rival, placer, err == nil && placer <= Hidden && rival == Name(rival)
}

// formatShots writes a colon, then each shot's row, column and result.
func formatShots(shots []board.Shot) string {
	text := []byte{':'}
	for _, shot := range shots {
		text = append(text, byte('0'+shot.Cell.Row()), byte('0'+shot.Cell.Col()), '0'+byte(shot.Result))
	}
	return string(text)
}

func parseShots(text string) (shots []board.Shot, ok bool) {
	for text = strings.TrimPrefix(text, ":"); len(text) >= 3; text = text[3:] {
		cell, err := board.ParseCell(text[:2])
		if err != nil {
			return nil, false
		}
		shots = append(shots, board.Shot{Cell: cell, Result: board.Result(text[2] - '0')})
	}
	return shots, text == ""
}
