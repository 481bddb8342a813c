package source

import (
	_ "embed"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

//go:embed embedded/start.py
var pythonLauncher []byte

func python() Language {
	return Language{
		Name: "Python", Extensions: []string{".py"}, Tools: []string{pythonTool()},
		KnownGood: File{Name: "good.py", Data: []byte(`import random, sys
for line in sys.stdin:
    print(f"{11:03}", flush=True)
`)},
		comments: `(?s)(#[^\n]*|""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`,
		// A file that only defines things does nothing when it is run.
		main:    `(?m)^(if|while|for|try|with)\b|^[\w.]+\(|^\w[\w, ]*=.*\binput\s*\(`,
		test:    `(?m)^\s*(import|from)\s+(unittest|pytest)\b`,
		imports: `(?m)^\s*import\s.*|^\s*from\s.*\bimport\s.*`,
		input:   `\b(raw_)?input\s*\(|\bstdin\b|\bfileinput\b|\b(open|read)\(\s*0\b`,
		recipe:  buildPython,
	}
}

func pythonTool() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

// buildPython compiles the files once, which finds a syntax error and saves
// each game the work. The launcher's own text says what else it saves.
func buildPython(p program) Recipe {
	const launcher = ".start.py"
	recipe := Recipe{Files: Bundle{{Name: launcher, Data: pythonLauncher}}}
	main := p.main.Name
	// Unwrapping a submission takes off the folder that made it a package.
	if name := p.lostPackage(); name != "" {
		for _, file := range p.files {
			recipe.Files = append(recipe.Files, File{Name: path.Join(name, file.Name), Data: file.Data})
		}
		main = path.Join(name, main)
	}
	start := []string{pythonTool(), "-S", Home + "/" + launcher}
	recipe.Builds = [][]string{slices.Concat(start, []string{"compile", main})}
	recipe.Run = slices.Concat(start, []string{"run", main})
	return recipe
}

// lostPackage returns the name of the package that the top folder was, if the
// main file imports from one, or nothing.
func (p program) lostPackage() string {
	if strings.Contains(p.main.Name, "/") {
		return ""
	}
	for _, match := range regexp.MustCompile(`(?m)^\s*from\s+(\w*)(?:\.|\s+import\s+)(\w*)`).FindAllStringSubmatch(p.main.code, -1) {
		name, module := match[1], match[2]
		_, isOurs := p.files.Find(module + ".py")
		_, isPackage := p.files.Find("__init__.py")
		exists := slices.ContainsFunc(p.files, func(f File) bool { return f.Name == name+".py" || strings.HasPrefix(f.Name, name+"/") })
		switch {
		case name == "":
			return "entry"
		case isOurs && isPackage && !exists && name != module:
			return name
		}
	}
	return ""
}
