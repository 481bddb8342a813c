package source

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsClutter reports whether a file or folder is hidden, or was left by an editor or a desktop.
func IsClutter(name string) bool {
	lower := strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		slices.Contains([]string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}, lower) ||
		slices.Contains([]string{".bak", ".swp", ".orig"}, path.Ext(lower))
}

// IsBackup reports whether a file is the kind of clutter that is a copy of source code, as bot.c~ and bot.c.bak are.
func IsBackup(name string) bool {
	name = path.Base(name)
	return IsClutter(name) && !strings.HasPrefix(name, ".") && (isSource(Stem(name)) || isSource(strings.Trim(name, "#~")))
}

// IsWriteUp reports whether a file is named as a report, a picture or a signature.
// Stored fingerprints depend on this list, so add new kinds to IsDocument.
func IsWriteUp(name string) bool {
	return hasOtherExtension(name,
		".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".key", ".xls", ".xlsx", ".html", ".htm",
		".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".heic", ".bmp", ".mp4", ".mov", ".p7s", ".asc", ".vcf", ".ics")
}

// IsDocument reports whether a file is named as a document, a picture or a recording, which no program needs.
func IsDocument(name string) bool {
	return IsWriteUp(name) || hasOtherExtension(name,
		".odp", ".ods", ".tif", ".tiff", ".heif", ".avi", ".mkv", ".webm", ".wmv", ".m4v", ".mpg", ".mpeg", ".flv", ".mp3", ".m4a", ".wav", ".ogg")
}

// hasOtherExtension reports whether a file has one of the extensions, and is not source code with that added, as bot.c.pdf is.
func hasOtherExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name))) && !isSource(Stem(name))
}

// IsInstalled reports whether a folder's name is one that a package manager or a build tool gives.
func IsInstalled(folder string) bool {
	return slices.Contains([]string{"site-packages", "dist-packages", "node_modules", "CMakeFiles"}, folder) ||
		strings.HasPrefix(folder, "cmake-build-")
}

// thirdParty returns a test for the files that the student did not write:
// installed libraries, virtual environments and what build tools generate.
func (b Bundle) thirdParty() func(name string) bool {
	marked := map[string]bool{}
	for _, file := range b {
		if slices.Contains([]string{"pyvenv.cfg", "CACHEDIR.TAG"}, path.Base(file.Name)) {
			marked[path.Dir(file.Name)] = true
		}
	}
	// An environment made at the top has the student's files beside its own folders.
	for _, folder := range []string{"bin", "lib", "lib64", "include", "Scripts", "Lib", "Include"} {
		marked[folder] = marked[folder] || marked["."]
	}
	return func(name string) bool {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if marked[dir] || IsInstalled(path.Base(dir)) {
				return true
			}
		}
		return false
	}
}

// Authored returns the files without installed libraries and what build tools generate.
func (b Bundle) Authored() Bundle {
	thirdParty := b.thirdParty()
	return slices.DeleteFunc(slices.Clone(b), func(f File) bool { return thirdParty(f.Name) })
}

// isAside reports whether a file's name or folder marks it as something kept
// beside the program: a test, an experiment or a script that packages it.
func isAside(name string) bool {
	stem := Stem(path.Base(name))
	return inTestFolder(name) || slices.Contains([]string{"__init__", "conftest", "setup", "build"}, stem) ||
		slices.ContainsFunc(wordsIn(stem), func(word string) bool {
			return strings.HasPrefix(word, "test") || strings.HasPrefix(word, "simulat") || slices.Contains([]string{
				"unittest", "unittests", "spec", "bench", "benchmark", "sim", "train", "training", "plot", "evaluate", "referee", "config",
			}, word)
		})
}

// isEarlierCopy reports whether a file's name or folder marks it as a version that was put away.
func isEarlierCopy(name string) bool {
	return slices.ContainsFunc(wordsIn(name), func(word string) bool {
		return slices.Contains([]string{"old", "backup", "bak", "copy", "orig", "original", "starter", "template"}, word)
	})
}

func inTestFolder(name string) bool {
	return slices.ContainsFunc(wordsIn(path.Dir(name)), func(word string) bool {
		return slices.Contains([]string{"test", "tests", "testing", "spec", "examples", "benches"}, word)
	})
}

// wordsIn splits a name such as BoardTest_2 into words in lower case.
func wordsIn(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// allowedName returns a path that the system allows. Windows refuses some
// characters, a dot or a space at the end, and the names of its devices.
func allowedName(name, goos string) string {
	if goos != "windows" {
		return name
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		part = strings.Map(func(r rune) rune {
			if r < ' ' || strings.ContainsRune(`<>:"\|?*`, r) {
				return '_'
			}
			return r
		}, part)
		if strings.HasSuffix(part, ".") || strings.HasSuffix(part, " ") {
			part += "_"
		}
		stem, _, _ := strings.Cut(strings.ToUpper(part), ".")
		if isDevice(strings.TrimRight(stem, " ")) {
			part = "_" + part
		}
		parts[i] = part
	}
	return strings.Join(parts, "/")
}

func isDevice(stem string) bool {
	if strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT") {
		return utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem, "0123456789¹²³")
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}
