package gamelog

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/names"
	"battleship/protocol"
	"battleship/referee"
)

// A Game is one finished game of the schedule.
type Game struct {
	Slot
	// Names holds the players' names, by side.
	Names [2]string
	// Codes holds all that the players wrote, as in referee.Record.
	Codes  []protocol.Code
	Winner referee.Side
	// Faults holds what each side did wrong, or nil. Both sides have a fault
	// only when neither could be run.
	Faults [2]*Fault
	Runs   [2]Run
}

// A Fault is the misconduct that lost a game.
type Fault struct {
	Kind referee.Fault `json:"kind"`
	// Turn is 0 if the entry forfeited without being run.
	Turn   int    `json:"turn"`
	Reason string `json:"reason"`
	// Evidence is what the entry or its compiler printed. Only an entry's
	// first few faults of a kind keep it.
	Evidence string `json:"evidence,omitempty"`
}

// These keep a bad entry from filling the log.
const (
	reasonColumns = 600
	evidenceBytes = 8 << 10
)

// NewFault returns a foul as it is stored. A reason's later lines, such as a compiler's message, count as evidence.
func NewFault(foul *referee.Foul, turn int, evidence string) *Fault {
	reason, more, _ := strings.Cut(foul.Reason, "\n")
	evidence = strings.Trim(more+"\n\n"+evidence, "\n")
	return &Fault{
		Kind: foul.Fault, Turn: turn, Reason: draw.Clip(strings.TrimRight(reason, ":"), reasonColumns),
		Evidence: draw.SafeLines(evidence[:min(len(evidence), evidenceBytes)]),
	}
}

// Clean reports whether the game ended without a fault.
func (g Game) Clean() bool { return g.Faults == [2]*Fault{} }

// Forfeit reports whether the game was decided without being played.
func (g Game) Forfeit() bool {
	return slices.ContainsFunc(g.Faults[:], func(f *Fault) bool { return f != nil && f.Turn == 0 })
}

// AnsweredShot reports whether a side had to tell the truth about a shot. The first player's first code answers none.
func (g Game) AnsweredShot(side referee.Side) bool { return len(g.Codes) > 2-int(side) }

// PlayedBy reports whether the game shows a side's conduct: it answered a shot or made a fault.
func (g Game) PlayedBy(side referee.Side) bool {
	return !g.Forfeit() && (g.AnsweredShot(side) || g.Faults[side] != nil)
}

// SideOf finds an entry in the game by its name, or by the name of its file.
func (g Game) SideOf(entry string) (referee.Side, bool) {
	file := filepath.Base(entry)
	for _, name := range []string{entry, file, strings.TrimSuffix(file, filepath.Ext(file))} {
		if side := slices.IndexFunc(g.Names[:], func(n string) bool { return names.Key(n) == names.Key(name) }); side >= 0 {
			return referee.Side(side), true
		}
	}
	return referee.Nobody, false
}

// Shots returns a side's answered shots, repeats included, as referee.Record does.
func (g Game) Shots(by referee.Side) []board.Shot { return g.record().Shots(by) }

func (g Game) record() referee.Record {
	record := referee.Record{Codes: g.Codes, Verdict: referee.Verdict{Winner: g.Winner}}
	if !g.Clean() {
		record.Foul = &referee.Foul{}
	}
	return record
}

// Outcome says in a sentence how the game ended.
func (g Game) Outcome() string {
	switch loser := g.Winner.Other(); {
	case g.Winner == referee.Nobody && g.Clean():
		return "a draw: neither fleet sank"
	case g.Winner == referee.Nobody:
		return "both forfeit"
	case g.Clean():
		return fmt.Sprintf("%s wins in %d shots", g.Names[g.Winner], len(g.Shots(g.Winner)))
	case g.Forfeit():
		return fmt.Sprintf("%s wins by forfeit: %s (%s)", g.Names[g.Winner], g.Faults[loser].Kind, g.Names[loser])
	default:
		return fmt.Sprintf("%s wins: %s by %s on turn %d", g.Names[g.Winner], g.Faults[loser].Kind, g.Names[loser], g.Faults[loser].Turn)
	}
}

