package source

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

func golang() Language {
	return Language{
		Name: "Go", Extensions: []string{".go"}, Tools: []string{"go"},
		// It imports little, so that it builds quickly with an empty cache.
		KnownGood: File{Name: "good.go", Data: []byte(`package main

import "syscall"

func main() {
	for line := make([]byte, max(4, 64)); ; syscall.Write(syscall.Stdout, []byte("011\n")) {
		if n, _ := syscall.Read(syscall.Stdin, line); n <= 0 {
			return
		}
	}
}
`)},
		comments: cComments, main: `(?m)^func main\(`, test: `"testing"`, recipe: goFiles,
	}
}

// goFiles builds a main file and those beside it, where there is no go.mod.
func goFiles(p program) Recipe {
	files := slices.DeleteFunc(slices.Clone(p.sources), func(f *sourceFile) bool {
		return f != p.main && (f.isMain || path.Dir(f.Name) != path.Dir(p.main.Name) || strings.HasSuffix(f.Name, "_test.go"))
	})
	// Go passes over files with some names, and refuses others.
	if !regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9]*\.go$`).MatchString(path.Base(p.main.Name)) {
		p.main.Name = path.Join(path.Dir(p.main.Name), "entry.main.go")
	}
	return goBuild(p.files, arguments(files...)...)
}

// goModule builds a module's main package, whatever else the submission holds.
func goModule(files Bundle) (Recipe, error) {
	isMain := regexp.MustCompile(`(?m)^package main\b`)
	var all []string
	for _, file := range files {
		parts := strings.Split(file.Name, "/")
		if path.Ext(file.Name) == ".go" && !slices.Contains(parts, "vendor") && !slices.Contains(parts, "testdata") && isMain.Match(file.Data) {
			all = append(all, path.Dir(file.Name))
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	dirs := prefer(all, func(dir string) bool { return dir == "." })
	dirs = prefer(dirs, func(dir string) bool { return !isAside(dir) })
	switch {
	case len(dirs) == 0:
		return Recipe{}, errors.New("it has a go.mod but no package main")
	case len(dirs) > 1:
		return Recipe{}, fmt.Errorf("it holds more than one package main (%s and %s): set build and run in entry.toml", dirs[0], dirs[1])
	}
	recipe := goBuild(files, "./"+dirs[0])
	recipe.Language = golang()
	recipe.Files = files
	recipe.Main = dirs[0]
	if recipe.Main == "." {
		recipe.Main = "the package beside go.mod"
	}
	recipe.Notes = guessNote(recipe.Main, slices.DeleteFunc(slices.Clone(all), func(dir string) bool { return dir == dirs[0] }))
	// go mod init writes the student's exact version, though a patch release adds nothing to the language.
	goMod, _ := files.Find("go.mod")
	goMod.Data = regexp.MustCompile(`(?m)^(go 1\.\d+)\.\d+`).ReplaceAll(goMod.Data, []byte("$1.0"))
	recipe.Fixes = []Fix{{when: recipe.tooOld, file: goMod}}
	return recipe, nil
}

func goBuild(files Bundle, targets ...string) Recipe {
	// A debugger's tables would add a sixth to a first build.
	build := []string{"go", "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-ldflags=-w", "-o", binary}
	return Recipe{
		Builds:        [][]string{append(build, targets...)},
		BuildEnv:      []string{"CGO_ENABLED=0", "GOCACHE=" + Cache},
		Run:           []string{binary},
		SharesCache:   true,
		tooOld:        `requires go >= |requires newer Go version`,
		features:      goFeatures(files),
		LibraryAdvice: "run go mod vendor, and hand in go.mod and vendor too",
	}
}

// goFeatures lists what Go has gained that a small program is likely to use. A
// file with no go.mod does not say which release it was written for.
func goFeatures(files Bundle) []feature {
	features := []feature{
		{"1.22", `cannot range over .*\b(u?int\d*|byte|rune)\b|package math/rand/v2 is not in|undefined: (slices\.Concat|cmp\.Or)\b`},
		{"1.23", `cannot range over .*func\(|package (iter|unique|structs) is not in|undefined: (maps\.(All|Collect|Insert|Keys|Values)|` +
			`slices\.(All|AppendSeq|Backward|Chunk|Collect|Repeat|Sorted|SortedFunc|SortedStableFunc|Values)|rand\.Uint)\b`},
		{"1.24", `generic type (alias|cannot be alias)|package weak is not in|unknown (directive|block type): tool|` +
			`undefined: ((strings|bytes)\.(Lines|SplitSeq|SplitAfterSeq|FieldsSeq|FieldsFuncSeq)|rand\.Text|os\.OpenRoot)\b`},
		{"1.25", `WaitGroup"? has no field or method Go\b`},
		{"1.26", `undefined: errors\.AsType\b|Buffer"? has no field or method Peek\b`},
		{"1.27", `method must have no type parameters|package uuid is not in|undefined: (strings|bytes)\.CutLast\b`},
	}
	constraint := regexp.MustCompile(`(?m)^//go:build go(1\.\d{1,4})$`)
	for _, file := range files {
		if path.Ext(file.Name) != ".go" {
			continue
		}
		if match := constraint.FindSubmatch(file.Data); match != nil {
			features = append(features, feature{string(match[1]), `build constraints exclude|undefined: |main is undeclared`})
		}
		if bytes.Contains(file.Data, []byte("new(")) {
			features = append(features, feature{"1.26", `is not a type`}) // new takes a value
		}
	}
	return features
}
