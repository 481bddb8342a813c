package source

import (
	"regexp"
	"slices"
	"strings"
)

// A Failure is the output of a failed build, read for its cause.
type Failure struct {
	First   string // the first real error, after its file and line; it may be empty
	Excerpt string // the lines around it
	Detail  string // that error as it was printed, with the lines that quote and explain it
}

// ReadFailure finds the first error in the output of a compiler, a linker or an interpreter.
func ReadFailure(output string) Failure {
	var (
		isError = regexp.MustCompile(`(?i)error\b[:\[]|undefined (reference|symbol)|multiple definition|not found|cannot find|\.go:\d+:|^go: |build constraints exclude`)
		// Quoted source, warnings and the closing remarks of drivers are not the cause.
		isNoise = regexp.MustCompile(`(?i)^\s*\d*\s*\||\b(warning|note): |^(collect2|make)\b.*(returned|\*\*\*)|^go: (finding|downloading)`)
		// These give the place on a line of its own: gfortran, a template in C++, Node.js and Python.
		placeAbove = regexp.MustCompile(`^(.+):(\d+):[\d-]+:(?: +required from here)?$|^(?:file://)?(.+js):(\d+)$|^ *File "(.+)", line (\d+)`)
	)
	lines := strings.Split(strings.TrimRight(output, "\n"), "\n")
	// gcc remarks on our flags for other versions of it, but only when the build fails.
	lines = slices.DeleteFunc(lines, regexp.MustCompile(`unrecognized command.line option .{1,3}Wno-`).MatchString)
	place := ""
	for i, line := range lines {
		if parts := placeAbove.FindStringSubmatch(line); parts != nil {
			place = strings.Join(slices.DeleteFunc(parts[1:], func(part string) bool { return part == "" }), ":") + ": "
			continue
		}
		if !isError.MatchString(line) || isNoise.MatchString(line) {
			continue
		}
		if i+1 < len(lines) && strings.Contains(lines[i+1], "--> ") { // rustc gives it below
			place = strings.TrimLeft(lines[i+1], " ->") + ": "
		}
		const maxDetailLines = 6
		detail := lines[i:min(len(lines), i+maxDetailLines)]
		if next := slices.IndexFunc(detail[1:], func(l string) bool { return isError.MatchString(l) && !isNoise.MatchString(l) }); next >= 0 {
			detail = detail[:1+next]
		}
		return Failure{First: withPlace(place, line), Excerpt: excerpt(lines, i), Detail: strings.Join(detail, "\n")}
	}
	return Failure{Excerpt: excerpt(lines, 0)}
}

// withPlace returns an error that starts with a file of the student's, where it can.
func withPlace(place, line string) string {
	linker := regexp.MustCompile(`^\S*\bld(\.\w+)?: |\S+\.o:|\(\.\w+\S*\):`)
	if strings.Contains(line, "undefined reference") || strings.Contains(line, "multiple definition") {
		line = linker.ReplaceAllString(line, "")
	}
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "./") {
		place = ""
	} else if place != "" {
		line = regexp.MustCompile(`^\S+:\d+:\d+: `).ReplaceAllString(line, "") // a place in a library's header
	}
	return regexp.MustCompile(`(^|[ ;])(\./|\.renamed/)+`).ReplaceAllString(place+line, "$1")
}

func excerpt(lines []string, firstError int) string {
	const maxLines, above, maxBytes = 30, 6, 4 << 10
	lines = lines[max(0, firstError-above):]
	text := strings.Join(lines[:min(len(lines), maxLines)], "\n")
	return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
}

// A hint explains an error whose own words hide its cause.
type hint struct {
	when string // matches the first error, followed by the lines around it
	text string
}

// Hint returns what a failure means, if the recipe knows, or nothing.
func (r Recipe) Hint(failure Failure) string {
	for _, h := range r.hints {
		if regexp.MustCompile(h.when).MatchString(failure.First + "\n" + failure.Excerpt) {
			return h.text
		}
	}
	return ""
}

// NeedsNewerTool reports whether a newer compiler would not have failed in this way.
func (r Recipe) NeedsNewerTool(failure Failure) bool {
	return r.Language.Name != "" && r.Reports("internal compiler error", failure.First) || r.tooOld != "" && r.Reports(r.tooOld, failure.First)
}

// Reports is whether a build's output matches a regular expression in the
// tool's own words, and not by quoting the submission, as #error does.
func (r Recipe) Reports(pattern, output string) bool {
	words := regexp.MustCompile(pattern)
	return words.MatchString(output) && !strings.Contains(output, "#error") &&
		!slices.ContainsFunc(r.Files, func(f File) bool { return isSource(f.Name) && words.Match(f.Data) })
}
