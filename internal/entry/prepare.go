package entry

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"battleship/internal/entry/builtin"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// MissingToolError is the old name of MachineError.
type MissingToolError = MachineError

// Prepare builds an entry and gives it its practice turn. A *referee.Foul is
// the student's problem and a *MachineError this machine's. An entry that
// fails in practice is still a Program: it fails in its games.
func (r *Runner) Prepare(ctx context.Context, e Entry) (*player.Program, error) {
	if e.Foul != nil {
		return nil, e.Foul
	}
	if e.unreadable != nil {
		return nil, e.unreadable
	}
	spec := player.Spec{
		Pool: r.pool, Options: r.options, WithoutPaths: r.withoutPaths,
		Builtin: e.kind == builtIn, SpacedInput: e.settings.SpacedInput, Pattern: e.settings.pattern,
	}
	var err error
	switch e.kind {
	case builtIn:
		spec.Command, err = r.builtinCommand(e.Source)
	case command:
		spec.Command, err = r.userCommand(e.Source)
	case submission:
		spec.Command, err = r.build(ctx, e)
	}
	if err != nil {
		return nil, err
	}
	return player.Prepare(ctx, spec)
}

// ErrNoDebugBuild says that an entry has no debug build on this machine.
var ErrNoDebugBuild = errors.New("there is no debug build")

// PrepareDebug is Prepare with line numbers and run-time checks compiled in.
func (r *Runner) PrepareDebug(context.Context, Entry) (*player.Program, error) {
	return nil, ErrNoDebugBuild
}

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
func (r *Runner) userCommand(text string) (sandbox.Command, error) {
	words, err := sandbox.SplitWords(text)
	if err != nil {
		return sandbox.Command{}, err
	}
	var named []string
	tools := toolsIn(text)
	for _, word := range words {
		path, _ := filepath.Abs(word[strings.IndexByte(word, '=')+1:]) // without a working folder, Getwd fails below
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			named = append(named, path)
			tools = append(tools, toolsIn(scriptLine(path))...)
		}
	}
	c, err := r.command(sandbox.CommandWords(text), "", tools)
	if err != nil {
		return c, err
	}
	c.Readable = append(c.Readable, named...)
	c.Dir, err = os.Getwd()
	return c, err
}

// build unpacks a submission into a folder of its own, builds it there, and
// returns the command that runs it.
func (r *Runner) build(ctx context.Context, e Entry) (sandbox.Command, error) {
	files := slices.Clone(e.files)
	recipe, err := e.settings.recipe(files)
	if err != nil {
		return sandbox.Command{}, foul(referee.NoShow, "%v", err)
	}
	home, err := r.unpack(files)
	if err != nil {
		return sandbox.Command{}, err
	}
	tools := toolsIn(e.settings.Build + " " + e.settings.Run)
	for _, file := range files {
		if l, ok := source.LanguageOf(file.Name); ok && (e.settings.Run != "" || l.Name == recipe.Language) {
			tools = append(tools, l.Tools...)
		} else if recipe.Language == "" && file.System() == source.AnyUnix {
			tools = append(tools, toolsIn(scriptLine(filepath.Join(home, file.Name)))...)
		}
	}
	for _, args := range recipe.Builds {
		if err := r.compile(ctx, recipe, args, home, tools); err != nil {
			return sandbox.Command{}, err
		}
	}
	c, err := r.command(fill(recipe.Run, source.Home, home), recipe.Language, tools)
	c.Readable = append(c.Readable, home)
	if len(files) > 1 || e.settings.Run != "" {
		c.Furnish = home
	}
	return c, err
}

// recipe returns the commands that the settings give, and the table's for the rest.
func (s settings) recipe(files source.Bundle) (source.Recipe, error) {
	if s.Run == "" {
		return source.Plan(files)
	}
	source.Tidy(files)
	recipe := source.Recipe{Run: sandbox.CommandWords(s.Run)}
	if s.Build != "" {
		recipe.Builds = [][]string{sandbox.CommandWords(s.Build)}
	}
	return recipe, nil
}

func (r *Runner) unpack(files source.Bundle) (home string, err error) {
	if home, err = os.MkdirTemp(r.dir, homePrefix); err != nil {
		return "", err
	}
	// A process that is forked while a program is being written keeps it "busy".
	syscall.ForkLock.RLock()
	err = files.Write(home)
	syscall.ForkLock.RUnlock()
	for _, clash := range []error{syscall.EEXIST, syscall.ENOTDIR, syscall.EISDIR, syscall.ENAMETOOLONG} {
		if errors.Is(err, clash) {
			return "", foul(referee.NoShow, "it cannot be unpacked, because of a file's name: %v", err)
		}
	}
	return home, err
}

// command returns a command that can run args and those of the tools that are installed.
func (r *Runner) command(args []string, languageName string, tools []string) (sandbox.Command, error) {
	c := sandbox.Command{Path: args[0], Args: slices.Clone(args)}
	if name := args[0]; filepath.Base(name) == name {
		if tool, installed := r.tools.Find(name); installed {
			// Compilers and interpreters find their own files from their first argument.
			c.Path, tools = tool.Path, append([]string{name}, tools...)
			if source.IsTool(name) {
				c.Args[0] = tool.Path
			}
		} else if source.IsTool(name) {
			return c, missingTool(languageName, name)
		}
	}
	var dirs []string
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

// scriptLine returns a script's #! line, or nothing.
func scriptLine(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // only read
	start := make([]byte, 256)
	n, _ := file.Read(start)
	if line, _, _ := strings.Cut(string(start[:n]), "\n"); strings.HasPrefix(line, "#!") {
		return line
	}
	return ""
}

// fill returns the words with a placeholder replaced.
func fill(words []string, placeholder, value string) []string {
	filled := make([]string, len(words))
	for i, word := range words {
		filled[i] = strings.ReplaceAll(word, placeholder, value)
	}
	return filled
}
