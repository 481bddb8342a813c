package source

import (
	"regexp"
	"slices"
	"strings"

	"battleship/internal/textfile"
)

// makefileFlags returns the flags in a Makefile that can decide whether a program builds
// and that can run nothing: definitions, folders of headers, libraries and Fortran's source form.
func makefileFlags(makefile File) (flags []string) {
	text := regexp.MustCompile(`(?m)#.*`).ReplaceAllString(textfile.Decode(makefile.Data), "")
	text = withVariables(strings.ReplaceAll(text, "\\\n", " "))
	const (
		value = `(?:\\["']|"[^"\n$]*"|'[^'\n$]*'|[\w.+/-])+`
		// -D and -I may have a space after them, and -l may not, since many commands have a -l of their own.
		flag = `(?:^|[\s=])(-D[ \t]*[A-Za-z_]\w*(?:=` + value + `)?|-I[ \t]*[\w./][\w./-]*|-l\w+|` +
			`-fopenmp|-cpp|-ffree-form|-ffixed-form|-fdollar-ok|-fno-range-check)`
	)
	unquote := regexp.MustCompile(`\\(["'])|"([^"]*)"|'([^']*)'`)
	for _, match := range regexp.MustCompile(flag).FindAllStringSubmatch(text, -1) {
		letter, rest := match[1][:2], strings.TrimSpace(match[1][2:])
		flags = append(flags, letter+unquote.ReplaceAllString(rest, "$1$2$3"))
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

// withVariables fills in each variable that holds one word, as in -DSIZE=$(SIZE).
func withVariables(text string) string {
	values := map[string]string{}
	for _, match := range regexp.MustCompile(`(?m)^(\w+)[ \t]*[:?]?=[ \t]*([\w./-]{1,100})[ \t]*$`).FindAllStringSubmatch(text, -1) {
		values[match[1]] = match[2]
	}
	return regexp.MustCompile(`\$[({]\w+[)}]`).ReplaceAllStringFunc(text, func(use string) string {
		if value, known := values[use[2:len(use)-1]]; known {
			return value
		}
		return use
	})
}
