package entry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"battleship/internal/draw"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/referee"
)

const buildTime = 3 * time.Minute

// compile runs one build command in an entry's folder.
func (r *Runner) compile(ctx context.Context, recipe source.Recipe, args []string, home string, tools []string) error {
	c, err := r.command(fill(args, source.Home, home), recipe.Language, tools)
	if err != nil {
		return err
	}
	c.Dir, c.Writable = home, []string{home}
	// Builds are offline, and keep within the limit on threads on a large machine.
	c.Env = sandbox.WithEnv(c.Env, "GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off", "CARGO_NET_OFFLINE=true", fmt.Sprint("GOMAXPROCS=", min(4, runtime.NumCPU())))
	var cache string
	if recipe.SharesCache {
		if cache, err = r.sharedCache(); err != nil {
			return err
		}
		c.Writable = append(c.Writable, cache)
	}
	c.Env = sandbox.WithEnv(c.Env, fill(recipe.Env, source.Cache, cache)...)
	output, exit, err := r.runToEnd(ctx, c)
	if err != nil || !exit.Failed() {
		return err
	}
	// What is wrong with the machine is not graded.
	for _, name := range tools {
		mentioned := strings.Contains(output, name+": not found") || strings.Contains(output, name+": No such file") ||
			strings.Contains(output, name+": command not found") || strings.Contains(output, "`"+name+"` not found")
		if _, installed := r.tools.Find(name); mentioned && !installed {
			return missingTool(recipe.Language, name)
		}
	}
	if strings.Contains(strings.ToLower(output), "no space left on device") {
		if err := os.WriteFile(filepath.Join(r.dir, "room"), make([]byte, 1<<20), 0o600); err != nil {
			return fmt.Errorf("no room to build entries (TMPDIR chooses where): %w", err)
		}
	}
	output = draw.SafeLines(r.withoutPaths(output))
	summary := firstError(output)
	if summary == "" || exit.How != "" {
		summary = "the build " + exit.String()
	}
	return foul(referee.Build, "%s", strings.TrimSpace("it does not compile: "+summary+"\n"+output))
}

// firstError returns the line of a compiler's message that sums it up.
func firstError(output string) string {
	at := regexp.MustCompile(`(?im)^.*(\berror\b[:\[]|undefined|not found|\.go:\d+:).*`).FindStringIndex(output)
	if at == nil {
		return ""
	}
	line := strings.TrimSpace(output[at[0]:at[1]])
	// gfortran gives the place on a line of its own, above the source that it quotes.
	if places := regexp.MustCompile(`(?m)^(.+:\d+):[\d-]+:$`).FindAllStringSubmatch(output[:at[0]], -1); places != nil {
		line = places[len(places)-1][1] + ": " + line
	}
	return draw.Clip(strings.TrimPrefix(line, "./"), 160)
}

// runToEnd returns the start of a command's output, where the first error is.
func (r *Runner) runToEnd(ctx context.Context, c sandbox.Command) (output string, exit sandbox.Exit, err error) {
	const maxBytes, maxLines = 4 << 10, 30
	c.MergeOutput = true
	p, err := r.pool.Start(c)
	if err != nil {
		return "", exit, err
	}
	defer p.Stop()
	var kept []byte
	for clock := p.NewClock(); ctx.Err() == nil; clock.Look() {
		data, err := p.Read(sandbox.Tick)
		kept = append(kept, data[:min(len(data), maxBytes-len(kept))]...)
		switch {
		case errors.Is(err, io.EOF):
			exit = p.Exit
		case err != nil:
			return "", exit, err
		case clock.Exceeds(buildTime):
			exit.How = fmt.Sprintf("was stopped after %v", buildTime)
		default:
			continue
		}
		lines := strings.SplitAfter(string(kept), "\n")
		return strings.Join(lines[:min(len(lines), maxLines)], ""), exit, nil
	}
	return "", exit, ctx.Err()
}
