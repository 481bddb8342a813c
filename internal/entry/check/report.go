package check

import (
	"fmt"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/protocol"
	"battleship/referee"
)

const reportVersion = 1

// A Report is the outcome of a check. Its JSON is a contract.
type Report struct {
	Version  int      `json:"version"`
	Entry    string   `json:"entry"`
	Passed   bool     `json:"passed"`
	Items    []Item   `json:"checks"`
	Notes    []string `json:"notes"` // what the referee guessed or adapted to
	Warnings []string `json:"warnings"`
	Failure  *Failure `json:"failure,omitempty"`

	cutShort bool // by the time limit, or to one game
}

// An Item is a line of the checklist.
type Item struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail,omitempty"`
}

// A Status is the outcome of one Item.
type Status string

// The statuses.
const (
	Passed   Status = "ok"
	Failed   Status = "failed"
	Warning  Status = "warning"   // a bug that the normal build survived
	NotSeen  Status = "not seen"  // the situation never came about, or time ran out
	NotTried Status = "not tried" // an earlier step failed
)

// A Failure is the first fault that the check met.
type Failure struct {
	Fault     referee.Fault `json:"fault"`
	Reason    string        `json:"reason"`
	Compiler  string        `json:"compiler,omitempty"`
	Turn      int           `json:"turn,omitempty"`
	LastTurns []Turn        `json:"last_turns,omitempty"`
	Answer    string        `json:"answer_line,omitempty"`
	Stdout    string        `json:"stdout,omitempty"`
	Stderr    string        `json:"stderr,omitempty"`
	Finding   *Finding      `json:"finding,omitempty"` // the line behind the fault
	Hints     []string      `json:"hints,omitempty"`
	// SecondProblem is where the debug build stops, if nothing shows that to be the line behind the fault.
	SecondProblem *Finding `json:"second_problem,omitempty"`
}

// A Turn is a code that the entry read, and the one that it wrote, if any.
type Turn struct {
	Number int    `json:"turn"`
	Read   string `json:"read"`
	Wrote  string `json:"wrote,omitempty"`

	meaning string
}

func lastTurns(g game) (turns []Turn) {
	const shown = 6
	codes := append([]protocol.Code{protocol.Start}, g.Codes...)
	for number := max(1, g.Turn-shown+1); number <= g.Turn; number++ {
		at := 2*(number-1) + int(g.side)
		turn := Turn{Number: number, Read: codes[at].String(), meaning: "no answer"}
		if at+1 < len(codes) {
			turn.Wrote, turn.meaning = codes[at+1].String(), inWords(codes[at], codes[at+1])
		}
		turns = append(turns, turn)
	}
	return turns
}

func inWords(read, wrote protocol.Code) string {
	words := wrote.Result().String()
	if cell, fired := read.Shot(); fired {
		words += fmt.Sprintf(" at %v", cell)
	}
	if wrote.Result() != board.GameOver {
		words += "; fires at " + wrote.String()[1:]
	}
	return words
}

// Text returns the report for people.
func (r Report) Text(style draw.Style) string {
	var out strings.Builder
	fmt.Fprintln(&out, style.Bold("Checking "+draw.Safe(r.Entry)))
	for _, item := range r.Items {
		paint := map[Status]func(string) string{Passed: style.Good, Failed: style.Bad, Warning: style.Warn, NotSeen: style.Warn, NotTried: style.Faint}[item.Status]
		fmt.Fprintf(&out, "  %s %s", paint(fmt.Sprintf("%-9s", item.Status)), item.Name)
		if item.Detail != "" {
			out.WriteString(style.Faint(" (" + item.Detail + ")"))
		}
		out.WriteByte('\n')
	}
	if len(r.Notes) > 0 || r.Passed {
		out.WriteByte('\n')
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&out, style.Faint("note:"), draw.Safe(note))
	}
	if r.Failure != nil {
		r.Failure.write(&out, style)
		return out.String()
	}
	for _, warning := range r.Warnings {
		fmt.Fprintln(&out, style.Warn("warning:"), draw.Safe(warning))
	}
	if r.cutShort {
		fmt.Fprintln(&out, style.Warn(draw.Safe(r.Entry)+" passes as far as the check got."))
	} else {
		fmt.Fprintln(&out, style.Good(draw.Safe(r.Entry)+" passes."))
	}
	return out.String()
}

func (f *Failure) write(out *strings.Builder, style draw.Style) {
	section := func(title, text string) {
		if text = draw.SafeLines(text); strings.TrimSpace(text) != "" {
			fmt.Fprintf(out, "\n%s\n", style.Bold(title))
			for line := range strings.SplitSeq(text, "\n") {
				fmt.Fprintln(out, strings.TrimRight("  "+draw.Clip(line, 200), " "))
			}
		}
	}
	var turns strings.Builder
	for _, turn := range f.LastTurns {
		fmt.Fprintf(&turns, "turn %2d: read %s, wrote %-3s  %s\n", turn.Number, turn.Read, turn.Wrote, turn.meaning)
	}
	section("The compiler's message", f.Compiler)
	section("The last turns", turns.String())
	section("The line last taken as its answer", f.Answer)
	section("The end of its standard output", f.Stdout)
	section("The end of its standard error", f.Stderr)

	verdict := string(f.Fault)
	if f.Turn > 0 {
		verdict += fmt.Sprintf(" on turn %d", f.Turn)
	}
	fmt.Fprintf(out, "\n%s %s\n", style.Bad(verdict+":"), draw.Safe(f.Reason))
	if f.Finding != nil {
		fmt.Fprintf(out, "%s %s\n  %s\n", style.Warn("the line:"), draw.Safe(f.Finding.String()), f.Finding.Source)
	}
	for _, hint := range f.Hints {
		fmt.Fprintln(out, style.Warn("hint:"), draw.Safe(hint))
	}
	if second := f.SecondProblem; second != nil {
		fmt.Fprintf(out, "\n%s %s\n  %s\n", style.Warn("a second problem:"), draw.Safe(second.String()), second.Source)
		fmt.Fprintln(out, "A build with run-time checks stops at that line. It may have nothing to do with the fault above, so fix both.")
	}
}
