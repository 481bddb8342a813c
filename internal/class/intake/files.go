package intake

import (
	"bytes"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/entry/source"
)

func isSource(name string) bool {
	_, ok := source.LanguageOf(name)
	return ok
}

func isCode(i source.Item) bool { return isSource(i.Name) || source.IsHeader(i.Name) }

func isReadme(name string) bool {
	return slices.Contains([]string{"readme", "license", "licence"}, strings.ToLower(source.Stem(path.Base(name))))
}

func extension(i source.Item) string { return strings.ToLower(path.Ext(i.Name)) }

// mayBeProgram reports, by its name alone, whether an item could hold a program.
func mayBeProgram(i source.Item) bool {
	return (i.IsDir() || !source.IsWriteUp(i.Name)) && extension(i) != ".dat" && whyNoWork(i) == ""
}

// startOf returns the start of a file. Any error returns when the whole file is read.
func startOf(i source.Item) []byte {
	data, _ := i.Read(maxTextBytes)
	return data
}

func hasMain(i source.Item) bool {
	return isSource(i.Name) && source.File{Name: i.Name, Data: startOf(i)}.HasMain()
}

func isSameFile(a, b source.Item) bool {
	return a.Size == b.Size && bytes.Equal(startOf(a), startOf(b))
}

// code is the start of a submission's source files.
type code []byte

func codeIn(files ...source.Item) (text code) {
	for _, file := range files {
		if isCode(file) && len(text) < maxTextBytes {
			text = append(text, startOf(file)...)
		}
	}
	return text
}

// mentions reports whether the code names a file in quotes, as an include does.
func (c code) mentions(name string) bool {
	return bytes.Contains(c, []byte(`"`+name+`"`)) || bytes.Contains(c, []byte(`'`+name+`'`))
}

// needs reports whether the code includes or imports a file, or uses a Fortran module that only the file has.
func (c code) needs(file source.Item) bool {
	hasLine := func(start, name string) bool {
		return regexp.MustCompile(`(?im)^[ \t]*` + start + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `\b`).Match(c)
	}
	name := path.Base(file.Name)
	if c.mentions(name) || extension(file) == ".py" && hasLine(`(import|from) +`, source.Stem(name)) {
		return true
	}
	modules := regexp.MustCompile(`(?im)^[ \t]*module +(\w+)`).FindAllSubmatch(codeIn(file), -1)
	return slices.ContainsFunc(modules, func(module [][]byte) bool {
		return hasLine(`use +`, string(module[1])) && !hasLine(`module +`, string(module[1]))
	})
}

// looksLikeCode reports whether typed text, which may be HTML, has a line that only a program, or a file that was not taken out of it, would have.
func looksLikeCode(text string) bool {
	if strings.TrimSpace(text) == "" {
		return false
	}
	lines := regexp.MustCompile(`(?i)</?(p|br|div|pre|li)\b[^>]*>`).ReplaceAllString(text, "\n")
	plain := html.UnescapeString(regexp.MustCompile(`</?(?i:span|code|font|b|i|em|strong)\b[^>]*>`).ReplaceAllString(lines, ""))
	return regexp.MustCompile(`(?im)^[\s\x{a0}>]*(#\s*include\s*[<"]|implicit\s+none|end\s*(program|do|if)\b|(read|write)\s*\(\s*[*56]|(print|read)\s*\*|` +
		`package\s+main\b|def\s+\w+\(|import\s+(sys|random|java)\b|while\s+true\s*:|print\(|console\.log\(|(\w+\s+)+main\s*\(|` +
		`.*attachment; filename|begin [0-7]{3} )`).MatchString(plain)
}
