package source

import (
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// gccBuild returns the start of a command for gcc, g++ or gfortran. Line numbers
// let the linker name a line. The -f flags keep the optimizer from changing what
// a beginner's program does, which it does differently in each version.
func gccBuild(compiler string) []string {
	return []string{compiler, "-O2", "-g1", "-w", "-fwrapv", "-fno-strict-aliasing", "-o", binary}
}

// gccInputs returns the files to give the compiler, each after those that it
// needs, and a fix that leaves out those that nothing names. needs returns the
// source files that a file, with what it includes, depends on.
func (p program) gccInputs(needs func(file *sourceFile, included []*File) []*sourceFile) ([]*sourceFile, Fix) {
	includes := newIncludes(p.files)
	next := func(file *sourceFile) []*sourceFile {
		return slices.DeleteFunc(needs(file, includes.within(file.File)), func(f *sourceFile) bool { return f.isMain })
	}
	named := reachable([]*sourceFile{p.main}, next)
	// Files beside a main program in another folder belong to that one.
	foreign := map[string]bool{}
	for _, file := range p.sources {
		dir := path.Dir(file.Name)
		if file.isMain && dir != path.Dir(p.main.Name) && !isAside(file.Name) {
			foreign[dir] = true
		}
	}
	unnamed := slices.DeleteFunc(slices.Clone(p.sources), func(f *sourceFile) bool {
		return f.isMain || f.isTest || foreign[path.Dir(f.Name)] || inTestFolder(f.Name) && !inTestFolder(p.main.Name)
	})
	inputs := reachable(append(slices.Clone(named), unnamed...), next)
	included := map[*File]bool{}
	for _, file := range inputs {
		for _, other := range includes.within(file.File) {
			included[other] = included[other] || other != file.File
		}
	}
	inputs = slices.DeleteFunc(inputs, func(f *sourceFile) bool { return included[f.File] && f != p.main })

	var fix Fix
	var left []string
	for _, file := range inputs {
		if !slices.Contains(named, file) {
			fix.without = append(fix.without, arguments(file)...)
			left = append(left, file.Name)
		}
	}
	if len(left) > 0 {
		fix.note = fmt.Sprintf("it builds only without %s, which %s does not use", inWords(left, "and"), p.main.Name)
	}
	return inputs, fix
}

// gccRecipe returns the recipe for a build command, with the fixes and hints
// that C, C++ and Fortran share after the given ones.
func (p program) gccRecipe(build []string, withoutStrays Fix, fixes []Fix, hints ...hint) Recipe {
	hints = append(hints, hint{"^.*undefined reference to .(main|WinMain)", "no file holds a main program"})
	if makefile, ok := p.files.Find("Makefile"); ok {
		if flags := makefileFlags(makefile); len(flags) > 0 {
			fixes = append(fixes, Fix{add: flags, note: fmt.Sprintf("it was built with %s from its %s", strings.Join(flags, " "), makefile.Name)})
		}
		hints = append(hints, hint{`(?i)^.*(undeclared|not declared|undefined|multiple definition|no such file|file not found|cannot open|no implicit type|#error)`,
			`its Makefile was not run: to use it, set build = "make" and run = "./PROGRAM" in entry.toml`})
	}
	if len(withoutStrays.without) > 0 {
		fixes = append(fixes, withoutStrays)
	}
	return Recipe{Builds: [][]string{build}, Run: []string{binary}, Fixes: fixes, hints: hints}
}

// includes follows the #include lines of C and the INCLUDE lines of Fortran.
type includes struct {
	line   *regexp.Regexp
	byName map[string]*File
	byBase map[string][]*File // in lower case
	direct map[*File][]*File
}

func newIncludes(files Bundle) includes {
	in := includes{
		line:   regexp.MustCompile(`(?im)^([ \t#]*include[ \t]*['"])(.+?)(['"])`),
		byName: map[string]*File{}, byBase: map[string][]*File{}, direct: map[*File][]*File{},
	}
	for i, file := range files {
		base := strings.ToLower(path.Base(file.Name))
		in.byName[file.Name] = &files[i]
		in.byBase[base] = append(in.byBase[base], &files[i])
	}
	return in
}

// within returns a file and all that it includes.
func (in includes) within(file *File) []*File { return reachable([]*File{file}, in.resolve) }

// resolve returns the files that a file includes directly. It corrects a line
// that works only on the student's machine, where case does not matter in a
// name, a backslash separates folders, or the project's settings add a folder.
func (in includes) resolve(file *File) []*File {
	if found, done := in.direct[file]; done {
		return found
	}
	var found []*File
	file.Data = in.line.ReplaceAllFunc(file.Data, func(line []byte) []byte {
		parts := in.line.FindSubmatch(line)
		name := string(parts[2])
		if exact := in.byName[path.Join(path.Dir(file.Name), name)]; exact != nil {
			found = append(found, exact)
			return line
		}
		base := allowedName(path.Base(strings.ReplaceAll(name, `\`, "/")), runtime.GOOS)
		alike := in.byBase[strings.ToLower(base)]
		if len(alike) == 0 {
			return line
		}
		meant := nearest(alike, file.Name)
		if meant == file { // as String.h includes the system's string.h
			return line
		}
		found = append(found, meant)
		return slices.Concat(parts[1], []byte(meant.Name), parts[3])
	})
	in.direct[file] = found
	return found
}
