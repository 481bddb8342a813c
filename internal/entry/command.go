package entry

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/entry/builtin"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
)

func (r *Runner) builtinCommand(name string) (sandbox.Command, error) {
	player, err := builtin.Parse(name)
	if err != nil {
		return sandbox.Command{}, err
	}
	c := sandbox.Command{Args: []string{sandbox.Self, "--target", player.Target, "--place", player.Place, "--quiet"}, Env: r.environment(nil)}
	c.Path, err = os.Executable()
	c.Readable = []string{c.Path}
	return c, err
}

// userCommand runs in the user's working folder, and may read the files that it names.
func (r *Runner) userCommand(text string) (sandbox.Command, needs, error) {
	words, err := sandbox.SplitWords(text)
	if err != nil {
		return sandbox.Command{}, needs{}, err
	}
	var files []string
	n := needs{named: toolsIn(text)}
	for _, word := range words {
		path, _ := filepath.Abs(word[strings.IndexByte(word, '=')+1:]) // without a working folder, Getwd fails below
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			files = append(files, path)
			n.named = append(n.named, interpreterOf(startOf(path))...)
		}
	}
	c, err := r.command(sandbox.CommandWords(text), n)
	if err != nil {
		return c, n, err
	}
	c.Readable = append(c.Readable, files...)
	c.Dir, err = os.Getwd()
	return c, n, err
}

// needs is what an entry asks of the machine.
type needs struct {
	language string   // its name, if the entry is built in the usual way
	named    []string // tools that it certainly runs
	likely   []string // tools for its source files, which its own commands may run
	// runsFile is set if its own commands or a ready-made program run a file in the temporary folder.
	runsFile bool
}

func (n needs) tools() []string { return slices.Concat(n.named, n.likely) }

// needsOf returns what a recipe's commands need.
func needsOf(recipe source.Recipe) needs {
	if recipe.Language.Name != "" {
		return needs{language: recipe.Language.Name, named: recipe.Language.Tools, likely: []string{"cc"}} // rustc links with it
	}
	n := needs{runsFile: !source.IsTool(recipe.Run[0]), likely: []string{"cc"}}
	n.named = toolsIn(strings.Join(slices.Concat(slices.Concat(recipe.Builds...), recipe.Run), " "))
	for _, file := range recipe.Files.Authored() {
		l, _ := source.LanguageOf(file.Name)
		n.likely = slices.Concat(n.likely, l.Tools, interpreterOf(file.Data))
		if file.Name == recipe.Main || "./"+file.Name == recipe.Run[0] {
			n.named = append(n.named, interpreterOf(file.Data)...)
		}
	}
	slices.Sort(n.likely)
	n.likely = slices.Compact(n.likely)
	return n
}

// command returns a command that can run args and those of the tools that are installed.
func (r *Runner) command(args []string, n needs) (sandbox.Command, error) {
	tools := n.tools()
	c := sandbox.Command{Path: args[0], Args: slices.Clone(args)}
	if name := args[0]; filepath.Base(name) == name {
		if tool, installed := r.tools.Find(name); installed {
			// Compilers and interpreters find their own files from their first argument.
			c.Path, tools = tool.Path, append([]string{name}, tools...)
			if source.IsTool(name) {
				c.Args[0] = tool.Path
			}
		} else if source.IsTool(name) {
			return c, missingTool(n.language, name)
		}
	}
	console := filepath.Join(r.dir, consoleFolder)
	dirs := []string{console}
	c.Readable = []string{console}
	for _, name := range tools {
		if tool, installed := r.tools.Find(name); installed {
			dirs = append(dirs, filepath.Dir(tool.Path))
			c.Readable = append(c.Readable, tool.Readable...)
		}
	}
	// The system's own folders come last, or they would hide a newer tool.
	dirs = slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return dir == "/usr/bin" || dir == "/bin" })
	slices.Sort(c.Readable)
	c.Readable, c.Env = slices.Compact(c.Readable), r.environment(dirs)
	return c, nil
}

// toolsIn returns the well-known tools that a command mentions.
func toolsIn(command string) []string {
	words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()'\"", r) })
	return slices.DeleteFunc(words, func(word string) bool { return !source.IsTool(word) })
}

// interpreterOf returns the well-known tools in a script's #! line.
func interpreterOf(script []byte) (tools []string) {
	line, _, _ := strings.Cut(string(script[:min(len(script), maxScriptLine)]), "\n")
	if !strings.HasPrefix(line, "#!") {
		return nil
	}
	for word := range strings.FieldsSeq(line) {
		tools = append(tools, toolsIn(path.Base(word))...)
	}
	return tools
}

const maxScriptLine = 256

// startOf returns enough of a file to hold its #! line, or nothing.
func startOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // only read
	start := make([]byte, maxScriptLine)
	n, _ := file.Read(start)
	return start[:n]
}

// fill returns the words with a placeholder replaced.
func fill(words []string, placeholder, value string) []string {
	filled := make([]string, len(words))
	for i, word := range words {
		filled[i] = strings.ReplaceAll(word, placeholder, value)
	}
	return filled
}
