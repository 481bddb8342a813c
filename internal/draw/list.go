package draw

import (
	"slices"
	"strings"
)

// Separator returns what stands between some names in a list. A name such as "Lovelace, Ada" needs more than a comma.
func Separator(names []string) string {
	if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, ",") }) {
		return "; "
	}
	return ", "
}

// List joins names with their Separator.
func List(names []string) string { return strings.Join(names, Separator(names)) }

// Stopped ends a text with a full stop, unless it has an ending.
func Stopped(text string) string {
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}
