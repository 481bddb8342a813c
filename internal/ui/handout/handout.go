// Package handout writes what a student gets at the start of a term: one printable
// page, and the starters. Each figure on the page comes from the code or the settings.
package handout

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/source"
	"battleship/internal/entry/starter"
)

// FileName is the name of the page.
const FileName = "handout.html"

// marker tells our page, which may be written again, from a file of the user's.
const marker = `<meta name="generator" content="battleship handout">`

//go:embed handout.html
var layout string

// A Page is the handout of one class on this machine.
type Page struct {
	gamelog.Terms
	Languages []Language
	// IsLimited is set if the class takes only those languages.
	IsLimited bool
}

// A Language is one that the class may use.
type Language struct {
	Name string
	// Tool is the compiler or the interpreter with its version, or "" if this machine lacks it.
	Tool  string
	Flags []string
	// Starter is the file name of its starter, if it has one.
	Starter string
}

// New returns the page for a class that takes some languages, or any if none is given.
func New(terms gamelog.Terms, languages []source.Language) Page {
	p := Page{Terms: terms, IsLimited: len(languages) > 0}
	if !p.IsLimited {
		languages = source.Languages()
	}
	var tools source.Toolbox
	for _, l := range languages {
		language := Language{Name: l.Name, Flags: l.Flags()}
		if _, installed := tools.Find(l.Tools[0]); installed {
			language.Tool = tools.Version(l.Tools[0]).String()
		}
		language.Starter, _, _ = starter.For(l.Name) // some languages have none
		p.Languages = append(p.Languages, language)
	}
	return p
}

// Missing names the languages that this machine cannot judge.
func (p Page) Missing() (names []string) {
	for _, l := range p.Languages {
		if l.Tool == "" {
			names = append(names, l.Name)
		}
	}
	return names
}

// Example returns the language in which the page shows its commands.
func (p Page) Example() Language {
	return p.Languages[max(slices.IndexFunc(p.Languages, func(l Language) bool { return l.Starter != "" && l.Tool != "" }), 0)]
}

// Program returns the name of the student's file in those commands.
func (l Language) Program() string {
	language, _ := source.LanguageNamed(l.Name) // it came from there
	return "mine" + language.Extensions[0]
}

// Write makes the folder, and returns the names of the starters in it. It replaces only an earlier page.
func (p Page) Write(dir string) (starters []string, err error) {
	var html bytes.Buffer
	if err := template.Must(template.New("").Funcs(facts()).Parse(layout)).Execute(&html, p); err != nil {
		return nil, err
	}
	files := source.Bundle{{Name: FileName, Data: html.Bytes()}}
	for _, l := range p.Languages {
		if name, data, err := starter.For(l.Name); err == nil {
			files = append(files, source.File{Name: name, Data: data})
			starters = append(starters, name)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		old, err := os.ReadFile(path)
		if !errors.Is(err, fs.ErrNotExist) && !bytes.Equal(old, file.Data) && !bytes.Contains(old, []byte(marker)) {
			return nil, fmt.Errorf("%s is there already, and is not as a handout has it: move it, or choose another folder", path)
		}
	}
	if err := removeStarters(dir); err != nil {
		return nil, err
	}
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o666); err != nil {
			return nil, err
		}
	}
	return starters, nil
}

// removeStarters removes the unchanged starters of an earlier handout, whose languages the class may no longer take.
func removeStarters(dir string) (err error) {
	for _, language := range starter.Languages() {
		name, data, _ := starter.For(language) // it is listed
		path := filepath.Join(dir, name)
		if old, _ := os.ReadFile(path); bytes.Equal(old, data) { // a file that cannot be read stays
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}
