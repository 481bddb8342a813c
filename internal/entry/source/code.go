package source

import (
	"bytes"
	"html"
	"regexp"
	"strings"
)

// maxStartBytes is as much as is read of a file that is only looked into.
const maxStartBytes = 1 << 20

// Start returns the start of a file. Any error returns when the whole file is read.
func (i Item) Start() []byte {
	data, _ := i.Read(maxStartBytes)
	return data
}

// IsSource reports whether the item is named as source code in a known language.
func (i Item) IsSource() bool { return isSource(i.Name) }

// IsCode reports whether a file is named as source code or as a header.
func IsCode(name string) bool { return isSource(name) || IsHeader(name) }

// HasMain reports whether the file is source code that could be a program in itself.
func (i Item) HasMain() bool {
	return isSource(i.Name) && File{Name: i.Name, Data: i.Start()}.HasMain()
}

// Code is the start of a submission's source files, as one text.
type Code []byte

// CodeIn returns the code among the files.
func CodeIn(files ...Item) (code Code) {
	for _, file := range files {
		if IsCode(file.Name) && len(code) < maxStartBytes {
			code = append(code, file.Start()...)
		}
	}
	return code
}

// Mentions reports whether the code names a file in quotes, as an include does.
func (c Code) Mentions(name string) bool {
	return bytes.Contains(c, []byte(`"`+name+`"`)) || bytes.Contains(c, []byte(`'`+name+`'`))
}

// LooksLikeCode reports whether typed text, which may be HTML, has a line that only a program would have.
func LooksLikeCode(text string) bool {
	if strings.TrimSpace(text) == "" {
		return false
	}
	const (
		fortran = `implicit\s+none|end\s*(program|do|if)\b|(read|write)\s*\(\s*[*56]|(print|read)\s*\*`
		python  = `def\s+\w+\(|import\s+(sys|random)\b|while\s+true\s*:|print\(`
		others  = `#\s*include\s*[<"]|#!/|package\s+main\b|import\s+java\b|console\.log\(|(\w+\s+)+main\s*\(`
		// An attachment that a mail program left in the text may be a program too.
		attachment = `.*attachment; filename|begin [0-7]{3} `
	)
	lines := regexp.MustCompile(`(?i)</?(p|br|div|pre|li)\b[^>]*>`).ReplaceAllString(text, "\n")
	plain := html.UnescapeString(regexp.MustCompile(`</?(?i:span|code|font|b|i|em|strong)\b[^>]*>`).ReplaceAllString(lines, ""))
	return regexp.MustCompile(`(?im)^[\s\x{a0}>]*(` + fortran + "|" + python + "|" + others + "|" + attachment + ")").MatchString(plain)
}
