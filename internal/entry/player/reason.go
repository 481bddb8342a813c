package player

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/game/honesty"
	"battleship/referee"
)

const sayGameOver = "when the last ship sinks, print 900"

// timeout returns the foul for a turn with no answer. Busy says that the program spent it computing.
func (s *Session) timeout(limit time.Duration, busy bool) *referee.Foul {
	cause := s.knownCause()
	if s.mayBeLastHit() {
		cause = cmp.Or(cause, "that shot can be its 16th hit: "+sayGameOver)
	}
	if busy {
		cause = cmp.Or(cause, "it was computing all that time: look for a loop that never ends")
	}
	cause = cmp.Or(cause, "each turn it must read one code, and then print one code on a line of its own")
	return &referee.Foul{Fault: referee.Timeout, Reason: fmt.Sprintf("it gave no answer in %v: %s", limit, cause)}
}

// earlyExit returns the foul for a program that ended without answering.
func (s *Session) earlyExit() *referee.Foul {
	exit := s.process.Exit
	message, isError := errorMessage(s.Stderr())
	if exit.How == "" && (exit.Status == 0 || !isError) && s.mayBeLastHit() {
		return &referee.Foul{Fault: referee.NoGameOver, Reason: fmt.Sprintf(
			"it ended at its 16th hit without answering %v: %s before ending", s.sent, sayGameOver)}
	}
	if !s.answered && exit.How != "" {
		if reason := s.program.spec.overMemoryLimit(); reason != "" {
			return &referee.Foul{Fault: referee.Crash, Reason: reason}
		}
	}
	reason := "it " + exit.String()
	if exit.How == "" {
		reason += " before the game was over"
	}
	var cause string
	switch {
	case !exit.Failed():
		cause = cmp.Or(s.knownCause(), "it must keep reading and answering until a code starts with 9")
	case !s.answered:
		cause = s.program.whyNoAnswer
	}
	// gfortran's message for a signal would only repeat the reason.
	if exit.Failed() && message != "" && !strings.HasPrefix(message, "Program received signal") {
		reason += fmt.Sprintf(", saying %q", message)
	}
	if cause != "" {
		reason += ": " + cause
	}
	return &referee.Foul{Fault: referee.Crash, Reason: reason}
}

// mayBeLastHit reports whether 9 would be a true answer on this turn.
func (s *Session) mayBeLastHit() bool {
	cell, fired := s.sent.Shot()
	_, contradiction := honesty.FirstFalse(append(slices.Clip(s.received), board.Shot{Cell: cell, Result: board.GameOver}))
	return fired && contradiction == nil
}

// knownCause explains a missing answer, if the output or the practice turn can.
func (s *Session) knownCause() string {
	switch passed := s.finder.Passed(); {
	case strings.Contains(s.Stderr(), "To resume execution, type go"):
		return "it reached a PAUSE statement, which waits for a person to type go: remove PAUSE"
	case s.answersOnStderr():
		return "it seems to answer on standard error: write the code to standard output"
	case s.overflowsFormat():
		return "Fortran prints * for a number that does not fit its format: keep rows and columns from 1 to 9, and write with '(3i1)' or '(i3.3)'"
	case !s.answered:
		return s.program.whyNoAnswer
	case passed != "":
		return fmt.Sprintf("the line %q was not taken, since its label differs from the first answer's: keep one label, or set answer in %s",
			draw.Clip(passed, 60), SettingsFile)
	}
	return ""
}

func (s *Session) answersOnStderr() bool {
	return !s.answered && regexp.MustCompile(`(?m)^ *\d{3}\r?$`).MatchString(s.Stderr())
}

func (s *Session) overflowsFormat() bool {
	return regexp.MustCompile(`(?m)^ *(\d\*[\d*]|\*[\d*]\d|[\d*]\d\*|\*\*\*)\r?$`).MatchString(s.Evidence().Stdout)
}

// errorMessage returns the last line of standard error that names an error, or else its last line.
func errorMessage(stderr string) (message string, isError bool) {
	for line := range strings.Lines(withoutBacktrace(stderr)) {
		lower := strings.ToLower(line)
		namesError := strings.Contains(lower, "error:") || strings.Contains(lower, "exception") && !strings.Contains(lower, "are signalling") ||
			strings.Contains(lower, "panic") || strings.HasPrefix(lower, "program received")
		if strings.TrimSpace(line) != "" && (namesError || !isError) {
			message, isError = line, namesError
		}
	}
	return draw.Clip(strings.TrimSpace(message), 120), isError
}

// Qualify adds to a foul that the referee found in the program's answers any
// reason to think that they were misread.
func (s *Session) Qualify(foul *referee.Foul) {
	if doubt := s.doubt(); doubt != "" && !s.failed {
		foul.Reason += ". But " + withRemedy(doubt)
	}
}

// doubt says why the lines that were taken as answers may be the wrong ones, or is empty.
func (s *Session) doubt() string {
	if s.early {
		return "it prints more than one line a turn that looks like its answer"
	}
	return s.program.rule.Doubt()
}

func withRemedy(doubt string) string {
	if doubt == "" {
		return ""
	}
	return fmt.Sprintf(`%s; if it is misread, print "Answer: 045" on a line of its own, or set answer in %s`, doubt, SettingsFile)
}
