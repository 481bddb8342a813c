package source

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Version says which compiler or interpreter a tool is.
type Version struct {
	// Name is the tool's own, except that it is clang where gcc stands for that, as on macOS.
	Name string
	// Number, as in 12.2.0, is empty if the tool does not say.
	Number string
}

const clang = "clang"

func (v Version) String() string { return strings.TrimSpace(v.Name + " " + v.Number) }

// versionQuestion returns the arguments that make a tool print its version.
func versionQuestion(name string) []string {
	switch name {
	case "go":
		return []string{"version"}
	case "javac", "java":
		return []string{"-version"}
	}
	return []string{"--version"}
}

// parseVersion reads a line such as "gcc (Debian 12.2.0-14) 12.2.0" or "Apple clang version 15.0.0 (clang-1500.3.9.4)".
func parseVersion(name, output string) Version {
	output = regexp.MustCompile(`\(.*?\)|(?m)^.*Picked up .*`).ReplaceAllString(output, "") // a packager's words, and Java's options
	if strings.Contains(output, "clang version") {
		name = clang
	}
	number := cmp.Or(regexp.MustCompile(`\d+(\.\d+)+`).FindString(output), regexp.MustCompile(`\b\d+\b`).FindString(output))
	return Version{Name: name, Number: number}
}

// isBefore reports whether the version is known to be older than a release such as "21" or "1.23".
func (v Version) isBefore(release string) bool {
	numbers := func(text string) (all []int) {
		for part := range strings.SplitSeq(text, ".") {
			number, _ := strconv.Atoi(part) // both texts hold only digits and dots
			all = append(all, number)
		}
		return all
	}
	return v.Number != "" && slices.Compare(numbers(v.Number), numbers(release)) < 0
}

// A feature is a part of a language that compilers have only from some release on.
type feature struct {
	since string
	// when matches a Failure's Detail from an older compiler. A build that succeeds has an empty Detail.
	when string
}

// NeededRelease returns the release of its compiler that the program is known to need,
// if the installed one is older, or else "". The failure is zero if the program was built.
func (r Recipe) NeededRelease(installed Version, failure Failure) (release string) {
	for _, f := range r.features {
		if installed.isBefore(f.since) && regexp.MustCompile(f.when).MatchString(failure.Detail) {
			installed.Number = f.since // so that the latest of several is returned
			release = f.since
		}
	}
	return release
}
