package entry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"battleship/internal/draw"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/referee"
)

const buildTime = 3 * time.Minute

// These match what tools say of trouble that comes and goes, which a known-good program may not meet.
const (
	saysDiskFailed = `(?i)no space left on device|disk quota exceeded|not enough space on the disk|input/output error`
	saysKilled     = `(?m)(Killed|Terminated|Hangup|Interrupt) signal terminated|terminated with signal (1|2|9|15)\b|` +
		`signal: (killed|terminated|9|15)\b|(^|\] )(Killed|Terminated)$|killed by SIG(KILL|TERM|HUP|INT)|ended with status (137|143)$`
	saysBadGoCache = `go-build[/\\]|build cache|could not import|is not in std|not package main|(object|archive) file`
)

// compile writes a recipe's files in a folder and runs its builds there. It
// returns nil if they succeed. An error is not the compiler's opinion of the program.
func (r *Runner) compile(ctx context.Context, recipe source.Recipe, home string, n needs) (*failure, error) {
	// A process that is forked while a program is being written keeps it "busy".
	syscall.ForkLock.RLock()
	err := recipe.Files.Write(home)
	syscall.ForkLock.RUnlock()
	if source.IsNameClash(err) {
		return nil, foul(referee.NoShow, "it cannot be unpacked, because of a file's name: %v", err)
	}
	if err != nil {
		return nil, r.cannotWrite(systemCause(err))
	}
	for _, args := range recipe.Builds {
		if failed, err := r.runStep(ctx, recipe, args, home, n); failed != nil || err != nil {
			return failed, err
		}
		markPrograms(home)
	}
	return nil, nil
}

// markPrograms lets the programs in a folder be run. Without user namespaces a linker's chmod does nothing.
func markPrograms(dir string) {
	// What cannot be marked fails when it is run.
	_ = filepath.WalkDir(dir, func(path string, item fs.DirEntry, err error) error {
		if err == nil && item.Type().IsRegular() && (source.File{Name: path, Data: startOf(path)}).System() != "" {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
}

// runStep runs one build command, and runs it again if the machine got in its way.
func (r *Runner) runStep(ctx context.Context, recipe source.Recipe, args []string, home string, n needs) (*failure, error) {
	const maxKills = 3
	for kills := 0; kills < maxKills; {
		c, lastingCache, err := r.buildCommand(recipe, args, home, n)
		if err != nil {
			return nil, err
		}
		output, exit, err := r.runToEnd(ctx, c)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, sandbox.ErrEndedFromOutside), exit.Failed() && recipe.Reports(saysKilled, output+"\n"+exit.String()):
			kills++
		case err == nil && !exit.Failed():
			return nil, nil
		case lastingCache && (err != nil || recipe.Reports(saysBadGoCache, output)):
			r.ownGoCache.Store(true)
		case err != nil:
			return nil, &MachineError{strings.ReplaceAll(err.Error(), home, filepath.Dir(r.dir))}
		case recipe.Reports(saysDiskFailed, output):
			return nil, r.cannotWrite(strings.ToLower(regexp.MustCompile(saysDiskFailed).FindString(output)))
		default:
			if tool := r.missingToolIn(output, n); tool != "" {
				return nil, missingTool(n.language, tool)
			}
			return &failure{source.ReadFailure(draw.SafeLines(r.withoutPaths(output))), exit}, nil
		}
	}
	return nil, machineError("its build was killed %d times from outside the referee: is the machine short of memory?", maxKills)
}

func (r *Runner) buildCommand(recipe source.Recipe, args []string, home string, n needs) (c sandbox.Command, lastingCache bool, err error) {
	args = fill(args, source.Home, home)
	args[0] = ownProgram(args[0], home)
	if c, err = r.command(args, n); err != nil {
		return c, false, err
	}
	c.Dir = home
	c.Writable = []string{home}
	c.MergeOutput = true
	var cache string
	if recipe.SharesCache {
		if cache, lastingCache, err = r.goCache(); err != nil {
			return c, false, r.cannotWrite(systemCause(err))
		}
		c.Writable = append(c.Writable, cache)
	}
	// Builds are offline, keep within the limit on threads on a large machine, and report in English, which ReadFailure reads.
	env := []string{"GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off", "CARGO_NET_OFFLINE=true", fmt.Sprint("GOMAXPROCS=", min(4, runtime.NumCPU())), "LANGUAGE=en"}
	c.Env = sandbox.WithEnv(c.Env, slices.Concat(env, fill(recipe.BuildEnv, source.Cache, cache))...)
	return c, lastingCache, nil
}

// missingToolIn returns a tool that a build could not find because it is not installed, or nothing.
func (r *Runner) missingToolIn(output string, n needs) string {
	for _, name := range n.tools() {
		notFound := regexp.MustCompile(`(?m)(^|[ '` + "`])" + regexp.QuoteMeta(name) + "[:'`] (not found|No such file|[cC]ommand not found|is not recognized)")
		if _, installed := r.tools.Find(name); !installed && notFound.MatchString(output) {
			return name
		}
	}
	return ""
}

// runToEnd returns the start of a command's output, where the first error is.
func (r *Runner) runToEnd(ctx context.Context, c sandbox.Command) (output string, exit sandbox.Exit, err error) {
	const maxBytes = 64 << 10
	p, err := r.pool.Start(c)
	if err != nil {
		return "", exit, err
	}
	defer p.Stop()
	p.CloseInput() // a Makefile may end by running the program
	var kept []byte
	for clock := p.NewClock(); ctx.Err() == nil; clock.Look() {
		data, err := p.Read(sandbox.Tick)
		kept = append(kept, data[:min(len(data), maxBytes-len(kept))]...)
		switch {
		case errors.Is(err, io.EOF):
			return string(kept), p.Exit, nil
		case err != nil:
			return "", exit, err
		case clock.Exceeds(buildTime):
			return string(kept), sandbox.Exit{How: fmt.Sprintf("was stopped after %v", buildTime)}, nil
		}
	}
	return "", exit, ctx.Err()
}
