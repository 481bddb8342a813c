package source

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// A Language says how to recognize, build and run the programs of one language.
type Language struct {
	Name       string
	Extensions []string // in lower case
	Tools      []string // the programs that its recipes run
	// KnownGood is a program that answers 011 to every line. A machine that
	// cannot build and run it cannot judge the language.
	KnownGood File
	// DebugFlags are sets of compiler flags that add line numbers and run-time
	// checks. The first set that works on a machine is used.
	DebugFlags [][]string
	// Accelerator, if set, makes the language's programs start sooner.
	Accelerator *Accelerator

	// These are regular expressions. The others see a file without its comments.
	comments string // matches a comment as group 1, and a string so as to pass over it
	main     string // matches a file that could be the program
	test     string // matches a file that uses a testing library
	imports  string // for scripts only: matches the text that names imported files
	input    string // for scripts only: matches a file that reads standard input

	// recipe may rename and edit the files.
	recipe func(program) Recipe
}

// Languages returns all the languages. To add one, write a file like rust.go and list it here.
func Languages() []Language {
	return []Language{fortran(), c(), cPlusPlus(), golang(), java(), rust(), python(), javaScript()}
}

// LanguageOf returns the language that a file's extension names.
func LanguageOf(name string) (Language, bool) {
	for _, l := range Languages() {
		if l.owns(File{Name: name}) {
			return l, true
		}
	}
	return Language{}, false
}

// owns reports whether a file is in the language.
func (l Language) owns(file File) bool { return slices.Contains(l.Extensions, file.extension()) }

// extension returns the extension, in lower case, of the language that the file is in.
func (f File) extension() string {
	has := func(text string) bool { return bytes.Contains(f.Data, []byte(text)) }
	extension := path.Ext(f.Name)
	switch {
	case extension == ".C" && (has("<iostream>") || has("namespace") || has("std::")):
		return ".cpp" // to gcc .C is always C++, and to a student on Windows it is C
	case extension == "" && f.System() == AnyUnix:
		if line, _, _ := bytes.Cut(f.Data, []byte("\n")); bytes.HasSuffix(line, []byte("python3")) {
			return ".py"
		}
	}
	return strings.ToLower(extension)
}

func (l Language) isScript() bool { return l.imports != "" }

// LanguageNamed returns the language of a name, in any case.
func LanguageNamed(name string) (Language, bool) {
	for _, l := range Languages() {
		if strings.EqualFold(l.Name, name) {
			return l, true
		}
	}
	return Language{}, false
}

// NamesOf returns some languages as a choice in words.
func NamesOf(languages []Language) string {
	var all []string
	for _, l := range languages {
		all = append(all, l.Name)
	}
	return inWords(all, "or")
}

// Flags returns the options with which a program of one file is compiled, without those that name files.
func (l Language) Flags() (flags []string) {
	recipe, err := Plan(Bundle{l.KnownGood})
	if err != nil || l.isScript() {
		return nil
	}
	args := recipe.Builds[0][1:]
	for i, arg := range args {
		isFile := strings.Contains(arg, "/") || strings.HasSuffix(arg, l.KnownGood.Name)
		takesAFile := i+1 < len(args) && strings.Contains(args[i+1], Home)
		isForTheCompilersJVM := strings.HasPrefix(arg, "-J")
		if !isFile && !takesAFile && !isForTheCompilersJVM {
			flags = append(flags, arg)
		}
	}
	return flags
}

// inWords returns a list as in "a, b and c".
func inWords(items []string, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
