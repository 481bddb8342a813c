package source

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"battleship/internal/textfile"
)

// Plan returns the recipe for a submission, and tidies the names and encodings
// of its files to suit the tools. An error tells the student why nothing in it
// can be run.
func Plan(files Bundle) (Recipe, error) {
	if !slices.ContainsFunc(files, func(f File) bool {
		_, isSource := LanguageOf(f.Name)
		return !isSource || len(bytes.TrimSpace(f.Data)) > 0
	}) {
		return Recipe{}, errors.New("it is empty: was it saved before it was handed in?")
	}
	if _, isModule := files.Find("go.mod"); isModule {
		return goModule(files)
	}
	Tidy(files)
	var found []program
	for _, l := range table() {
		found = append(found, l.programs(files)...)
	}
	if len(found) == 0 {
		return readyMade(files)
	}
	// A helper script, or an old version in a folder, does not compete with the program.
	found = prefer(found, func(p program) bool { return p.declared })
	found = prefer(found, func(p program) bool { return !p.language.script })
	shallowest := slices.MinFunc(found, func(a, b program) int { return depth(a.main) - depth(b.main) })
	found = prefer(found, func(p program) bool { return depth(p.main) == depth(shallowest.main) })
	found = prefer(found, func(p program) bool {
		return slices.Contains([]string{"main", "__main__", "index"}, strings.ToLower(Stem(path.Base(p.main.Name))))
	})
	if len(found) > 1 {
		return Recipe{}, fmt.Errorf("it holds more than one main program (%s and %s): remove all but one, or set build and run in entry.toml",
			found[0].main.Name, found[1].main.Name)
	}
	chosen := found[0]
	main := chosen.main.Name
	recipe := chosen.language.recipe(chosen.main, chosen.others)
	recipe.Main = main
	recipe.Language = chosen.language.Name
	if slices.ContainsFunc(files, func(f File) bool { return strings.HasPrefix(f.Name, "include/") }) {
		recipe.Env = append(recipe.Env, "CPATH=include")
	}
	return recipe, nil
}

// Tidy turns source files and scripts into plain UTF-8.
func Tidy(files Bundle) {
	for i, file := range files {
		_, isSource := LanguageOf(file.Name)
		if isSource || file.System() == AnyUnix || slices.Contains([]string{".h", ".hpp", ".inc"}, strings.ToLower(path.Ext(file.Name))) {
			if text := textfile.Decode(file.Data); !strings.Contains(text, "\x00") { // a script may carry a payload
				files[i].Data = []byte(text)
			}
		}
	}
}

// A program is one way to read a submission.
type program struct {
	language Language
	main     *File
	others   []*File
	declared bool // main looks like a main program
}

func (l Language) programs(files Bundle) []program {
	var mains, others []*File
	isMain := regexp.MustCompile(l.main)
	for i := range files {
		file := &files[i]
		// To gcc, .C is C++; to a student on Windows it is C.
		if path.Ext(file.Name) == ".C" && regexp.MustCompile(`<iostream>|\bnamespace\b|\bstd::`).Match(file.Data) {
			setExtension(file, ".cpp")
		}
		if !l.owns(file.Name) {
			continue
		}
		setExtension(file, strings.ToLower(path.Ext(file.Name)))
		if isMain.Match(file.Data) {
			mains = append(mains, file)
		} else {
			others = append(others, file)
		}
	}
	var found []program
	if l.script {
		all := slices.Concat(mains, others)
		imported := imports(all)
		for _, file := range all {
			if len(all) == 1 || !imported[Stem(path.Base(file.Name))] {
				found = append(found, program{l, file, nil, slices.Contains(mains, file)})
			}
		}
		return found
	}
	for _, main := range mains {
		found = append(found, program{l, main, withoutOldVersions(others, mains, main), true})
	}
	if len(mains) == 0 && len(others) > 0 {
		// Fortran needs no PROGRAM line, and elsewhere the compiler says best what is missing.
		found = append(found, program{l, others[0], others[1:], false})
	}
	return found
}

