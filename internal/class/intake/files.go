package intake

import (
	"bytes"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"battleship/internal/entry/source"
)

func isSource(name string) bool {
	_, ok := source.LanguageOf(name)
	return ok
}

// isWriteUp reports whether a file is a document, a picture or a signature, which no program needs.
func isWriteUp(i item) bool {
	return !i.isFolder() && slices.Contains([]string{
		".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".key", ".xls", ".xlsx", ".html", ".htm",
		".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".heic", ".bmp", ".mp4", ".mov", ".p7s", ".asc", ".vcf", ".ics",
	}, i.extension()) && !isSource(source.Stem(i.name))
}

// mayBeProgram reports, by its name alone, whether an item could hold a program.
func mayBeProgram(i item) bool {
	return !isWriteUp(i) && i.extension() != ".dat" && whyNoWork(i.named(path.Base(i.name))) == ""
}

func hasMain(i item) bool {
	if i.isFolder() || !isSource(i.name) {
		return false
	}
	data, _ := i.read(maxTextBytes) // the error returns when the whole file is read
	return source.File{Name: i.name, Data: data}.HasMain()
}

func isSameFile(a, b item) bool {
	if a.name != b.name || a.size != b.size {
		return false
	}
	dataA, errA := a.read(source.MaxBytes)
	dataB, errB := b.read(source.MaxBytes)
	return errA == nil && errB == nil && bytes.Equal(dataA, dataB)
}

// codeText is the start of a submission's source files, which is read on first use.
type codeText func() []byte

func newCodeText(files []item) codeText {
	return sync.OnceValue(func() (text []byte) {
		for _, file := range files {
			if !file.isFolder() && (isSource(file.name) || source.IsHeader(file.name)) && len(text) < maxTextBytes {
				data, _ := file.read(maxTextBytes) // the error returns when the whole file is read
				text = append(text, data...)
			}
		}
		return text
	})
}

// mentions reports whether the code names a file in quotes, as an include does.
func (c codeText) mentions(name string) bool {
	return bytes.Contains(c(), []byte(`"`+name+`"`)) || bytes.Contains(c(), []byte(`'`+name+`'`))
}

// needs reports whether the code includes or imports a file, or uses a Fortran module that only the file has.
func (c codeText) needs(file item) bool {
	hasLine := func(start, name string) bool {
		return regexp.MustCompile(`(?im)^[ \t]*` + start + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `\b`).Match(c())
	}
	name := path.Base(file.name)
	if c.mentions(name) || file.extension() == ".py" && hasLine(`(import|from) +`, source.Stem(name)) {
		return true
	}
	modules := regexp.MustCompile(`(?im)^[ \t]*module +(\w+)`).FindAllSubmatch(newCodeText([]item{file})(), -1)
	return slices.ContainsFunc(modules, func(module [][]byte) bool {
		return hasLine(`use +`, string(module[1])) && !hasLine(`module +`, string(module[1]))
	})
}

// looksLikeCode reports whether typed text, which may be HTML, has a line that only a program would have.
func looksLikeCode(text string) bool {
	if text == "" {
		return false
	}
	lines := regexp.MustCompile(`(?i)</?(p|br|div|pre|li)\b[^>]*>`).ReplaceAllString(text, "\n")
	plain := html.UnescapeString(regexp.MustCompile(`</?(?i:span|code|font|b|i|em|strong)\b[^>]*>`).ReplaceAllString(lines, ""))
	return regexp.MustCompile(`(?im)^[\s\x{a0}>]*(#\s*include\s*[<"]|implicit\s+none|end\s*(program|do|if)\b|(read|write)\s*\(\s*[*56]|(print|read)\s*\*|` +
		`package\s+main\b|def\s+\w+\(|import\s+(sys|random|java)\b|while\s+true\s*:|print\(|console\.log\(|(\w+\s+)+main\s*\()`).MatchString(plain)
}
