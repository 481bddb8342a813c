package player

import (
	"regexp"
	"strings"
	"sync"
)

// Evidence is what a program wrote last, as it wrote it: make it safe before showing it.
type Evidence struct {
	Answer         string // the line last taken as an answer
	Stdout, Stderr string // the last lines of each
	// MayBeMisread says that the referee may have missed or mistaken an answer.
	// The reason for the program's foul then advises a setting in SettingsFile.
	MayBeMisread bool
	// Warning is the first line with convention.WarningPrefix that it wrote in the game.
	Warning string
	// Killed says that the system ended it, as it does after a bad memory access.
	Killed bool
}

// Evidence returns what the program wrote last.
func (s *Session) Evidence() Evidence {
	if s.process == nil {
		return s.program.lastOutput
	}
	return Evidence{
		Answer:       s.finder.Taken(),
		Stdout:       lastLines(s.stdout.String()),
		Stderr:       lastLines(s.Stderr()),
		MayBeMisread: s.mayBeMisread(),
		Warning:      s.process.Stderr.Warning,
		Killed:       s.failed && s.process.Exit.How != "",
	}
}

func (s *Session) mayBeMisread() bool {
	switch {
	case !s.failed:
		return s.doubt() != ""
	case s.answered:
		return s.finder.Passed() != ""
	}
	return s.program.lastOutput.MayBeMisread
}

// Stderr returns the last few thousand bytes of the program's standard error.
func (s *Session) Stderr() string {
	if s.process == nil {
		return s.program.lastOutput.Stderr
	}
	return s.program.spec.WithoutPaths(s.process.Stderr.String())
}

// backtraceLine matches the addresses and system files that gfortran prints after its message.
var backtraceLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(#\d+ +0x[0-9a-f]+ in |\tat (\.\./|\./\w+/\.\./|\./csu/)|Backtrace for this error:|Error termination\. Backtrace:).*\n?`)
})

func withoutBacktrace(text string) string { return backtraceLine().ReplaceAllString(text, "") }

func lastLines(text string) string {
	const maxLines = 12
	lines := strings.Split(strings.TrimRight(withoutBacktrace(text), " \r\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-maxLines):], "\n")
}
