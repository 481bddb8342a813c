package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/draw"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
	"battleship/referee"
)

// A Finding is the line of source at which a program stopped.
type Finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Source  string `json:"source,omitempty"`  // the text of that line
	Message string `json:"message,omitempty"` // what a run-time check said
}

// String returns the place and the message, as a compiler would write them.
func (f *Finding) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message), ": ")
}

// findsNoBug plays the debug build. It is never a fault, since grades use the normal build.
func (s *step) findsNoBug(ctx context.Context) (_ string, err error) {
	if s.debugBuild, err = s.runner.DebugBuild(ctx, s.entry, s.program); err != nil {
		if ctx.Err() != nil {
			return "", err
		}
		return "", entry.ErrNoDebugBuild
	}
	if s.Input != nil {
		return "", nil // the build serves only to find the line of a fault
	}
	err = s.playSeries(ctx)
	foul, fouled := errors.AsType[*referee.Foul](err)
	if !fouled {
		return draw.Plural(len(s.games), "game"), err
	}
	s.finding = s.findingIn(s.games[len(s.games)-1])
	if s.finding == nil {
		return fmt.Sprintf("the debug build had the fault %s, with no line to show", foul.Fault), errNotSeen
	}
	return fmt.Sprintf("stopped at %s:%d", s.finding.File, s.finding.Line), nil
}

// locate returns the line behind a game's fault, and another line at which the
// debug build stops. Either may be nil. A line is given as the fault's only if
// the game's own output names it, or if the system killed the program and the
// debug build stops on the same turn of that game.
func (s *step) locate(ctx context.Context, g game) (line, other *Finding) {
	line = s.findingIn(g)
	other = s.finding
	if line == nil && s.debugBuild != nil && g.Foul.Fault != referee.Timeout {
		again, _ := s.play(ctx, g.setup) // whatever goes wrong, there is just no finding
		if g.evidence.Killed && again.Turn == g.Turn {
			line = s.findingIn(again)
		} else {
			other = cmp.Or(s.findingIn(again), other)
		}
	}
	if line != nil && other != nil && line.File == other.File && line.Line == other.Line {
		return line, nil
	}
	return line, other
}

func (c *checker) findingIn(g game) *Finding {
	if g.Foul == nil || g.Foul.Fault != referee.Crash {
		return nil
	}
	return findLine(g.stderr, c.entry.Files())
}

// findLine returns the innermost place in one of the files that a crash report names, or nil.
func findLine(stderr string, files source.Bundle) *Finding {
	// These are gfortran's form, Python's, and everyone else's.
	places := regexp.MustCompile(`(?m)^At line (\d+) of file (.+?)(?: \(unit.*)?$|File "(.+)", line (\d+)|([^\n:]+\.\w+):(\d+)`).
		FindAllStringSubmatch(strings.ReplaceAll(stderr, "\r", ""), -1)
	if strings.Contains(stderr, "most recent call last") {
		slices.Reverse(places)
	}
	for _, place := range places {
		for _, file := range files {
			if !endsWithFile(place[2]+place[3]+place[5], file.Name) {
				continue
			}
			line, _ := strconv.Atoi(place[1] + place[4] + place[6]) // too long a number is no line
			if lines := strings.Split(textfile.Decode(file.Data), "\n"); 1 <= line && line <= len(lines) {
				return &Finding{file.Name, line, draw.Clip(strings.TrimSpace(lines[line-1]), 160), checkMessage(stderr)}
			}
		}
	}
	return nil
}

// endsWithFile reports whether text ends with a file's name. A build may change the extension.
func endsWithFile(text, name string) bool {
	before, ends := strings.CutSuffix(strings.TrimSuffix(text, path.Ext(text)), source.Stem(path.Base(name)))
	named, isSource := source.LanguageOf(text)
	actual, _ := source.LanguageOf(name)
	sameKind := path.Ext(text) == path.Ext(name) || isSource && named.Name == actual.Name
	return ends && sameKind && (before == "" || strings.ContainsAny(before[len(before)-1:], "/\\( \t"))
}

// checkMessage returns what a run-time check or a sanitizer said.
func checkMessage(stderr string) string {
	if strings.Contains(stderr, "< this->size()' failed") { // the C++ library's own check
		return "an index is out of bounds"
	}
	found := regexp.MustCompile(`(?:runtime error|ERROR: AddressSanitizer): (.+?)(?: on (?:unknown )?address.*)?\r?\n|(?:Program received signal |panicked at .*\n)(.+)`).
		FindStringSubmatch(stderr)
	if found == nil {
		return ""
	}
	return draw.Clip(strings.TrimRight(found[1]+found[2], ".\r"), 160)
}
