package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

const javaMain = `\bvoid\s+main\s*\(`

func java(main *File, others []*File) Recipe {
	files := append([]*File{main}, others...)
	mainClass := Stem(path.Base(main.Name))
	for _, file := range files {
		outline := outlineJava(file.Data)
		if outline.public != "" {
			file.Name = path.Join(path.Dir(file.Name), outline.public+".java")
		}
		if file == main && outline.main != "" {
			mainClass = outline.main
		}
	}
	// Left alone, a JVM sizes its heap and its threads by the machine, not by the limits on entries.
	small := []string{"-Xmx512m", "-Xms16m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1"}
	build := []string{"javac"}
	for _, flag := range small {
		build = append(build, "-J"+flag)
	}
	const classes = Home + "/.classes"
	return Recipe{
		Builds: [][]string{slices.Concat(build, []string{"-encoding", "UTF-8", "-proc:none", "-d", classes}, paths(files...))},
		Run:    slices.Concat([]string{"java"}, small, []string{"-cp", classes, mainClass}),
	}
}

// A javaOutline names a file's public class and, in full, the class with its main method.
type javaOutline struct{ public, main string }

func outlineJava(source []byte) (outline javaOutline) {
	const name = `[\pL\pN_$]+`
	tokens := regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]|` + javaMain +
		`|\bpackage\s+([\pL\pN_$.]+)|\b(public\s+(?:[a-z]+\s+)*?)?(?:class|interface|enum|record)\s+(` + name + `)`)
	var prefix, class string
	depth := 0
	for _, token := range tokens.FindAllStringSubmatch(string(source), -1) {
		switch text, pkg, public, declared := token[0], token[1], token[2], token[3]; {
		case text == "{":
			depth++
		case text == "}":
			depth--
		case pkg != "":
			prefix = pkg + "."
		case declared != "" && depth == 0:
			if class = declared; public != "" {
				outline.public = declared
			}
		case strings.HasPrefix(text, "void") && depth == 1 && (outline.main == "" || class == outline.public):
			outline.main = prefix + class
		}
	}
	return outline
}
