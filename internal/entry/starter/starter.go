// Package starter holds a small, correct entry in each of several languages.
package starter

import (
	"embed"
	"fmt"
	"strings"
)

// The sources end in .txt, or Go would take two of them for its own.
//
//go:embed source/*.txt
var sources embed.FS

// Languages returns the names that For takes.
func Languages() []string { return []string{"fortran", "c", "python", "java", "go"} }

// For returns a language's starter entry and a name for its file.
func For(language string) (name string, source []byte, err error) {
	name, known := map[string]string{
		"fortran": "starter.f90", "c": "starter.c", "python": "starter.py", "java": "Starter.java", "go": "starter.go",
	}[strings.ToLower(language)]
	if !known {
		return "", nil, fmt.Errorf("there is no starter in %q: choose from %s", language, strings.Join(Languages(), ", "))
	}
	source, err = sources.ReadFile("source/" + name + ".txt")
	return name, source, err
}
