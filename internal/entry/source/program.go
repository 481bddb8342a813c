package source

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A sourceFile is a file of the student's own in a known language.
type sourceFile struct {
	*File
	code     string // without comments
	isMain   bool   // it could be the program
	isTest   bool   // it uses a testing library
	imported bool   // a script that is no test imports it
	reads    bool   // it reads standard input, or imports a script that does
}

// A program is one way to read a submission.
type program struct {
	language Language
	main     *sourceFile
	sources  []*sourceFile // all that are in the language
	files    Bundle        // the whole submission
}

// programs returns the ways to read a submission as a program in the language.
func (l Language) programs(files Bundle) (found []program) {
	sources := l.sourcesIn(files)
	if l.isScript() && len(sources) > 0 {
		l.traceImports(sources)
	}
	for _, file := range sources {
		if file.isMain || l.isScript() {
			found = append(found, program{l, file, sources, files})
		}
	}
	if len(found) == 0 && len(sources) > 0 {
		// The compiler says best what is missing.
		found = append(found, program{l, sources[0], sources, files})
	}
	return found
}

func (l Language) sourcesIn(files Bundle) (sources []*sourceFile) {
	if !slices.ContainsFunc(files, l.owns) {
		return nil
	}
	comments, main, test := regexp.MustCompile(l.comments), regexp.MustCompile(l.main), regexp.MustCompile(l.test)
	thirdParty := files.thirdParty()
	for i, file := range files {
		if thirdParty(file.Name) || !l.owns(file) {
			continue
		}
		var code strings.Builder
		end := 0
		for _, at := range comments.FindAllSubmatchIndex(file.Data, -1) {
			if isComment := at[2] >= 0; isComment {
				code.Write(file.Data[end:at[2]])
				code.WriteByte(' ')
				end = at[3]
			}
		}
		code.Write(file.Data[end:])
		text := code.String()
		sources = append(sources, &sourceFile{File: &files[i], code: text, isMain: main.MatchString(text), isTest: test.MatchString(text)})
	}
	return sources
}

// FirstUse returns the first match of a regular expression in the student's code, outside its comments, or "".
func (b Bundle) FirstUse(pattern string) string {
	uses := regexp.MustCompile(pattern)
	for _, l := range Languages() {
		for _, file := range l.sourcesIn(b) {
			if use := uses.FindString(file.code); use != "" {
				return use
			}
		}
	}
	return ""
}

// HasMain reports whether the file is source code that could be a program in itself.
func (f File) HasMain() bool {
	files := Tidy(Bundle{f})
	return slices.ContainsFunc(Languages(), func(l Language) bool { return slices.ContainsFunc(l.programs(files), program.looksWhole) })
}

// traceImports finds which scripts are imported, and which read standard input.
func (l Language) traceImports(scripts []*sourceFile) {
	imports, words, input := regexp.MustCompile(l.imports), regexp.MustCompile(`[\pL\pN_-]+`), regexp.MustCompile(l.input)
	importers := map[string][]*sourceFile{}
	var readers []*sourceFile
	for _, script := range scripts {
		for _, word := range words.FindAllString(strings.Join(imports.FindAllString(script.code, -1), " "), -1) {
			if word != script.module() {
				importers[word] = append(importers[word], script)
			}
		}
		if input.MatchString(script.code) {
			readers = append(readers, script)
		}
	}
	for _, script := range scripts {
		script.imported = slices.ContainsFunc(importers[script.module()], func(by *sourceFile) bool { return !by.isTest && !isAside(by.Name) })
	}
	for _, script := range reachable(readers, func(s *sourceFile) []*sourceFile { return importers[s.module()] }) {
		script.reads = true
	}
}

// module returns the word by which a script is imported.
func (f *sourceFile) module() string {
	if stem := Stem(path.Base(f.Name)); stem != "__init__" {
		return stem
	}
	return path.Base(path.Dir(f.Name))
}

// reachable returns the start and all that it leads to, each after those that it leads to.
func reachable[T comparable](start []T, next func(T) []T) (found []T) {
	seen := map[T]bool{}
	var visit func(nodes []T)
	visit = func(nodes []T) {
		for _, node := range nodes {
			if !seen[node] {
				seen[node] = true
				visit(next(node))
				found = append(found, node)
			}
		}
	}
	visit(start)
	return found
}

// looksWhole reports whether the file is a program in itself, and not a part of one.
func (p program) looksWhole() bool {
	return p.main.isMain && (!p.language.isScript() || p.main.reads)
}

