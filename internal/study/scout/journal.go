package scout

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"battleship/board"
	"battleship/internal/atomicfile"
	"battleship/internal/textfile"
)

// A Journal adds one game to a dossier as it is played.
//
// A referee may kill a winner without a word, so the game so far is appended
// before each code is sent. A later game's start adds such games to their
// rivals and writes the file anew. Both happen under a lock, so that no line is
// appended to a file that is being replaced.
type Journal struct {
	path string
	lock *flock.Flock
	game game
	// stuck is set once a wait for the lock has timed out, so that a game waits only once.
	stuck bool
}

const (
	lockWait = time.Second
	// compactAt is the number of settled games that make it worth rewriting the file.
	compactAt = 2
	// maxUncompacted bounds the games that a start adds when the file cannot be rewritten.
	maxUncompacted = 8
	// abandoned is how long an unfinished game may be silent before it is added as it is.
	abandoned = 10 * time.Minute
	// maxOpen bounds the unfinished games, and maxDone the games that are remembered as added.
	maxOpen, maxDone = 256, 512
	// fullAt is the size past which no game is appended. Only a file that cannot be replaced gets there.
	fullAt = 4 << 20
)

// Open reads a dossier, which need not exist, for a game against a rival, whose
// name may be empty. Rivals that the file lacks are taken from the start book,
// which may be nil. If there is a Journal, an error is only a warning.
func Open(path, rival string, start *Book) (*Book, *Journal, error) {
	path = resolveLinks(path)
	lock := flock.New(path+".lock", flock.SetPermissions(0o666)) // for whoever may write the dossier
	j := &Journal{path: path, lock: lock, game: game{id: rand.Text()[:12], rival: rival}}
	c, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		c = new(contents)
	} else if err != nil {
		return nil, nil, err
	}
	if start != nil {
		c.book.fillFrom(start)
	}
	if len(c.games) > maxUncompacted {
		if err := checkReplaceable(path); err != nil {
			// Each start would add all the games again, and take ever longer.
			c.games = c.games[len(c.games)-maxUncompacted:]
			c.settle()
			return &c.book, j, fmt.Errorf("only the last %d games noted in %s are used, until it and its folder are writable", maxUncompacted, path)
		}
	}
	if c.settle() >= compactAt || c.damaged > 0 || c.recoded || c.outdated || len(c.text) > fullAt/2 {
		j.compact(c)
	}
	return &c.book, j, c.damage(path)
}

// fillFrom adds what another book knows and this one does not.
func (b *Book) fillFrom(other *Book) {
	for _, r := range other.Rivals {
		if b.Find(r.Name) == nil && len(b.Rivals) < MaxRivals {
			b.Add(r)
		}
	}
	if b.Trials == (Trials{}) {
		b.Trials = other.Trials
	}
}

func checkReplaceable(path string) error {
	probe, err := os.CreateTemp(filepath.Dir(path), ".probe-")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()), checkWritable(path))
}

// settle adds to the book the games that have nothing more to tell, and returns their number.
func (c *contents) settle() (settled int) {
	excess := len(c.games) - maxOpen
	c.games = slices.DeleteFunc(c.games, func(g game) bool {
		excess--
		// With one cell left to hit, this may be a win that nobody will announce.
		lastCell := board.ViewOf(g.Answers...).Hits().Len() >= board.FleetCells-1
		if !g.over && !lastCell && time.Since(g.written) < abandoned && excess < 0 {
			return false
		}
		c.book.Meet(g.rival, g.Evidence)
		c.done = append(c.done, g.id)
		settled++
		return true
	})
	c.done = c.done[max(len(c.done)-maxDone, 0):]
	return settled
}

// compact replaces the file that was read, keeping whatever has been appended to it
// since. If anything stands in the way it leaves that to a later game.
func (j *Journal) compact(c *contents) {
	if locked, _ := j.lock.TryLock(); !locked {
		return
	}
	defer j.unlock()
	if checkWritable(j.path) != nil {
		return
	}
	now, err := textfile.Read(j.path, maxBytes)
	if err != nil || !strings.HasPrefix(now, c.text) {
		return // another game has compacted it
	}
	if c.keepIfDamaged(j.path) != nil {
		return
	}
	atomicfile.RemoveDrafts(j.path)
	// The last line that was read may have been only half there.
	var appended string
	if len(now) > len(c.text) {
		appended = now[strings.LastIndexByte(c.text, '\n')+1:]
	}
	_ = atomicfile.Write(j.path, func(w io.Writer) error { // on failure the file is as it was
		if err := c.write(w); err != nil {
			return err
		}
		_, err := io.WriteString(w, appended)
		return err
	})
}

// awaitLock reports whether it got the lock. Without it a line is still
// appended, since the worst that can happen is that it is lost.
func (j *Journal) awaitLock() bool {
	locked, _ := j.lock.TryLock()
	if !locked && !j.stuck {
		ctx, cancel := context.WithTimeout(context.Background(), lockWait)
		defer cancel()
		locked, _ = j.lock.TryLockContext(ctx, time.Millisecond)
		j.stuck = !locked
	}
	return locked
}

func (j *Journal) unlock() { _ = j.lock.Unlock() } // the lock ends with the process anyway

// Note stores the game so far.
func (j *Journal) Note(e Evidence, over bool) error {
	if len(e.Shots) > MaxShots && !over {
		return nil
	}
	e.Shots = e.Shots[:min(len(e.Shots), MaxShots)]
	e.Answers = e.Answers[:min(len(e.Answers), MaxShots)]
	j.game.Evidence = e
	j.game.over = over
	j.game.written = time.Now()
	if j.awaitLock() {
		defer j.unlock()
	}
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.Size() > fullAt:
		err = fmt.Errorf("%s is full, and cannot be compacted: make its folder writable", j.path)
	case info.Size() == 0:
		_, err = file.WriteString(header + j.game.line())
	default:
		// The empty line ends any line that a kill cut short.
		_, err = file.WriteString("\n" + j.game.line())
	}
	return errors.Join(err, file.Close())
}
