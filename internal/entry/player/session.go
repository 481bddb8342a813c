package player

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"battleship/internal/draw"
	"battleship/internal/entry/answer"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
	"battleship/referee"
)

// maxOutput is how much standard output a turn may have.
const maxOutput = 1 << 20

// A Session is a program playing one game. It is a referee.Player, for one
// goroutine, and must be ended.
type Session struct {
	program      *Program
	process      *sandbox.Process // nil if the program is known to be silent
	finder       *answer.Finder
	stdout       sandbox.Tail
	answered     bool
	timing       Timing
	failed       bool
	early        bool // an answer was there before its question
	leavesTraces bool // what it does after the game can matter
}

// Turn sends a code and returns the answer. A crash, a time-out or a flood is a
// *referee.Foul.
func (s *Session) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	if s.process == nil {
		s.failed = true
		return 0, s.program.silent
	}
	s.process.Send([]byte(s.program.spacing.Line(sent)))
	began := time.Now()
	code, err := s.await(ctx)
	if err == nil {
		s.timing.add(time.Since(began), !s.answered)
	}
	s.answered, s.failed = s.answered || err == nil, err != nil
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	return code, err
}

func inputLine(code protocol.Code, spaced bool) []byte {
	digits := code.String()
	if spaced {
		return []byte{digits[0], ' ', digits[1], ' ', digits[2], '\n'}
	}
	return []byte(digits + "\n")
}

func (s *Session) await(ctx context.Context) (protocol.Code, error) {
	limit := s.program.options.MoveTime
	if !s.answered {
		limit = s.program.options.StartTime
	}
	clock, written, late := s.process.NewClock(), 0, false
	for ctx.Err() == nil {
		if code, ok := s.finder.Next(); ok {
			s.early = s.early || written == 0
			return code, nil
		}
		if late {
			return 0, timeout(limit, s.hint())
		}
		// Output that is waiting when the time is up still counts, so the clock is read first.
		clock.Look()
		wait := sandbox.Tick
		if clock.Exceeds(limit) {
			wait = 0
		}
		data, err := s.process.Read(wait)
		late = wait == 0 && len(data) == 0 || clock.Exceeds(limit+time.Second)
		s.stdout.Add(data)
		s.finder.Feed(data)
		if written += len(data); written > maxOutput {
			return 0, foul(referee.Flood, "it printed more than 1 MiB in one turn: look for a loop that prints without reading")
		}
		if errors.Is(err, io.EOF) {
			if code, ok := s.finder.Last(); ok {
				return code, nil
			}
			if !s.process.Exit.Failed() && s.finder.Farewell() {
				return protocol.GameOver, nil
			}
			return 0, s.crash()
		}
		if err != nil {
			return 0, err
		}
	}
	return 0, ctx.Err()
}

func timeout(limit time.Duration, hint string) *referee.Foul {
	if hint == "" {
		hint = "it must read one code, print one code and a newline, flush its output, and loop"
	}
	return foul(referee.Timeout, "it gave no answer in %v: %s", limit, hint)
}

// hint explains a missing answer, if the output or the practice turn can.
func (s *Session) hint() string {
	if passed := s.finder.Passed(); passed != "" && s.answered {
		return fmt.Sprintf("the line %q was not taken, since its label differs from the first answer's: keep one label, or set answer in %s",
			draw.Clip(passed, 60), SettingsFile)
	}
	return s.program.advice
}

func (s *Session) crash() *referee.Foul {
	reason := fmt.Sprintf("it %s before the game was over", s.process.Exit)
	if s.process.Exit.How != "" {
		reason = "it " + s.process.Exit.How
	}
	if complaint := complaintIn(s.program.withoutPaths(s.process.Stderr.String())); complaint != "" && s.process.Exit.Failed() {
		reason += fmt.Sprintf(", saying %q", complaint)
	}
	if hint := s.hint(); hint != "" {
		reason += ": " + hint
	} else if !s.process.Exit.Failed() {
		reason += ": it must keep reading and answering until a code starts with 9"
	}
	return foul(referee.Crash, "%s", reason)
}

// complaintIn returns the line of standard error that best says what went wrong.
func complaintIn(stderr string) string {
	var best string
	named := false
	for line := range strings.Lines(stderr) {
		lower := strings.ToLower(line)
		names := strings.Contains(lower, "error:") || strings.Contains(lower, "exception") || strings.Contains(lower, "panic") ||
			strings.HasPrefix(lower, "program received")
		if strings.TrimSpace(line) != "" && (names || !named) {
			best, named = line, names
		}
	}
	return draw.Clip(strings.TrimSpace(best), 120)
}

// Qualify adds to a foul that the referee found in the program's answers any
// reason to think that they were misread.
func (s *Session) Qualify(foul *referee.Foul) {
	doubt := s.program.rule.Doubt()
	if s.early {
		doubt = "it prints more than one line a turn that looks like its answer"
	}
	if doubt != "" && !s.failed {
		foul.Reason += ". But " + withRemedy(doubt)
	}
}

func withRemedy(doubt string) string {
	return fmt.Sprintf(`%s; if it is misread, print "Answer: 045" on a line of its own, or set answer in %s`, doubt, SettingsFile)
}

// End sends 900 if gameOver is set, and leaves no process behind.
func (s *Session) End(gameOver bool) {
	if s.process == nil {
		return
	}
	defer s.process.Stop()
	if !gameOver {
		return
	}
	s.process.Send([]byte(s.program.spacing.Line(protocol.GameOver)))
	if !s.leavesTraces || s.failed {
		return
	}
	// It may have something to save, but one that never ends is not waited for long each game.
	grace := time.Second
	if s.program.lingered.Load() >= 2 {
		grace = 2 * sandbox.Tick
	}
	s.process.CloseInput()
	for clock, start := s.process.NewClock(), time.Now(); !clock.Exceeds(grace) && time.Since(start) < time.Second; clock.Look() {
		if _, err := s.process.Read(sandbox.Tick); err != nil {
			return
		}
	}
	s.program.lingered.Add(1)
}

// Evidence is what a program wrote last, as it wrote it: make it safe before showing it.
type Evidence struct {
	Answer         string // the line last taken as an answer
	Stdout, Stderr string // the last lines of each
}

// Evidence returns what the program wrote last. Call it after End.
func (s *Session) Evidence() Evidence {
	if s.process == nil {
		return s.program.shown
	}
	return Evidence{s.finder.Taken(), lastLines(s.stdout.String()), lastLines(s.program.withoutPaths(s.process.Stderr.String()))}
}

// backtraceFrame matches the bare addresses with which gfortran buries its message.
var backtraceFrame = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#\d+ +0x[0-9a-f]+ in |^\tat (\.\./|\./csu/)`) })

func lastLines(text string) string {
	const most = 12
	lines := strings.Split(strings.TrimRight(text, " \r\n"), "\n")
	lines = slices.DeleteFunc(lines, backtraceFrame().MatchString)
	return strings.Join(lines[max(0, len(lines)-most):], "\n")
}

func foul(fault referee.Fault, format string, args ...any) *referee.Foul {
	return &referee.Foul{Fault: fault, Reason: fmt.Sprintf(format, args...)}
}