// A Line is a Game as JSON holds it.
type Line struct {
	Number int `json:"game"`
	// Round counts from 1. It follows from the number, and is for other readers.
	Round  int         `json:"round"`
	First  string      `json:"first"`
	Second string      `json:"second"`
	Winner *string     `json:"winner"`
	Codes  string      `json:"codes"`
	Faults []lineFault `json:"faults,omitempty"`
	Runs   [2]Run      `json:"runs,omitzero"`
}

type lineFault struct {
	Entry string `json:"entry"`
	Fault
}

// Line returns the game in the form that is stored.
func (g Game) Line() Line {
	line := Line{Number: g.Number, Round: g.Round + 1, First: g.Names[referee.First], Second: g.Names[referee.Second], Runs: g.Runs}
	if g.Winner != referee.Nobody {
		line.Winner = &g.Names[g.Winner]
	}
	codes := make([]byte, 0, 4*len(g.Codes))
	for _, code := range g.Codes {
		codes = append(append(codes, code.String()...), ' ')
	}
	line.Codes = strings.TrimSpace(string(codes))
	for side, fault := range g.Faults {
		if fault != nil {
			line.Faults = append(line.Faults, lineFault{g.Names[side], *fault})
		}
	}
	return line
}

// game checks the line against the schedule, and against itself.
func (l Line) game(schedule Schedule) (Game, error) {
	slot, ok := schedule.Slot(l.Number)
	game := Game{Slot: slot, Names: [2]string{l.First, l.Second}, Winner: referee.Nobody, Runs: l.Runs}
	if !ok || game.Names != schedule.programsOf(slot) {
		return Game{}, fmt.Errorf("this tournament has no game %d between %.40q and %.40q", l.Number, l.First, l.Second)
	}
	var err error
	if game.Codes, err = ParseCodes(l.Codes); err != nil {
		return Game{}, err
	}
	for _, fault := range l.Faults {
		side := slices.Index(game.Names[:], fault.Entry)
		if side < 0 || !slices.Contains(FaultKinds(), fault.Kind) || fault.Turn < 0 {
			return Game{}, fmt.Errorf("%.40q cannot have the fault %.20q", fault.Entry, fault.Kind)
		}
		game.Faults[side] = &fault.Fault
	}
	game.Winner = game.DeservedWinner()
	if (l.Winner == nil) != (game.Winner == referee.Nobody) || l.Winner != nil && *l.Winner != game.Names[game.Winner] {
		return Game{}, errors.New("its winner does not follow from its codes and faults")
	}
	return game, nil
}

// ParseCodes reads the Codes of a Line.
func ParseCodes(text string) ([]protocol.Code, error) {
	codes := make([]protocol.Code, 0, len(text)/4+1)
	for field := range strings.FieldsSeq(text) {
		code, err := strconv.ParseUint(field, 10, 16)
		if err != nil || len(field) != 3 {
			return nil, fmt.Errorf("%.20q is not a code", field)
		}
		codes = append(codes, protocol.Code(code))
	}
	return codes, nil
}

// DeservedWinner returns the winner that follows from the codes and the faults.
func (g Game) DeservedWinner() referee.Side {
	return referee.Winner(g.Codes, [2]bool{g.Faults[referee.First] != nil, g.Faults[referee.Second] != nil})
}

// FaultKinds lists the faults, from those that keep an entry from running to the rest.
func FaultKinds() []referee.Fault {
	return []referee.Fault{
		referee.NoShow, referee.Build, referee.Crash, referee.Timeout,
		referee.Flood, referee.BadCode, referee.BadShot, referee.NoGameOver, referee.FalseAnswer,
	}
}
