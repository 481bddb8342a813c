package entry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
)

// A Runner builds and runs entries. It is safe for concurrent use.
type Runner struct {
	options player.Options
	dir     string
	inUse   *flock.Flock
	pool    *sandbox.Pool
	tools   source.Toolbox

	knownGood    cache[struct{}]    // by language and debug flags
	accelerators cache[accelerator] // by language
	ownGoCache   atomic.Bool        // the user's has failed
}

const (
	runnerPrefix = "battleship-runner-"
	runnerLock   = "in-use"
	homePrefix   = "entry-"
)

// NewRunner returns a runner, which must be closed.
func NewRunner(options player.Options) (*Runner, error) {
	options.MoveTime = cmp.Or(options.MoveTime, player.DefaultMoveTime)
	options.StartTime = cmp.Or(options.StartTime, player.DefaultStartTime)
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	removeAbandoned(temp)
	dir, err := os.MkdirTemp(temp, runnerPrefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder to build entries in (TMPDIR chooses where): %w", err)
	}
	r := &Runner{options: options, dir: dir, inUse: flock.New(filepath.Join(dir, runnerLock))}
	_ = r.inUse.Lock() // where there are no locks, nobody can take this one either
	if err = writeConsoleCommands(filepath.Join(dir, consoleFolder)); err != nil {
		err = r.cannotWrite(systemCause(err))
	} else {
		r.pool, err = sandbox.NewPool(dir, !options.Unconfined)
	}
	if err != nil {
		return nil, errors.Join(err, r.inUse.Close(), os.RemoveAll(dir))
	}
	return r, nil
}

// removeAbandoned removes the folders of earlier runs that were killed or could not clean up.
func removeAbandoned(temp string) {
	locks, _ := filepath.Glob(filepath.Join(temp, runnerPrefix+"*", runnerLock))
	for _, path := range locks {
		// A new one may be about to be locked.
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		lock := flock.New(path)
		if free, _ := lock.TryLock(); free && lock.Close() == nil {
			_ = sandbox.RemoveAll(filepath.Dir(path)) // it may be another user's
		}
	}
}

// Warning says what confinement this machine lacks, or is empty.
func (r *Runner) Warning() string {
	var gaps []string
	for _, gap := range r.pool.Gaps() {
		gaps = append(gaps, string(gap))
	}
	if len(gaps) == 0 {
		return ""
	}
	cause := "confinement needs Linux"
	if runtime.GOOS == "linux" {
		cause = "confinement needs Landlock and seccomp, and this machine does not offer them in full"
	}
	return fmt.Sprintf("%s, so entries can %s", cause, strings.Join(gaps, ", and "))
}

// Close ends every process and removes everything that was built. What cannot
// be removed is no reason to fail a finished run: the next run removes it.
func (r *Runner) Close() {
	r.pool.Close()
	_ = r.inUse.Close()
	if sandbox.RemoveAll(r.dir) != nil {
		_ = os.WriteFile(r.inUse.Path(), nil, 0o600) // removeAbandoned looks for it
	}
}

// withoutPaths makes a tool's message name files as the student does.
func (r *Runner) withoutPaths(message string) string {
	const home, scratch = homePrefix + `\d+`, `(scratch-\d+/)?\d+`
	return regexp.MustCompile(regexp.QuoteMeta(r.dir)+`[/\\](`+home+`|`+scratch+`)[/\\]`).ReplaceAllString(message, "")
}

// goCache returns the folder that keeps Go's compiled packages. It lasts between
// runs if the user has a usable one: the standard library alone takes many seconds.
func (r *Runner) goCache() (dir string, lasting bool, err error) {
	if cache, err := os.UserCacheDir(); err == nil && !r.ownGoCache.Load() {
		dir := filepath.Join(cache, "battleship", "go-build")
		if _, err := os.Stat(filepath.Dir(cache)); err == nil && os.MkdirAll(dir, 0o700) == nil {
			if probe, err := os.MkdirTemp(dir, ""); err == nil && os.Remove(probe) == nil {
				return dir, true, nil
			}
		}
	}
	dir = filepath.Join(r.dir, "go-build")
	return dir, false, os.MkdirAll(dir, 0o700)
}

// A cache does each piece of work once, however many goroutines ask for it.
type cache[T any] struct {
	mu      sync.Mutex
	results map[string]func() (T, error)
}

// get returns the first result of work for the key. Work that was interrupted is done again next time.
func (c *cache[T]) get(ctx context.Context, key string, work func() (T, error)) (T, error) {
	c.mu.Lock()
	if c.results == nil {
		c.results = map[string]func() (T, error){}
	}
	if c.results[key] == nil {
		c.results[key] = sync.OnceValues(work)
	}
	result := c.results[key]
	c.mu.Unlock()
	value, err := result()
	if ctx.Err() != nil {
		c.mu.Lock()
		delete(c.results, key)
		c.mu.Unlock()
	}
	return value, err
}