// dataFiles returns copies of the files beside the main one, under the names that the program opens and would
// not find. Its author ran it from that folder, and perhaps where case does not matter in a name.
func (p program) dataFiles(present Bundle) (copies Bundle) {
	beside, taken := map[string]File{}, map[string]bool{}
	for _, file := range present {
		top, _, _ := strings.Cut(file.Name, "/")
		taken[top] = true
		if path.Dir(file.Name) == path.Dir(p.main.Name) && !isSource(file.Name) && !IsHeader(file.Name) {
			beside[strings.ToLower(path.Base(file.Name))] = file
		}
	}
	quotedName := regexp.MustCompile(`["'](\w[\w -]*\.\w+)["']`)
	for _, source := range p.sources {
		for _, match := range quotedName.FindAllStringSubmatch(source.code, -1) {
			name := match[1]
			if file, ok := beside[strings.ToLower(name)]; ok && !taken[name] {
				delete(beside, strings.ToLower(name))
				file.Name = name
				copies = append(copies, file)
			}
		}
	}
	return copies
}

// choose returns the program among several, with a note if that was a guess.
func choose(all []program) (chosen program, notes []string, err error) {
	named := func(stems ...string) func(program) bool {
		return func(p program) bool { return slices.Contains(stems, strings.ToLower(Stem(path.Base(p.main.Name)))) }
	}
	found := prefer(all, func(p program) bool { return !p.main.isTest })
	found = prefer(found, program.looksWhole)
	found = prefer(found, func(p program) bool { return !isAside(p.main.Name) })
	found = prefer(found, func(p program) bool { return !p.language.isScript() })
	found = prefer(found, func(p program) bool { return !p.main.imported })
	found = prefer(found, func(p program) bool { return p.main.isMain })
	depth := func(p program) int { return strings.Count(p.main.Name, "/") }
	top := depth(slices.MinFunc(found, func(a, b program) int { return depth(a) - depth(b) }))
	found = prefer(found, func(p program) bool { return depth(p) == top })
	found = prefer(found, func(p program) bool { return !isEarlierCopy(p.main.Name) })
	// Programs in two folders may be two attempts, and a name says nothing of which is the later.
	if !slices.ContainsFunc(found, func(p program) bool { return path.Dir(p.main.Name) != path.Dir(found[0].main.Name) }) {
		found = prefer(found, named("main", "__main__", "index"))
		found = prefer(found, named("app", "driver", "run", "runner", "play", "start", "launcher"))
		found = prefer(found, func(p program) bool { return readsInput(p.main.code) })
	}
	chosen = found[0]
	if i := slices.IndexFunc(found, func(p program) bool { return !bytes.Equal(p.main.Data, chosen.main.Data) }); i >= 0 {
		return program{}, nil, fmt.Errorf("it holds more than one main program (%s and %s): remove all but one, or set build and run in entry.toml",
			chosen.main.Name, found[i].main.Name)
	}
	var others []string
	for _, p := range all {
		if p.main != chosen.main && p.looksWhole() && !p.main.isTest && !p.main.imported {
			others = append(others, p.main.Name)
		}
	}
	return chosen, guessNote(chosen.main.Name, others), nil
}

func readsInput(code string) bool {
	return regexp.MustCompile(`(?i)\b(scanf|cin|stdin|System\.in|read\s*[(*]|input\s*\(|fmt\.Scan)`).MatchString(code)
}

// guessNote says which of several main programs was taken.
func guessNote(chosen string, others []string) []string {
	const maxNamed = 3
	if len(others) == 0 {
		return nil
	}
	if len(others) == 1 {
		return []string{fmt.Sprintf("%s was taken as the program, and %s is another main program", chosen, others[0])}
	}
	if len(others) > maxNamed+1 {
		others = append(others[:maxNamed], fmt.Sprintf("%d more", len(others)-maxNamed))
	}
	return []string{fmt.Sprintf("%s was taken as the program, and %s are other main programs", chosen, inWords(others, "and"))}
}

// nearest returns the file that shares the most folders with the named one, and of those the one with the shortest name.
func nearest[F interface{ name() string }](files []F, to string) F {
	shared := func(f F) (folders int) {
		name := f.name()
		for i := 0; i < min(len(name), len(to)) && name[i] == to[i]; i++ {
			if name[i] == '/' {
				folders++
			}
		}
		return folders
	}
	return slices.MaxFunc(files, func(a, b F) int {
		return cmp.Or(shared(a)-shared(b), len(b.name())-len(a.name()))
	})
}

func (f File) name() string { return f.Name }
