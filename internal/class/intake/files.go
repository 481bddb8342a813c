package intake

import (
	"bytes"
	"fmt"
	"html"
	"path"
	"regexp"
	"slices"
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
		".png", ".jpg", ".jpeg", ".gif", ".heic", ".bmp", ".mp4", ".mov", ".p7s", ".asc", ".vcf", ".ics",
	}, i.extension()) && !isSource(source.Stem(i.name))
}

// mayBeProgram reports, by its name alone, whether an item could hold a program.
func mayBeProgram(i item) bool { return !isWriteUp(i) && whyNoWork(i.named(path.Base(i.name))) == "" }

func hasMain(i item) bool {
	if i.isFolder() || !isSource(i.name) {
		return false
	}
	data, _ := i.read(maxTextBytes) // the error returns when the whole file is read
	return source.File{Name: i.name, Data: data}.HasMain()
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

// flatten returns the files in the items, named by their paths, if they are within the limits on a submission.
func flatten(items []item) (files []item, size int64, err error) {
	seen := 0
	var walk func(items []item, folder string) error
	walk = func(items []item, folder string) error {
		for _, i := range items {
			const foldersForEachFile = 5
			seen++
			if !i.isFolder() {
				files, size = append(files, i.named(folder+i.name)), size+i.size
			}
			if err := source.CheckSize(max(len(files), seen/foldersForEachFile), size); err != nil {
				return err
			}
			if !i.isFolder() {
				continue
			}
			inside, err := i.contents()
			if err != nil {
				return fmt.Errorf("it cannot be read: %w", err)
			}
			if err := walk(inside, folder+i.name+"/"); err != nil {
				return err
			}
		}
		return nil
	}
	if err := walk(items, ""); err != nil {
		return nil, 0, err
	}
	return files, size, nil
}

// collect reads the items. A lone archive is unpacked.
func collect(items []item) (source.Bundle, error) {
	items, _, err := flatten(items)
	if err != nil {
		return nil, err
	}
	files := make([]source.File, len(items))
	for n, i := range items {
		files[n].Name = i.name
		if files[n].Data, err = i.read(source.MaxBytes + 1); err != nil {
			return nil, fmt.Errorf("it cannot be read: %w", err)
		}
	}
	return source.Collect(files...)
}

// openArchives unpacks the archives in a submission that has no main program outside them.
func openArchives(files source.Bundle) (source.Bundle, error) {
	if settings, _ := files.Find(entrySettingsFile); bytes.Contains(settings.Data, []byte("run")) {
		return files, nil // its own commands may want the archive
	}
	const maxDepth = 3
	for range maxDepth {
		if !slices.ContainsFunc(files, func(f source.File) bool { return source.IsArchive(f.Name) }) ||
			slices.ContainsFunc(files.Authored(), func(f source.File) bool { return isSource(f.Name) && f.HasMain() }) {
			break
		}
		var (
			opened []source.File
			size   int64
			err    error
		)
		taken := map[string]bool{}
		for _, file := range files {
			taken[file.Name] = true
		}
		for _, file := range files {
			inside := source.Bundle{file}
			if source.IsArchive(file.Name) {
				if inside, err = unpackBeside(file, taken); err != nil {
					return nil, fmt.Errorf("%s: %w", file.Name, err)
				}
			}
			for _, f := range inside {
				opened, size = append(opened, f), size+int64(len(f.Data))
			}
			if err := source.CheckSize(len(opened), size); err != nil {
				return nil, err
			}
		}
		if files, err = source.Collect(opened...); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// unpackBeside puts an archive's files where it lies or, if a name is taken, in a folder named after it.
func unpackBeside(archive source.File, taken map[string]bool) (source.Bundle, error) {
	inside, err := source.Collect(archive)
	folder := path.Dir(archive.Name)
	if slices.ContainsFunc(inside, func(f source.File) bool { return taken[path.Join(folder, f.Name)] }) {
		folder = source.Stem(archive.Name)
	}
	for n := range inside {
		inside[n].Name = path.Join(folder, inside[n].Name)
		taken[inside[n].Name] = true
	}
	return inside, err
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
