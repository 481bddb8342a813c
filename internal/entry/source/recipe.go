package source

import (
	"regexp"
	"slices"
)

// A Recipe is how to build and run a submission. Each command starts with the
// name of a tool or a file. Builds run in the folder that holds Files.
type Recipe struct {
	Language Language // zero for a ready-made program, or the entry's own commands
	Main     string   // the file that is the program, as it was handed in, if one is
	Notes    []string // what was guessed or adapted, as lower-case clauses
	Files    Bundle   // as the tools need them
	Builds   [][]string
	BuildEnv []string
	Run      []string
	// RunsInCopy is set if Run needs the files in its working folder.
	RunsInCopy bool
	// SharesCache is set if the builds run none of the student's code, so that
	// they can be trusted with the folder Cache, which all entries share.
	SharesCache bool
	// Fixes are tried in order when the build fails.
	Fixes []Fix

	// LibraryAdvice says what to do about a missing library, if installing it would not help.
	LibraryAdvice string
	hints         []hint
	// tooOld matches an error that a newer compiler would not give.
	tooOld string
	// features are those of the language that some compilers in use are too old for.
	features []feature
}

// Placeholders in a Recipe.
const (
	Home  = "{home}" // the folder that holds the files
	Cache = "{cache}"
)

// binary is what compilers are told to write: a name that no student's file
// has, with the extension that Windows needs.
const binary = Home + "/.entry.exe"

// An Accelerator is built once a run, in a folder of its own, and read by all
// the programs of a language. If it cannot be built they run without it.
type Accelerator struct {
	Files  Bundle
	Builds [][]string
	Flags  []string // the first arguments of each program's interpreter
}

// A Fix changes a recipe so that it accepts a program which builds on the student's machine.
type Fix struct {
	// when matches the first error that the fix is for. Without it, the fix is
	// a guess that is kept only if the program then builds.
	when string
	// alsoGuess has the fix tried as a guess on any other error.
	alsoGuess bool
	add       []string // arguments for the last build command
	without   []string // arguments to take from it
	file      File     // replaces the file of that name, if it has one
	note      string
}

// Suits reports whether the fix is worth trying on a failed build.
func (f Fix) Suits(failure Failure) bool {
	return f.alsoGuess || f.isFor(failure)
}

func (f Fix) isFor(failure Failure) bool {
	return regexp.MustCompile(f.when).MatchString(failure.First)
}

// Helped reports whether to keep a fix after which the build still fails. It does if the
// error has moved on, or shows a library that the student links with.
func (f Fix) Helped(before, after Failure) bool {
	cameNearer := f.when != "" && f.isFor(before) && after.First != before.First
	return cameNearer || MissingLibrary(after.Detail, nil) != "" && MissingLibrary(before.Detail, nil) == ""
}

// With returns the recipe with a fix made.
func (r Recipe) With(fix Fix) Recipe {
	r = r.WithFlags(fix.add...)
	last := &r.Builds[len(r.Builds)-1]
	*last = slices.DeleteFunc(*last, func(arg string) bool { return slices.Contains(fix.without, arg) })
	if fix.file.Name != "" {
		r.Files = append(slices.DeleteFunc(slices.Clone(r.Files), func(f File) bool { return f.Name == fix.file.Name }), fix.file)
	}
	if fix.note != "" {
		r.Notes = slices.Concat(r.Notes, []string{fix.note})
	}
	return r
}

// WithFlags returns the recipe with more arguments for its last build command.
func (r Recipe) WithFlags(flags ...string) Recipe {
	r.Builds = slices.Clone(r.Builds)
	last := &r.Builds[len(r.Builds)-1]
	*last = slices.Concat(*last, flags)
	return r
}

// arguments returns the files' names in a form that no tool takes for an option.
func arguments(files ...*sourceFile) (args []string) {
	for _, file := range files {
		args = append(args, "./"+file.Name)
	}
	return args
}
