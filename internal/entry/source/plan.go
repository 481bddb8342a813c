package source

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"battleship/internal/textfile"
)

// Plan returns the recipe for a submission. An error tells the student why
// nothing in it can be run.
func Plan(files Bundle) (Recipe, error) {
	if !slices.ContainsFunc(files, func(f File) bool { return !isSource(f.Name) || len(bytes.TrimSpace(f.Data)) > 0 }) {
		return Recipe{}, errors.New("it is empty: was it saved before it was handed in?")
	}
	files = withoutSelections(Tidy(files))
	if _, isModule := files.Find("go.mod"); isModule {
		return goModule(files)
	}
	var found []program
	for _, l := range Languages() {
		found = append(found, l.programs(files)...)
	}
	if len(found) == 0 {
		return readyMade(files)
	}
	chosen, notes, err := choose(found)
	if err != nil {
		return Recipe{}, err
	}
	main := chosen.main.Name
	recipe := chosen.language.recipe(chosen)
	recipe.Language, recipe.Main, recipe.Notes = chosen.language, main, append(notes, recipe.Notes...)
	// A script that looks for its own folder may mean to write there, so it runs from the copy that each game gets.
	recipe.RunsInCopy = chosen.language.isScript() && files.FirstUse(`__file__|__dirname|import\.meta`) != ""
	if recipe.RunsInCopy {
		for i, word := range recipe.Run {
			recipe.Run[i] = strings.Replace(word, Home, ".", 1)
		}
	}
	recipe.Files = slices.Concat(files, recipe.Files)
	recipe.Files = append(recipe.Files, chosen.dataFiles(recipe.Files)...)
	return recipe, nil
}

// Tidy returns the files with their sources and scripts in plain UTF-8, under
// names that this system allows.
func Tidy(files Bundle) Bundle {
	files = slices.Clone(files)
	for i, file := range files {
		files[i].Name = allowedName(file.Name, runtime.GOOS)
		if isSource(file.Name) || IsHeader(file.Name) || file.Name == "go.mod" || file.System() == AnyUnix {
			if text := textfile.Decode(file.Data); !strings.Contains(text, "\x00") { // a script may carry a payload
				files[i].Data = []byte(text)
			}
		}
	}
	return files
}

// withoutSelections leaves out the file in which an editor's Code Runner ran some selected lines, unless it is the only source.
func withoutSelections(files Bundle) Bundle {
	rest := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return Stem(path.Base(f.Name)) == "tempCodeRunnerFile" })
	if slices.ContainsFunc(rest, func(f File) bool { return isSource(f.Name) }) {
		return rest
	}
	return files
}

func isSource(name string) bool {
	_, known := LanguageOf(name)
	return known
}

// IsHeader reports whether a file is named as one that source files include.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".tpp", ".inc", ".fi"}, strings.ToLower(path.Ext(name)))
}

// readyMade runs a submission that has no source code.
func readyMade(files Bundle) (Recipe, error) {
	thirdParty := files.thirdParty()
	programs := prefer(files, func(f File) bool { return !thirdParty(f.Name) })
	programs = prefer(programs, func(f File) bool { return f.System() != "" })
	programs = prefer(programs, runsHere)
	switch first := programs[0]; {
	case thirdParty(first.Name):
		return Recipe{}, fmt.Errorf("it holds only installed libraries and built files, such as %s: hand in the source code", first.Name)
	case runsHere(first) && len(programs) == 1:
		return Recipe{Main: first.Name, Files: files, Run: []string{Home + "/" + first.Name}}, nil
	case runsHere(first):
		return Recipe{}, fmt.Errorf("it holds more than one program (%s and %s): set run in entry.toml", first.Name, programs[1].Name)
	case first.System() != "":
		return Recipe{}, fmt.Errorf("%s is a program for %s, and this machine runs %s: hand in the source code", first.Name, first.System(), runtime.GOOS)
	}
	for _, file := range programs {
		if isSource(Stem(file.Name)) {
			return Recipe{}, fmt.Errorf("%s has one extension too many: save it as plain text named %s", file.Name, Stem(file.Name))
		}
		if IsArchive(file.Name) {
			return Recipe{}, fmt.Errorf("%s is an archive inside the submission: hand in that archive, or what it holds", file.Name)
		}
		if slices.Contains([]string{".xz", ".bz2", ".gz"}, strings.ToLower(path.Ext(file.Name))) {
			return Recipe{}, fmt.Errorf("%s is a kind of archive that cannot be opened here: use .zip or .tar.gz", file.Name)
		}
	}
	return Recipe{}, fmt.Errorf("nothing in it can be run: %s is not a program, nor named as source code in %s (for another language, set run in entry.toml)",
		programs[0].Name, NamesOf(Languages()))
}

func runsHere(file File) bool {
	return file.System() == runtime.GOOS || file.System() == AnyUnix && runtime.GOOS != "windows"
}

// prefer returns those that are wanted, or all if none is.
func prefer[T any](all []T, wanted func(T) bool) []T {
	if some := slices.DeleteFunc(slices.Clone(all), func(t T) bool { return !wanted(t) }); len(some) > 0 {
		return some
	}
	return all
}
