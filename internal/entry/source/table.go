package source

import (
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// This file knows how to build and run source code: a table of
// languages, the choice of a submission's main program, and where this machine
// keeps the tools.

// A Language is one row of the table.
type Language struct {
	Name       string
	Extensions []string // in lower case
	Tools      []string // the programs that its recipe runs

	// main matches a file that holds a main program.
	main string
	// script is set if files are run as they are, so that any of them could be the program.
	script bool
	// recipe may rename the files.
	recipe func(main *File, others []*File) Recipe
}

// A Recipe is how to build and run a submission. Its commands start with a
// tool's name or a file's. Builds run in the submission's folder; Home stands for it.
type Recipe struct {
	Language string
	Main     string   // the file that is the program, as it was handed in, if one is
	Notes    []string // what was guessed, as whole sentences
	Builds   [][]string
	Run      []string
	Env      []string // for the builds
	// SharesCache is set if the builds run none of the student's code, and can
	// be trusted with the folder Cache, which all entries share.
	SharesCache bool
}

// Placeholders in a Recipe.
const (
	Home  = "{home}"
	Cache = "{cache}"
)

// table lists the languages. To add one, add a row.
func table() []Language {
	return []Language{
		{
			Name: "Fortran", Extensions: []string{".f90", ".f95", ".f03", ".f08", ".f", ".for", ".ftn", ".f77"}, Tools: []string{"gfortran"},
			main: `(?im)^[ \t]*program[ \t]+\w`, recipe: fortran,
		},
		{
			Name: "C", Extensions: []string{".c"}, Tools: []string{"gcc"},
			main: `\bmain\s*\(`, recipe: compiled("gcc", "-lm", "-pthread"),
		},
		{
			Name: "C++", Extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, Tools: []string{"g++"},
			main: `\bmain\s*\(`, recipe: compiled("g++", "-std=gnu++20", "-pthread"),
		},
		{
			Name: "Go", Extensions: []string{".go"}, Tools: []string{"go"},
			main: `(?m)^func main\(`, recipe: goFiles,
		},
		{
			Name: "Java", Extensions: []string{".java"}, Tools: []string{"javac", "java"},
			main: javaMain, recipe: java,
		},
		{
			Name: "Rust", Extensions: []string{".rs"}, Tools: []string{"rustc", "cc"},
			main: `\bfn main\s*\(`, recipe: rust,
		},
		{
			Name: "Python", Extensions: []string{".py"}, Tools: []string{python()},
			main: `\binput\s*\(|\bstdin\b|__main__`, script: true, recipe: interpreted(python()),
		},
		{
			Name: "JavaScript", Extensions: []string{".js", ".mjs", ".cjs"}, Tools: []string{"node"},
			main: `\bstdin\b|Sync\(\s*0\b`, script: true, recipe: interpreted("node"),
		},
	}
}

// LanguageOf returns the language that a file's extension names.
func LanguageOf(name string) (Language, bool) {
	for _, l := range table() {
		if l.owns(name) {
			return l, true
		}
	}
	return Language{}, false
}

func (l Language) owns(name string) bool {
	return slices.Contains(l.Extensions, strings.ToLower(path.Ext(name)))
}

// names returns the languages in words.
func names() string {
	var all []string
	for _, l := range table() {
		all = append(all, l.Name)
	}
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}

func python() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

// binary is what compilers are told to write: a name that no student's file
// has, with the extension that Windows needs.
const binary = Home + "/.entry.exe"

// paths returns the files' names in a form that no tool takes for an option.
func paths(files ...*File) []string {
	var all []string
	for _, file := range files {
		all = append(all, "./"+file.Name)
	}
	return all
}

func setExtension(file *File, extension string) {
	file.Name = strings.TrimSuffix(file.Name, path.Ext(file.Name)) + extension
}

func compiled(compiler string, flags ...string) func(*File, []*File) Recipe {
	return func(main *File, others []*File) Recipe {
		build := slices.Concat([]string{compiler, "-O2", "-I.", "-o", binary}, paths(others...), paths(main), flags)
		return Recipe{Builds: [][]string{build}, Run: []string{binary}}
	}
}

func interpreted(interpreter string) func(*File, []*File) Recipe {
	return func(main *File, _ []*File) Recipe {
		return Recipe{Run: []string{interpreter, Home + "/" + main.Name}}
	}
}

func rust(main *File, _ []*File) Recipe {
	build := []string{"rustc", "-O", "--edition=2021", "--crate-name=entry", "-o", binary, paths(main)[0]}
	return Recipe{Builds: [][]string{build}, Run: []string{binary}}
}

func goFiles(main *File, others []*File) Recipe {
	files := []*File{main}
	for _, file := range others {
		if path.Dir(file.Name) == path.Dir(main.Name) && !strings.HasSuffix(file.Name, "_test.go") {
			files = append(files, file)
		}
	}
	// Go passes over files with some names, and refuses others.
	if !regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9]*\.go$`).MatchString(path.Base(main.Name)) {
		main.Name = path.Join(path.Dir(main.Name), "entry.main.go")
	}
	return goBuild(paths(files...)...)
}

func goBuild(targets ...string) Recipe {
	// A debugger's tables would add a sixth to a first build.
	build := []string{"go", "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-ldflags=-w", "-o", binary}
	return Recipe{
		Language:    "Go",
		Builds:      [][]string{append(build, targets...)},
		Run:         []string{binary},
		Env:         []string{"CGO_ENABLED=0", "GOCACHE=" + Cache},
		SharesCache: true,
	}
}
