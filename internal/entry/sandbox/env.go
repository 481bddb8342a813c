package sandbox

import (
	"slices"
	"strings"
)

// WithEnv returns a copy of env with the NAME=value settings in force.
func WithEnv(env []string, settings ...string) []string {
	var names []string
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		names = append(names, name)
	}
	return append(WithoutEnv(env, names...), settings...)
}

// WithoutEnv returns a copy of env that lacks the named variables.
func WithoutEnv(env []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(names, strings.ToUpper(name))
	})
}
