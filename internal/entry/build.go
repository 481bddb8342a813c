package entry

import (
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
	if len(e.files) > 1 || e.settings.Run != "" {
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
		if after, err = r.compile(ctx, recipe.With(fix), home, n); after == nil || fix.Helped(failed.Failure, after.Failure) {
			recipe, failed = recipe.With(fix), after
		}
	}
	if err == nil && failed != nil {
		err = failed.verdict(recipe)
	}
	return home, recipe, err
}

// A failure is a build command that failed.
type failure struct {
	source.Failure
	exit sandbox.Exit
}

// verdict returns a *referee.Foul whose first line sums the failure up, or a *MachineError.
func (f *failure) verdict(recipe source.Recipe) error {
	const maxSummary = 200
	summary := draw.Clip(f.First, maxSummary)
	if recipe.NeedsNewerTool(f.Failure) {
		return machineError("it needs a newer %s than this machine has (%s): install one", recipe.Language.Tools[0], summary)
	}
	if summary == "" || f.exit.How != "" {
		summary = "the build " + f.exit.String()
	} else if hint := recipe.Hint(f.Failure); hint != "" {
		summary += " (" + hint + ")"
	}
	lines := slices.Concat([]string{"it does not compile: " + summary, f.Excerpt}, recipe.Notes)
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
