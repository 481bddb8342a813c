package check

import (
	"context"
	"errors"
	"slices"
	"strings"

	"battleship/internal/entry/audit"
	"battleship/internal/entry/convention"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
	"battleship/protocol"
	"battleship/referee"
)

// ParseInput reads the lines that an entry read in one game, however their digits are spaced.
func ParseInput(text string) (input []protocol.Code, err error) {
	digits := strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), "")
	if digits == "" || len(digits)%3 != 0 || strings.Trim(digits, "0123456789") != "" {
		return nil, errors.New("it must hold only the three-digit codes that the entry read")
	}
	for ; digits != ""; digits = digits[3:] {
		code, err := protocol.ParseCode(digits[:3])
		if err != nil {
			return nil, err
		}
		input = append(input, code)
	}
	return input, nil
}

// IgnoresSeed reports whether an entry's files never mention the variable that holds its seed.
func IgnoresSeed(files source.Bundle) bool {
	return !slices.ContainsFunc(files, func(file source.File) bool {
		return strings.Contains(textfile.Decode(file.Data), convention.SeedVariable)
	})
}

// A recording is an opponent that says what one said before.
type recording struct{ codes []protocol.Code }

var errInputEnded = errors.New("the input has ended")

func (r *recording) Turn(context.Context, protocol.Code) (protocol.Code, error) {
	if len(r.codes) == 0 {
		return 0, errInputEnded
	}
	code := r.codes[0]
	r.codes = r.codes[1:]
	return code, nil
}

func (s *step) repeatsInput(ctx context.Context) (string, error) {
	side, codes := referee.Second, s.Input
	if codes[0] == protocol.Start {
		side, codes = referee.First, codes[1:]
	}
	g, err := s.play(ctx, func(ctx context.Context, play audit.PlayFunc) error {
		_, err := play(ctx, s.Seed, side, &recording{codes})
		return err
	})
	// If the entry fires elsewhere this time, the recorded answers may fit no fleet.
	if err != nil && !errors.Is(err, errInputEnded) && (g.Foul == nil || g.Winner != side) {
		return "", err
	}
	return "no fault: it is mended, or has random numbers that do not come from " + convention.SeedVariable, nil
}
