package source

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Tool is an installed program, found behind any shim of a version manager.
// A shim reads the user's settings and may cost more than a whole game.
type Tool struct {
	Path     string
	Readable []string // what it needs to run, and no more of the folder that it is in
}

// A Toolbox finds tools, once each. The zero Toolbox is ready, and safe for concurrent use.
type Toolbox struct {
	mu    sync.Mutex
	found map[string]lookup
}

// A lookup answers each question about one tool once, when it is first asked.
type lookup struct {
	tool    func() (Tool, bool)
	version func() Version
}

// Find returns the tool that a name on PATH stands for, if it is installed.
func (t *Toolbox) Find(name string) (Tool, bool) { return t.lookUp(name).tool() }

// Version returns what an installed tool says of its version.
func (t *Toolbox) Version(name string) Version { return t.lookUp(name).version() }

func (t *Toolbox) lookUp(name string) lookup {
	t.mu.Lock()
	defer t.mu.Unlock()
	if l, known := t.found[name]; known {
		return l
	}
	tool := sync.OnceValues(func() (Tool, bool) { return locateByAnyName(name) })
	version := sync.OnceValue(func() Version {
		found, installed := tool()
		if !installed {
			return Version{Name: name}
		}
		output, err := runBriefly(found.Path, versionQuestion(name), (*exec.Cmd).CombinedOutput)
		if err != nil {
			return Version{Name: name}
		}
		return parseVersion(name, output)
	})
	if t.found == nil {
		t.found = map[string]lookup{}
	}
	t.found[name] = lookup{tool, version}
	return t.found[name]
}

// IsTool reports whether a name is a well-known tool's, so that its absence is
// the machine's fault and not a student's slip.
func IsTool(name string) bool {
	return slices.ContainsFunc(Languages(), func(l Language) bool { return slices.Contains(l.Tools, name) }) ||
		slices.Contains([]string{
			"python", "python3", "cc", "make", "cmake", "cargo", "mvn", "clang", "clang++", "perl", "ruby", "lua", "ghc", "julia", "Rscript",
			"mono", "mcs", "dotnet", "php", "kotlinc", "fpc", "octave", "bash",
		}, name)
}

// locateByAnyName also tries the other names that Python's installers give it on Windows.
func locateByAnyName(name string) (Tool, bool) {
	names := []string{name}
	if runtime.GOOS == "windows" && strings.HasPrefix(name, "python") {
		names = append(names, "python", "py")
	}
	for _, name := range names {
		if tool, installed := locate(name); installed {
			return tool, true
		}
	}
	return Tool{}, false
}

func locate(name string) (Tool, bool) {
	program, err := exec.LookPath(name)
	if err != nil {
		return Tool{}, false
	}
	tool := Tool{Path: program}
	var prefixes []string
	var question []string // arguments that make the tool say where it really is
	switch name {
	case "python3", "python", "py":
		question = []string{"-I", "-c", "import sys; print(sys.executable); print(sys.base_prefix)"}
	case "node":
		question = []string{"-p", "process.execPath"}
	case "go":
		question = []string{"env", "GOROOT"}
	case "rustc":
		question = []string{"--print", "sysroot"}
	case "java", "javac":
		if runtime.GOOS == "darwin" && exec.Command(program, "-version").Run() != nil {
			return Tool{}, false // the stub that macOS ships
		}
	}
	// A tool that cannot answer is broken, which its known-good program will show.
	lines, answers := ask(program, question)
	if !answers && runtime.GOOS == "windows" && strings.HasPrefix(name, "py") {
		return Tool{}, false // the stub that offers Python in the Store
	}
	if answers {
		tool.Path = lines[0]
		prefixes = lines[1:]
		if name == "go" || name == "rustc" {
			tool.Path = filepath.Join(lines[0], "bin", filepath.Base(program))
		}
		if name == "go" {
			tool.Readable = []string{lines[0]}
		}
	}
	target, err := filepath.EvalSymlinks(tool.Path)
	if err != nil {
		return Tool{}, false
	}
	tool.Readable = append(tool.Readable, target)
	for _, file := range []string{tool.Path, target} {
		if dir := filepath.Dir(file); filepath.Base(dir) == "bin" {
			prefixes = append(prefixes, filepath.Dir(dir))
		}
	}
	for _, prefix := range slices.Compact(prefixes) {
		tool.Readable = append(tool.Readable, installation(prefix)...)
	}
	return tool, true
}

// ask returns the lines of a tool's answer.
func ask(program string, question []string) (lines []string, ok bool) {
	if question == nil {
		return nil, false
	}
	output, err := runBriefly(program, question, (*exec.Cmd).Output)
	for line := range strings.Lines(output) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines, err == nil && len(lines) > 0
}

// runBriefly runs a tool outside any submission, whose files could choose its version.
func runBriefly(program string, args []string, read func(*exec.Cmd) ([]byte, error)) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = string(filepath.Separator)
	cmd.WaitDelay = time.Second
	output, err := read(cmd)
	return string(output), err
}

// installation returns the folders that programs live in under a prefix. The
// prefix itself may be a home, or ~/.cargo with its credentials.
func installation(prefix string) (paths []string) {
	home, _ := os.UserHomeDir() // without a home, no prefix is one
	if prefix == home || prefix == "/" || prefix == "/usr" {
		return nil // the system's folders are readable anyway
	}
	items, _ := os.ReadDir(prefix) // a prefix that cannot be read has nothing to offer
	for _, item := range items {
		name := item.Name()
		if slices.Contains([]string{"bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"}, name) || strings.Contains(name, "-linux-") && item.IsDir() {
			if path, err := filepath.EvalSymlinks(filepath.Join(prefix, name)); err == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
