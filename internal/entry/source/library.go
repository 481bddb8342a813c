package source

import (
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// lacksLibrary holds what compilers, linkers and interpreters say when they do not
// find something that a program asks for from outside. Group 1 is its name.
func lacksLibrary() []string {
	return []string{
		`ModuleNotFoundError: No module named '(\w+)'`,
		`Cannot find (?:module|package) '([\w@][\w@./-]*)'`,
		`error: package ([\w.]+) does not exist\s+import `,
		`error: '?([\w.+-]+[./][\w./+-]+)(?:: No such file|' file not found).*\n.*#\s*include\s*<`,
		`Cannot open module file \W+((?:stdlib|mpi|lapack|blas|mkl)\w*)\.mod`, // any other is the student's own
		`(Python) was not found; run without arguments`,                       // the Store's stub, which a command for Windows's shell may meet
		`cannot find -l([\w.+-]+)`,
		`([\w.+-]+\.so[\d.]*): cannot open shared object`,
		"version `(GLIBC[\\w.]+)' not found",
		`(?:no required module provides|module providing) package ([\w-]+\.[\w./-]+)`,
		`([\w-]+\.[\w./-]+)@\S+: module lookup disabled`,
		"unresolved imports? `(\\w+)`",
		"(?:crate or module|unlinked crate|find crate for) `(rand\\w*)`",
	}
}

// MissingLibrary returns the name of a library that a build or a program did not
// find, by its output, or "". What is another system's, or one of the files, is no library.
func MissingLibrary(output string, files Bundle) string {
	for _, pattern := range lacksLibrary() {
		match := regexp.MustCompile(pattern).FindStringSubmatch(output)
		if match == nil {
			continue
		}
		name := match[1]
		isOwn := slices.ContainsFunc(files, func(f File) bool {
			return strings.EqualFold(path.Base(f.Name), name) || slices.Contains(strings.Split(Stem(f.Name), "/"), name)
		})
		if !isOwn && !strings.HasPrefix(name, "java.") && !regexp.MustCompile(`(?i)^(`+otherSystems()+`)(\.h)?$`).MatchString(name) {
			return name
		}
	}
	return ""
}

// otherSystems matches the headers and modules that only another operating system has.
func otherSystems() string {
	if runtime.GOOS == "windows" {
		return `termios|sys/\w+|fcntl|resource`
	}
	return `windows|conio|dos|direct|io|process|tchar|msvcrt|winsound|winreg`
}
