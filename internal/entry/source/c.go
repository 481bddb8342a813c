package source

import (
	"path"
	"runtime"
	"slices"
	"strings"
)

const (
	cComments = `(?s)(//[^\n]*|/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`
	cMain     = `(?m)(^|\b(int|void|auto)\s+)main\s*\(`
	cTest     = `#\s*include\s*[<"][\w/]*\b(gtest|catch2?|catch_\w+|doctest|CUnit|cppunit|cmocka|criterion|unity|boost/test)\b`
)

func c() Language {
	return Language{
		Name: "C", Extensions: []string{".c"}, Tools: []string{"gcc"},
		KnownGood: File{Name: "good.c", Data: []byte(`#include <stdio.h>
int main(void) { for (int code; scanf("%d", &code) == 1; fflush(stdout)) puts("011"); }
`)},
		DebugFlags: sanitizers(),
		comments:   cComments, main: cMain, test: cTest, recipe: buildC,
	}
}

func cPlusPlus() Language {
	return Language{
		Name: "C++", Extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, Tools: []string{"g++"},
		KnownGood: File{Name: "good.cpp", Data: []byte(`#include <iostream>
int main() { for (int code; std::cin >> code;) std::cout << "011" << std::endl; }
`)},
		DebugFlags: sanitizers("-D_GLIBCXX_ASSERTIONS"),
		comments:   cComments, main: cMain, test: cTest, recipe: buildCPlusPlus,
	}
}

func sanitizers(flags ...string) [][]string {
	debug := append([]string{"-O0", "-g"}, flags...)
	checks := slices.Concat(debug, []string{"-fno-sanitize-undefined-trap-on-error", "-fno-sanitize-recover=all", "-fsanitize=undefined"})
	// At a random address, older versions of AddressSanitizer sometimes fail to start.
	return [][]string{slices.Concat(checks, []string{"-fsanitize=address", "-no-pie"}), checks}
}

// buildC gives every gcc from 9 on the same language. Version 10 stopped merging
// a variable that a header defines, 14 made errors of these warnings, and 15
// made bool a keyword and gave () the meaning of (void).
func buildC(p program) Recipe {
	inputs, withoutStrays := p.gccInputs(p.implementations())
	build := slices.Concat(gccBuild("gcc"), ownHeaders(), []string{
		"-std=gnu11", "-fcommon", "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
		"-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type", "-x", "c",
	}, arguments(inputs...), []string{"-lm", "-pthread"})
	recipe := p.cRecipe(build, withoutStrays, []Fix{
		{
			when: `unknown type name .bool.|\b(bool|true|false|nullptr). undeclared|undeclared identifier .(bool|true|false|nullptr)\b`,
			add:  []string{"-include", "stdbool.h", "-Dnullptr=((void*)0)"},
		},
		// GNU's C takes names such as random, index and y0, which the standard leaves free.
		{when: `conflicting types|different kind of symbol|follows non-static`, alsoGuess: true, add: []string{"-std=c11"}},
		{without: []string{"-std=gnu11"}}, // the compiler's own dialect may be newer
	})
	recipe.tooOld = `a label can only be part of a statement|label at end of compound statement|parameter name omitted`
	return recipe
}

func buildCPlusPlus(p program) Recipe {
	inputs, withoutStrays := p.gccInputs(p.implementations())
	build := slices.Concat(gccBuild("g++"), ownHeaders(), []string{
		"-std=gnu++2a", "-fpermissive", // gcc 9 has no other name for C++20
		// With these a function that lacks its return statement returns. Without them it runs on into whatever follows.
		"-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error", "-x", "c++",
	}, arguments(inputs...), []string{"-pthread"})
	// Which headers bring in which others differs between libraries and versions.
	var headers []string
	for header := range strings.FieldsSeq("algorithm array cctype climits cmath cstdint cstdio cstdlib cstring ctime functional " +
		"limits memory numeric sstream stdexcept string tuple utility vector") {
		headers = append(headers, "-include", header)
	}
	const clangLacksHeader = `undeclared identifier|no (member|type|template) named|unknown type name|undefined template|invalid operands`
	recipe := p.cRecipe(build, withoutStrays, []Fix{
		{when: `was not declared|has not been declared|is not a member of .std|does not name a|incomplete type|no match|` + clangLacksHeader, add: headers},
		// C++17 put size, data and byte in std and took random_shuffle out, and C++20 stopped reading into a char pointer.
		{when: `is ambiguous|operator>>|invalid operands.*istream|random_shuffle|ISO C\+\+17`, add: []string{"-std=gnu++14"}},
		{without: []string{"-std=gnu++2a"}}, // the compiler's own dialect may leave names such as concept free
	})
	recipe.tooOld = `error: (format|ranges|span|concepts|numbers|compare): No such file|only available with .-fconcepts`
	return recipe
}

// ownHeaders lets only #include "NAME" find a student's header, so that one named time.h does not hide <time.h>.
func ownHeaders() []string { return []string{"-iquote", ".", "-iquote", "include"} }

// unbuffered is linked into a program on Windows, where no terminal can make it flush its answers.
const unbuffered = `#include <stdio.h>
__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
`

// cRecipe is gccRecipe with what C and C++ share.
func (p program) cRecipe(build []string, withoutStrays Fix, fixes []Fix) Recipe {
	if slices.ContainsFunc(p.files, func(f File) bool { return IsHeader(f.Name) }) {
		fixes = append(fixes, Fix{when: `No such file|file not found`, alsoGuess: true, add: []string{"-I.", "-Iinclude"}})
	}
	recipe := p.gccRecipe(build, withoutStrays, fixes, foreignHeaderHint())
	if runtime.GOOS == "windows" {
		recipe.Files = Bundle{{Name: ".unbuffered.c", Data: []byte(unbuffered)}}
		recipe = recipe.WithFlags("./.unbuffered.c")
	}
	return recipe
}

// implementations returns a function that finds, for the headers that a file
// includes, the source files of the same names.
func (p program) implementations() func(*sourceFile, []*File) []*sourceFile {
	stem := func(name string) string { return strings.ToLower(Stem(path.Base(name))) }
	byStem := map[string][]*sourceFile{}
	for _, file := range p.sources {
		byStem[stem(file.Name)] = append(byStem[stem(file.Name)], file)
	}
	return func(_ *sourceFile, included []*File) (found []*sourceFile) {
		for _, header := range included {
			if alike := byStem[stem(header.Name)]; len(alike) > 0 {
				found = append(found, nearest(alike, header.Name))
			}
		}
		return found
	}
}

func foreignHeaderHint() hint {
	missing := `(?i)^.*\b(` + otherSystems() + `)\.h.*(No such file|not found)`
	if runtime.GOOS == "windows" {
		return hint{missing, "that header exists only on Linux and macOS, and this machine runs Windows: use standard C"}
	}
	return hint{missing, "that header exists only on Windows, which this machine does not run: remove it and what it is for"}
}
