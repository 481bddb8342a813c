//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxIdleSupervisors bounds the supervisors that are kept for later programs.
// Programs with writable folders of their own cannot share one.
const maxIdleSupervisors = 64

// A Pool starts programs. It is safe for concurrent use.
type Pool struct {
	dir         string
	confined    bool
	attributes  *syscall.SysProcAttr
	landlockABI int
	ready       readiness
	maxAll      int // supervisors, beyond which an idle one makes way for a new one
	outside     outsideEndings
	oomKills    atomic.Int64 // the system's count when it was last read

	mu   sync.Mutex
	all  map[*helper]bool
	idle []*helper // the longest idle first
}

// A helper is the caller's handle on a supervisor process.
type helper struct {
	link
	setup
	process *os.Process
	// lastOn is where its last program ran. Linux tends to wake it there again.
	lastOn processors
	buffer [chunkSize]byte
}

// NewPool returns a pool that keeps its scratch folders in dir.
func NewPool(dir string, confined bool) (*Pool, error) {
	ways := []*syscall.SysProcAttr{{}}
	if confined {
		ways = confinedAttributes()
	}
	return newPool(dir, confined, ways, 0)
}

// newPool uses the first way of starting a supervisor that works on this machine.
func newPool(dir string, confined bool, ways []*syscall.SysProcAttr, landlockABI int) (pool *Pool, err error) {
	if err := checkOpenFiles(); err != nil {
		return nil, err
	}
	pool = &Pool{dir: dir, confined: confined, landlockABI: landlockABI, maxAll: MaxPrograms(), all: map[*helper]bool{}}
	pool.oomKills.Store(outOfMemoryKills())
	for _, pool.attributes = range ways {
		// In a process group of its own, the supervisor survives Ctrl-C and can clean up.
		pool.attributes.Setpgid = true
		// Retry if the supervisor was killed during start-up. That does not mean that these
		// attributes are unsupported.
		for range 3 {
			var first *helper
			if first, pool.ready, err = pool.spawn(Command{}); err == nil {
				pool.release(first)
				return pool, nil
			}
			if !errors.Is(err, ErrEndedFromOutside) {
				break
			}
		}
	}
	return nil, err
}

// Gaps returns what confined programs can still do on this machine.
func (p *Pool) Gaps() []Gap { return p.ready.Gaps }

// Close kills every program that is still running.
func (p *Pool) Close() {
	p.mu.Lock()
	all, idle := p.all, p.idle
	p.all, p.idle = nil, nil
	for h := range all {
		_ = unix.Shutdown(int(h.link), unix.SHUT_RDWR) // fails if the supervisor is gone
	}
	p.mu.Unlock()
	for h := range all {
		_, _ = h.process.Wait() // how it ended no longer matters
	}
	for _, h := range idle {
		closeFiles(int(h.link)) // the others are closed by Process.Stop
	}
}

// ranOutOfMemory reports whether the system has killed any process for lack of memory since the last call.
func (p *Pool) ranOutOfMemory() bool {
	kills := outOfMemoryKills()
	return p.oomKills.Swap(kills) < kills
}

// spawn starts a supervisor that can run the command.
func (p *Pool) spawn(command Command) (*helper, readiness, error) {
	h := &helper{setup: setup{Confined: p.confined, Writable: command.Writable, ReservesMemory: command.ReservesMemory, LandlockABI: p.landlockABI}}
	err := p.launch(h)
	if err != nil {
		return nil, readiness{}, fmt.Errorf("cannot start the process that runs entries: %w", err)
	}
	p.mu.Lock()
	open := p.all != nil
	if open {
		p.all[h] = true
	}
	p.mu.Unlock()
	var reply message
	if !open {
		err = os.ErrClosed
	} else if err = h.send(message{Setup: &h.setup}); err == nil {
		reply, err = h.receive()
	}
	if err != nil {
		p.discard(h)
		return nil, readiness{}, linkError(err)
	}
	return h, reply.Ready, nil
}

// linkError explains a failure to talk to a supervisor that runs no program yet.
func linkError(err error) error {
	if slices.Contains([]error{io.EOF, unix.EPIPE, unix.ECONNRESET}, err) {
		return fmt.Errorf("%w: the process that runs entries stopped", ErrEndedFromOutside)
	}
	return fmt.Errorf("cannot reach the process that runs entries: %w", err)
}

func (p *Pool) launch(h *helper) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if h.Scratch, err = os.MkdirTemp(p.dir, "scratch-"); err != nil {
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
	h.link = link(ends[0])
	h.process, err = os.StartProcess(self, []string{Self, supervisorFlag}, &os.ProcAttr{
		Dir: "/",
		// GOMAXPROCS=1 keeps Go's scheduler from spinning on idle processors. The other variables
		// are for test binaries.
		Env:   []string{"GOMAXPROCS=1", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + h.Scratch},
		Files: []*os.File{os.Stderr, os.Stderr, os.Stderr, theirs},
		Sys:   p.attributes,
	})
	if err != nil {
		closeFiles(ends[0])
	}
	return err
}

// acquire returns a supervisor that can run the command.
func (p *Pool) acquire(command Command, on processors) (*helper, error) {
	for h := p.takeIdle(command, on); h != nil; h = p.takeIdle(command, on) {
		if h.suits(command) && !h.endsWithin(0) {
			return h, nil
		}
		p.discard(h)
	}
	h, ready, err := p.spawn(command)
	if err == nil && !slices.Equal(ready.Gaps, p.ready.Gaps) {
		p.discard(h)
		return nil, errors.New("confinement worked at first and now fails: is the machine short of memory or processes?")
	}
	return h, err
}

func (h *helper) suits(command Command) bool {
	return slices.Equal(h.Writable, command.Writable) && h.ReservesMemory == command.ReservesMemory
}

// takeIdle returns an idle supervisor that suits the command, and if it can, one that was
// last on the same processors. If none suits and there is no room for a new one, it returns any.
func (p *Pool) takeIdle(command Command, on processors) *helper {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, fits := range [...]func(*helper) bool{
		func(h *helper) bool { return h.suits(command) && h.lastOn == on },
		func(h *helper) bool { return h.suits(command) },
		func(h *helper) bool { return h == p.idle[0] && len(p.all) >= p.maxAll },
	} {
		for i, h := range slices.Backward(p.idle) {
			if fits(h) {
				p.idle = slices.Delete(p.idle, i, i+1)
				return h
			}
		}
	}
	return nil
}

func (p *Pool) release(h *helper) {
	var surplus *helper
	p.mu.Lock()
	p.idle = append(p.idle, h)
	if len(p.idle) > maxIdleSupervisors || p.all == nil {
		surplus, p.idle = p.idle[0], p.idle[1:]
	}
	p.mu.Unlock()
	if surplus != nil {
		p.discard(surplus)
	}
}

// discard ends a supervisor.
func (p *Pool) discard(h *helper) {
	p.mu.Lock()
	delete(p.all, h)
	p.mu.Unlock()
	closeFiles(int(h.link))
	_, _ = h.process.Wait()  // how it ended no longer matters
	_ = RemoveAll(h.Scratch) // what is left goes with the pool's folder
}
