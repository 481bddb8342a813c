//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxIdleSupervisors bounds the supervisors that are kept for programs with writable
// folders of their own, which cannot share one.
const maxIdleSupervisors = 64

// A Pool starts programs. It is safe for concurrent use.
type Pool struct {
	dir        string
	confined   bool
	attributes *syscall.SysProcAttr
	gaps       []Gap
	running    atomic.Int32 // programs

	mu   sync.Mutex
	all  map[*post]bool
	idle []*post // the longest idle first
}

// A post is a supervisor as the caller sees it.
type post struct {
	link
	process  *os.Process
	scratch  string
	writable []string
	buffer   [chunkSize]byte
}

// NewPool returns a pool that keeps its scratch folders in dir.
func NewPool(dir string, confined bool) (*Pool, error) {
	ways := []*syscall.SysProcAttr{{}}
	if confined {
		ways = Attributes()
	}
	return newPool(dir, confined, ways)
}

func newPool(dir string, confined bool, ways []*syscall.SysProcAttr) (pool *Pool, err error) {
	pool = &Pool{dir: dir, confined: confined, all: map[*post]bool{}}
	for _, pool.attributes = range ways {
		// Out of reach of Ctrl-C, a supervisor lives to clear up.
		pool.attributes.Setpgid = true
		var first *post
		if first, pool.gaps, err = pool.hire(nil); err == nil {
			pool.release(first)
			return pool, nil
		}
	}
	return nil, err
}

// Gaps returns what confined programs can still do on this machine.
func (p *Pool) Gaps() []Gap { return p.gaps }

// hasSpareProcessor reports whether each game, of two programs that take turns,
// can have one processor for them and one for the caller.
func (p *Pool) hasSpareProcessor() bool {
	return runtime.NumCPU() > 1 && int(p.running.Load()) <= runtime.NumCPU()
}

// Close kills every program that is still running.
func (p *Pool) Close() {
	p.mu.Lock()
	all, idle := p.all, p.idle
	p.all, p.idle = nil, nil
	p.mu.Unlock()
	for w := range all {
		_ = unix.Shutdown(int(w.link), unix.SHUT_RDWR) // fails if the supervisor is gone
	}
	for w := range all {
		_, _ = w.process.Wait() // how it ended no longer matters
	}
	for _, w := range idle {
		closeFiles(int(w.link)) // the others are closed by Process.Stop
	}
}

func (p *Pool) hire(writable []string) (*post, []Gap, error) {
	w := &post{writable: writable}
	err := p.launch(w)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot start the process that runs entries: %w", err)
	}
	p.mu.Lock()
	open := p.all != nil
	if open {
		p.all[w] = true
	}
	p.mu.Unlock()
	var reply message
	if !open {
		err = os.ErrClosed
	} else if err = w.send(message{Setup: &setup{p.confined, w.scratch, writable}}); err == nil {
		reply, err = w.receive()
	}
	if err != nil {
		p.dismiss(w)
		return nil, nil, fmt.Errorf("the process that runs entries did not answer: %w", err)
	}
	return w, reply.Gaps, nil
}

func (p *Pool) launch(w *post) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if w.scratch, err = os.MkdirTemp(p.dir, "scratch-"); err != nil {
		return err
	}
	ends, err := newPair(func(pair *[2]int) (err error) {
		*pair, err = unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
		return err
	})
	if err != nil {
		return err
	}
	theirs := os.NewFile(uintptr(ends[1]), "link")
	defer theirs.Close() //nolint:errcheck // nothing was written
	w.link = link(ends[0])
	w.process, err = os.StartProcess(self, []string{Self, supervisorFlag}, &os.ProcAttr{
		Dir: "/",
		// With one processor it has no idle ones to spin. The rest is for test binaries.
		Env:   []string{"GOMAXPROCS=1", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + w.scratch},
		Files: []*os.File{os.Stderr, os.Stderr, os.Stderr, theirs},
		Sys:   p.attributes,
	})
	if err != nil {
		closeFiles(ends[0])
	}
	return err
}

// acquire returns a supervisor that can give a program the writable folders.
func (p *Pool) acquire(writable []string) (*post, error) {
	p.mu.Lock()
	for i, w := range slices.Backward(p.idle) {
		if slices.Equal(w.writable, writable) {
			p.idle = slices.Delete(p.idle, i, i+1)
			p.mu.Unlock()
			return w, nil
		}
	}
	p.mu.Unlock()
	w, gaps, err := p.hire(writable)
	if err == nil && !slices.Equal(gaps, p.gaps) {
		p.dismiss(w)
		return nil, errors.New("confinement worked at first and now fails: is the machine short of memory or processes?")
	}
	return w, err
}

func (p *Pool) release(w *post) {
	var surplus *post
	p.mu.Lock()
	if p.idle = append(p.idle, w); len(p.idle) > maxIdleSupervisors || p.all == nil {
		surplus, p.idle = p.idle[0], p.idle[1:]
	}
	p.mu.Unlock()
	if surplus != nil {
		p.dismiss(surplus)
	}
}

func (p *Pool) dismiss(w *post) {
	p.mu.Lock()
	delete(p.all, w)
	p.mu.Unlock()
	closeFiles(int(w.link))
	_, _ = w.process.Wait()  // how it ended no longer matters
	_ = RemoveAll(w.scratch) // what is left goes with the pool's folder
}
