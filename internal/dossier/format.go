// Package dossier stores a scout.Book in a file, and adds games to it safely
// while other processes do the same.
//
// The file is text. The first line names the format and its version; every
// other line stands alone under its own checksum, so damage costs only the
// lines that it touches. See docs/file-formats.md.
package dossier

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"battleship/board"
	"battleship/internal/berth"
	"battleship/internal/scout"
)

const (
	formatName = "battleship-dossier"
	version    = 1
	header     = formatName + " 1\n"

	// The kinds of line.
	rivalLine = "rival" // all that is known of one rival
	gameLine  = "game"  // a game so far, not yet added to its rival
	doneLine  = "done"  // the games that were added most recently
)

// contents is a file, read.
type contents struct {
	text string
	// recoded is set if the file is not the text byte for byte, so that lines cannot be appended to it.
	recoded bool

	book scout.Book
	// games holds the latest line of each game, in the order of those lines.
	games []game
	done  []string
	// damaged counts the lines that could not be read, but for games cut off in mid-write.
	damaged int
}

type game struct {
	id, rival string
	written   time.Time
	over      bool
	scout.Evidence
}

var errNotDossier = errors.New("it is not a dossier: make one with battleship scout, or give --learn a new file")

func parse(text string) (*contents, error) {
	c := &contents{text: text}
	sound := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		kind, rest, _ := strings.Cut(line, " ")
		if kind == formatName {
			if n, err := strconv.Atoi(rest); err == nil && n > version {
				return nil, fmt.Errorf("it is a version %d dossier, and this program reads up to version %d: use a newer battleship", n, version)
			}
			sound++
			continue
		}
		sum, body, _ := strings.Cut(rest, " ")
		switch {
		case sum == checksum(body) && c.take(kind, body):
			sound++
		case !strings.HasPrefix(gameLine, kind):
			c.damaged++
		}
	}
	// A kill while the file is being begun may leave a part of the first line.
	if sound == 0 && !strings.HasPrefix(header, strings.TrimSpace(text)) {
		return nil, errNotDossier
	}
	c.games = slices.DeleteFunc(c.games, func(g game) bool { return slices.Contains(c.done, g.id) })
	return c, nil
}

func (c *contents) take(kind, body string) bool {
	switch kind {
	case rivalLine:
		r, ok := parseRival(body)
		if ok && c.book.Find(r.Name) == nil {
			c.book.Add(r)
		}
		return ok
	case gameLine:
		g, ok := parseGame(body)
		if ok {
			c.games = append(slices.DeleteFunc(c.games, func(earlier game) bool { return earlier.id == g.id }), g)
		}
		return ok
	case doneLine:
		c.done = append(c.done, strings.Fields(body)...)
		return true
	default:
		return false
	}
}

func (c *contents) format() string {
	lines := []string{header}
	for _, r := range c.book.Rivals {
		lines = append(lines, formatRival(r))
	}
	if len(c.done) > 0 {
		lines = append(lines, line(doneLine, strings.Join(c.done, " ")))
	}
	for _, g := range c.games {
		lines = append(lines, formatGame(g))
	}
	return strings.Join(lines, "")
}

func checksum(body string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(body))) }

func line(kind, body string) string { return kind + " " + checksum(body) + " " + body + "\n" }

// eachNumber visits a rival's figures in the order of the format, and stores what visit returns.
func eachNumber(r *scout.Rival, visit func(float32) float32) {
	h, s, known := &r.Hiding, &r.Search, &r.Hiding.Repertoire
	for _, number := range [...]*float32{
		&r.Games, &r.Presence, &h.Games, &h.Squares, &h.Pairs, &h.Sides, &h.Corners, &h.Doubt,
		&known.Tries, &known.Repeats, &s.Pace, &s.Doubt,
	} {
		*number = visit(*number)
	}
	for i := range known.Fleets {
		fleet := &known.Fleets[i]
		fleet.Weight = visit(fleet.Weight)
		for j, b := range fleet.Berths {
			fleet.Berths[j] = berth.Berth(min(visit(float32(b)), berth.Count-1))
		}
	}
	for _, list := range [...][]float32{h.Ships[:], s.Waits[:], s.Finds[:], s.Picks[:], s.Chances[:], s.Choices[:]} {
		for i, number := range list {
			list[i] = visit(number)
		}
	}
}

func formatRival(r *scout.Rival) string {
	data := make([]byte, 0, 10<<10)
	eachNumber(r, func(number float32) float32 {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(number))
		return number
	})
	return line(rivalLine, base64.StdEncoding.EncodeToString(data)+" "+strconv.QuoteToASCII(r.Name))
}

func parseRival(body string) (*scout.Rival, bool) {
	encoded, quoted, _ := strings.Cut(body, " ")
	data, err := base64.StdEncoding.DecodeString(encoded)
	name, nameErr := strconv.Unquote(quoted)
	ok := err == nil && nameErr == nil && name == scout.Name(name)
	r := &scout.Rival{Name: name}
	eachNumber(r, func(float32) (number float32) {
		if ok = ok && len(data) >= 4; ok {
			number, data = math.Float32frombits(binary.LittleEndian.Uint32(data)), data[4:]
		}
		if ok = ok && number >= 0 && number < 1e9; !ok { // NaN fails too
			return 0
		}
		return number
	})
	return r, ok && len(data) == 0
}

func formatGame(g game) string {
	return line(gameLine, fmt.Sprintf("%s %d %t %s %s %s",
		g.id, g.written.Unix(), g.over, formatShots(g.Shots), formatShots(g.Answers), strconv.QuoteToASCII(g.rival)))
}

func parseGame(body string) (game, bool) {
	fields := strings.SplitN(body, " ", 6)
	if len(fields) != 6 {
		return game{}, false
	}
	seconds, timeErr := strconv.ParseInt(fields[1], 10, 64)
	shots, shotsOK := parseShots(fields[3])
	answers, answersOK := parseShots(fields[4])
	rival, nameErr := strconv.Unquote(fields[5])
	return game{fields[0], rival, time.Unix(seconds, 0), fields[2] == "true", scout.Evidence{Shots: shots, Answers: answers}},
		timeErr == nil && shotsOK && answersOK && nameErr == nil && rival == scout.Name(rival)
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
