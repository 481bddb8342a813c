package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func fortran() Language {
	return Language{
		Name: "Fortran", Extensions: []string{".f90", ".f95", ".f03", ".f08", ".f", ".for", ".ftn", ".f77"}, Tools: []string{"gfortran"},
		KnownGood: File{Name: "good.f90", Data: []byte(`program good
  use iso_fortran_env, only: output_unit
  do
    read (*, *, end=9) code
    print '(a)', '011'
    flush (output_unit)
  end do
9 end program
`)},
		DebugFlags: [][]string{{"-O0", "-g", "-fcheck=all,no-array-temps", "-fbacktrace"}},
		comments:   `(![^\n]*)|"[^"\n]*"|'[^'\n]*'`,
		// PROGRAM is optional: a file that starts with a statement and closes with END is a main program too.
		main: `(?im)^[ \t]*program[ \t]+\w|\A(\s|^[c*].*$)*(use|implicit|dimension|print|read|write|(integer|real|character|logical)\b.*::)` +
			`(?s:.*)^[ \t]*end([ \t]*program)?\s*\z`,
		test:   `(?im)^[ \t]*use[ \t]+(p?funit|fruit|testdrive)\b`,
		recipe: buildFortran,
	}
}

func buildFortran(p program) Recipe {
	inputs, withoutStrays := p.gccInputs(p.modules())
	// Legacy accepts what older textbooks teach. A variable that is never set would hold something else in each version.
	build := append(gccBuild("gfortran"), "-I.", "-Iinclude", "-std=legacy", "-ffree-line-length-none", "-finit-local-zero", "-fno-aggressive-loop-optimizations")
	// The preprocessor would trip over /* or a backslash in a comment, so it runs only where it is needed.
	needsPreprocessor := regexp.MustCompile(`(?m)^#\s*(if|define|include)|__(FILE|LINE|DATE|TIME)__`)
	var fixedForm []*sourceFile
	for _, file := range inputs {
		dialect := "f95"
		if slices.Contains([]string{".f", ".for", ".ftn", ".f77"}, strings.ToLower(path.Ext(file.Name))) {
			dialect = "f77"
			fixedForm = append(fixedForm, file)
		}
		if needsPreprocessor.MatchString(file.code) {
			dialect += "-cpp-input"
		}
		build = append(build, "-x", dialect, arguments(file)[0])
	}
	fixes := []Fix{{when: `allow-invalid-boz`, add: []string{"-fallow-invalid-boz"}}} // version 10 began to refuse these constants
	if slices.ContainsFunc(inputs, func(f *sourceFile) bool { return strings.HasPrefix(path.Ext(f.Name), ".F") }) {
		fixes = append(fixes, Fix{add: []string{"-cpp"}})
	}
	if len(fixedForm) > 0 {
		// The columns past 72 hold either code or sequence numbers. The other reading is tried if the first fails.
		first, second := "-ffixed-line-length-72", "-ffixed-line-length-none"
		if slices.ContainsFunc(fixedForm, hasLongLines) {
			first, second = second, first
		}
		for _, file := range fixedForm {
			file.Data = withoutSequenceNumbers(file.Data)
		}
		build = append(build, first)
		fixes = append(fixes, Fix{add: []string{second}})
	}
	return p.gccRecipe(build, withoutStrays, fixes,
		hint{`^.*(Non-numeric character in statement label|Bad continuation line)`,
			"a file with this extension is read as fixed form, where statements start in column 7: if it is free form, rename it .f90"},
		hint{`(?i)^.*\.f\d\d:\d+: (?s:.*)\n *\d+ \| [c*]( [^=]|\n)`,
			"a file with this extension is read as free form, where comments start with !: if it is fixed form, rename it .f"})
}

// hasLongLines reports whether a fixed-form file has more than a word or a number past column 72.
func hasLongLines(file *sourceFile) bool {
	return regexp.MustCompile(`(?m)^([ \d].{71}|\t.{66}).*[^\w\s&]`).MatchString(file.code)
}

// withoutSequenceNumbers cuts off the numbers that punched cards carry in columns 73 to 80.
func withoutSequenceNumbers(source []byte) []byte {
	return regexp.MustCompile(`(?m)^(.{72})[A-Za-z\d ]{5}\d{3} *$`).ReplaceAll(source, []byte("$1"))
}

// modules returns a function that finds the files whose modules a file uses.
func (p program) modules() func(*sourceFile, []*File) []*sourceFile {
	defines := regexp.MustCompile(`(?im)^[ \t]*module[ \t]+(\w+)[ \t]*(?:;.*)?$`)
	uses := regexp.MustCompile(`(?im)(?:^|;)[ \t]*(?:use\b(?:[^!\n]*::)?|submodule[ \t]*\()[ \t]*(\w+)`)
	homes := map[string][]*sourceFile{}
	for _, file := range p.sources {
		for _, match := range defines.FindAllStringSubmatch(file.code, -1) {
			module := strings.ToLower(match[1])
			homes[module] = append(homes[module], file)
		}
	}
	return func(user *sourceFile, included []*File) (found []*sourceFile) {
		for _, file := range included {
			for _, match := range uses.FindAllSubmatch(file.Data, -1) {
				if in := homes[strings.ToLower(string(match[1]))]; len(in) > 0 && !slices.Contains(in, user) {
					found = append(found, nearest(in, user.Name))
				}
			}
		}
		return found
	}
}
