package entry

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"battleship/internal/draw"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// buildEntry builds a submission in a folder of its own. It returns the command
// that runs it, and notes on what was guessed or adapted.
func (r *Runner) buildEntry(ctx context.Context, e Entry, recipe source.Recipe) (sandbox.Command, []string, error) {
	n := needsOf(recipe)
	home, recipe, err := r.build(ctx, recipe, n)
	if err != nil {
		return sandbox.Command{}, nil, err
	}
	shared := r.accelerate(ctx, recipe.Language)
	args := slices.Insert(fill(recipe.Run, source.Home, home), 1, shared.flags...)
	args[0] = ownProgram(args[0], home)
	c, err := r.command(args, n)
	c.Readable = slices.Concat(c.Readable, []string{home}, shared.readable)
	if len(e.files) > 1 || e.settings.Run != "" || recipe.RunsInCopy {
		c.CopyFrom = home
	}
	return c, recipe.Notes, err
}

// ownProgram returns the path of the entry's own program if that is what a
// command's first word names, as in run = "bot.exe". Otherwise it returns the word.
func ownProgram(word, home string) string {
	// On Unix ./bot already names the program in the working folder.
	if !filepath.IsLocal(word) || source.IsTool(word) || runtime.GOOS != "windows" && strings.Contains(word, "/") {
		return word
	}
	if path, err := exec.LookPath(filepath.Join(home, word)); err == nil {
		return path
	}
	return word
}

// build follows a recipe in a new folder, trying its fixes if it fails. It
// returns the folder and the recipe that worked.
func (r *Runner) build(ctx context.Context, recipe source.Recipe, n needs) (string, source.Recipe, error) {
	home, err := os.MkdirTemp(r.dir, homePrefix)
	if err != nil {
		return "", recipe, r.cannotWrite(systemCause(err))
	}
	compiler := r.compilerOf(recipe, n)
	recipe = recipe.For(compiler)
	failed, err := r.compile(ctx, recipe, home, n)
	untried := slices.Clone(recipe.Fixes)
	for err == nil && failed != nil && failed.exit.How == "" {
		i := slices.IndexFunc(untried, func(fix source.Fix) bool { return fix.Suits(failed.Failure) })
		if i < 0 {
			break
		}
		fix := untried[i]
		untried = slices.Delete(untried, i, i+1)
		var after *failure
		after, err = r.compile(ctx, recipe.With(fix), home, n)
		if after == nil || fix.Helped(failed.Failure, after.Failure) {
			recipe = recipe.With(fix)
			failed = after
		}
	}
	switch {
	case err != nil:
		return home, recipe, err
	case failed != nil:
		return home, recipe, r.verdict(failed, recipe, compiler)
	}
	if release := recipe.NeededRelease(compiler, source.Failure{}); release != "" {
		return home, recipe, needsRelease(release, compiler, "an older Java starts only a public static void main(String[] args)")
	}
	return home, recipe, nil
}

// compilerOf returns the compiler or interpreter that a recipe builds with. For an entry's own
// commands that is the first which they name, or else that of its source files. It may be zero.
func (r *Runner) compilerOf(recipe source.Recipe, n needs) source.Version {
	if len(recipe.Builds) == 0 {
		return source.Version{}
	}
	for _, tool := range n.tools() {
		isCompiler := slices.ContainsFunc(source.Languages(), func(l source.Language) bool { return l.Tools[0] == tool })
		if isCompiler || slices.Contains(n.named, tool) && slices.Contains([]string{"cc", "clang", "clang++"}, tool) {
			return r.tools.Version(tool)
		}
	}
	return source.Version{}
}

func needsRelease(release string, compiler source.Version, sign string) *MachineError {
	return machineError("it needs a newer %s than this machine's %s (%s): install %s %s or later", compiler.Name, compiler.Number, sign, compiler.Name, release)
}

// A failure is a build command that failed.
type failure struct {
	source.Failure
	exit sandbox.Exit
}

// verdict returns a *referee.Foul whose first line sums the failure up, or a *MachineError.
func (r *Runner) verdict(f *failure, recipe source.Recipe, compiler source.Version) error {
	const maxSummary = 200
	summary := draw.Clip(f.First, maxSummary)
	release := recipe.NeededRelease(compiler, f.Failure)
	switch {
	case release != "":
		return needsRelease(release, compiler, summary)
	case recipe.NeedsNewerTool(f.Failure):
		return machineError("it needs a newer %s than this machine's %s (%s): install one", compiler.Name, compiler.Number, summary)
	case f.exit.How == "" && recipe.MayBuildWithGCC(compiler, f.Failure):
		return machineError("%s on this machine is %s, which refuses what GNU's compiler may accept (%s): install that one, and put it on PATH as %[1]s",
			recipe.Language.Tools[0], compiler, summary)
	}
	if library := source.MissingLibrary(f.Detail, recipe.Files); library != "" {
		return missingLibrary(library, cmp.Or(recipe.LibraryAdvice, installIt))
	}
	if r.confines() && recipe.Reports(saysDenied, f.First) {
		return deniedIn(f.First)
	}
	if summary == "" || f.exit.How != "" {
		summary = "the build " + f.exit.String()
	} else if hint := recipe.Hint(f.Failure); hint != "" {
		summary += " (" + hint + ")"
	}
	fault := "it does not compile"
	if compiler.Name != "" {
		fault += " with " + compiler.String()
	}
	lines := slices.Concat([]string{fault + ": " + summary, f.Excerpt}, recipe.Notes)
	return foul(referee.Build, "%s", strings.TrimSpace(strings.Join(lines, "\n")))
}

// An accelerator is a source.Accelerator once it is built. The zero value does nothing.
type accelerator struct{ flags, readable []string }

func (r *Runner) accelerate(ctx context.Context, l source.Language) accelerator {
	if l.Accelerator == nil {
		return accelerator{}
	}
	built, _ := r.accelerators.get(ctx, l.Name, func() (accelerator, error) {
		recipe := source.Recipe{Language: l, Files: l.Accelerator.Files, Builds: l.Accelerator.Builds}
		home, _, err := r.build(ctx, recipe, needsOf(recipe))
		if err != nil {
			return accelerator{}, err // programs only start more slowly
		}
		return accelerator{fill(l.Accelerator.Flags, source.Home, home), []string{home}}, nil
	})
	return built
}