// withoutOldVersions drops the files that lie beside a main program in another folder.
func withoutOldVersions(files, mains []*File, chosen *File) []*File {
	foreign := map[string]bool{}
	for _, main := range mains {
		foreign[path.Dir(main.Name)] = path.Dir(main.Name) != path.Dir(chosen.Name)
	}
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return foreign[path.Dir(f.Name)] })
}

// imports returns the words that the scripts' import lines hold, a script's own name aside.
func imports(scripts []*File) map[string]bool {
	lines := regexp.MustCompile(`(?m)^\s*import\s.*|^\s*from\s+\S+|\brequire\(.*?\)`)
	words := regexp.MustCompile(`[\pL\pN_-]+`)
	imported := map[string]bool{}
	for _, script := range scripts {
		for _, line := range lines.FindAllString(string(script.Data), -1) {
			for _, word := range words.FindAllString(line, -1) {
				imported[word] = imported[word] || word != Stem(path.Base(script.Name))
			}
		}
	}
	return imported
}

func depth(file *File) int { return strings.Count(file.Name, "/") }

// prefer returns those that are wanted, or all if none is.
func prefer[T any](all []T, wanted func(T) bool) []T {
	if some := slices.DeleteFunc(slices.Clone(all), func(t T) bool { return !wanted(t) }); len(some) > 0 {
		return some
	}
	return all
}

// goModule builds a module's main package, whatever else the submission holds.
func goModule(files Bundle) (Recipe, error) {
	isMain := regexp.MustCompile(`(?m)^package main\b`)
	var dirs []string
	for _, file := range files {
		parts := strings.Split(file.Name, "/")
		if path.Ext(file.Name) == ".go" && !slices.Contains(parts, "vendor") && !slices.Contains(parts, "testdata") && isMain.Match(file.Data) {
			dirs = append(dirs, path.Dir(file.Name))
		}
	}
	slices.Sort(dirs)
	switch dirs = prefer(slices.Compact(dirs), func(dir string) bool { return dir == "." }); len(dirs) {
	case 0:
		return Recipe{}, errors.New("it has a go.mod but no package main")
	case 1:
		return goBuild("./" + dirs[0]), nil
	}
	return Recipe{}, fmt.Errorf("it holds more than one package main (%s and %s): set build and run in entry.toml", dirs[0], dirs[1])
}

// readyMade runs a submission that has no source code.
func readyMade(files Bundle) (Recipe, error) {
	programs := prefer(files, func(f File) bool { return f.System() != "" })
	programs = prefer(programs, runsHere)
	switch first := programs[0]; {
	case runsHere(first) && len(programs) == 1:
		return Recipe{Run: []string{Home + "/" + first.Name}}, nil
	case runsHere(first):
		return Recipe{}, fmt.Errorf("it holds more than one program (%s and %s): set run in entry.toml", first.Name, programs[1].Name)
	case first.System() != "":
		return Recipe{}, fmt.Errorf("%s is a program for %s, and this machine runs %s: hand in the source code", first.Name, first.System(), runtime.GOOS)
	}
	for _, file := range files {
		if _, wasSource := LanguageOf(Stem(file.Name)); wasSource {
			return Recipe{}, fmt.Errorf("%s has one extension too many: save it as plain text named %s", file.Name, Stem(file.Name))
		}
		if IsArchive(file.Name) {
			return Recipe{}, fmt.Errorf("%s is an archive inside the submission: hand in that archive, or what it holds", file.Name)
		}
		if slices.Contains([]string{".rar", ".7z", ".xz", ".bz2", ".gz"}, strings.ToLower(path.Ext(file.Name))) {
			return Recipe{}, fmt.Errorf("%s is a kind of archive that cannot be opened here: use .zip or .tar.gz", file.Name)
		}
	}
	return Recipe{}, fmt.Errorf("nothing in it can be run: %s is not a program, nor named as source code in %s (for another language, set run in entry.toml)",
		files[0].Name, names())
}

func runsHere(file File) bool {
	return file.System() == runtime.GOOS || file.System() == AnyUnix && runtime.GOOS != "windows"
}
