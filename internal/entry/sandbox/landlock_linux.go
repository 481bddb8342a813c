package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	readRights = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSReadDir
	// The rights that a rule may give to a file that is not a folder.
	fileRights = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate | ll.AccessFSIoctlDev
)

// systemPaths are patterns for what any program may read. They leave out the
// places where people keep their own things, such as /usr/src, /opt and most of /etc.
func systemPaths() []string {
	return []string{
		"/bin", "/sbin", "/lib*", "/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share", "/usr/*-linux-*",
		"/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/nix/store", "/gnu/store",
		"/etc/ld.so.cache", "/etc/ld-musl-*", "/etc/localtime", "/etc/passwd", "/etc/group", "/etc/nsswitch.conf",
		"/etc/java*", "/etc/mono", "/etc/python*", "/etc/ssl/openssl.cnf", "/etc/crypto-policies",
		"/dev/zero", "/dev/random", "/dev/urandom",
		"/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
	}
}

// landlock applies Landlock to single threads. The library's own way applies it
// to a whole process, which would cost a process for each game.
type landlock struct {
	abi    int
	system []rule // held open for the life of the process
}

type rule = ll.PathBeneathAttr

// newLandlock uses no more than one version of Landlock, or at 0 all that the kernel has.
func newLandlock(mostABI int) landlock {
	abi, err := ll.LandlockGetABIVersion()
	if err != nil {
		return landlock{}
	}
	l := landlock{abi: min(abi, cmp.Or(mostABI, abi))}
	// Many system paths are links to others. Each file gets one rule, since every rule slows
	// each program's start.
	added := map[string]bool{}
	for _, pattern := range systemPaths() {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range paths {
			if path, err := filepath.EvalSymlinks(path); err == nil && !added[path] {
				added[path] = true
				l.grantAlways(path, readRights)
			}
		}
	}
	l.grantAlways("/dev/null", fileRights)
	return l
}

// grantAlways gives every program rights to a path, if the machine has it.
func (l *landlock) grantAlways(path string, rights uint64) {
	if r, err := l.open(path, rights); err == nil {
		l.system = append(l.system, r)
	}
}

func (l *landlock) guardsFiles() bool   { return l.abi >= 1 }
func (l *landlock) guardsSignals() bool { return l.abi >= 6 }

// allRights returns the rights over files that this kernel can withhold.
func (l *landlock) allRights() uint64 {
	last := [...]uint64{1: ll.AccessFSMakeSym, 2: ll.AccessFSRefer, 3: ll.AccessFSTruncate, 4: ll.AccessFSTruncate, 5: ll.AccessFSIoctlDev}
	return last[min(l.abi, len(last)-1)]<<1 - 1
}

func (l *landlock) open(path string, rights uint64) (rule, error) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC|unix.O_DIRECTORY, 0)
	if errors.Is(err, unix.ENOTDIR) {
		rights &= fileRights
		fd, err = unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	}
	return rule{AllowedAccess: rights & l.allRights(), ParentFd: fd}, err
}

// newRuleset returns the rules for one program, or closed if the kernel has no
// Landlock, and the files that the rules name. Those must stay open while the
// program runs: on WSL2's Windows drives (9p) a rule lapses once its file is closed.
func (l *landlock) newRuleset(command Command, stdout int) (ruleset int, held []int, err error) {
	if !l.guardsFiles() {
		return closed, nil, nil
	}
	handled := ll.RulesetAttr{HandledAccessFS: l.allRights()}
	if l.guardsSignals() {
		handled.Scoped = ll.ScopeSignal | ll.ScopeAbstractUnixSocket
	}
	if ruleset, err = ll.LandlockCreateRuleset(&handled, 0); err != nil {
		return closed, nil, err
	}
	rules := slices.Clone(l.system)
	writable := command.Writable
	if command.Terminal {
		writable = slices.Concat(writable, []string{"/dev/tty"}) // in its own session, that is its own
		// A program may open /dev/stdout again. Landlock leaves pipes alone, but not terminals.
		rules = append(rules, rule{AllowedAccess: fileRights & l.allRights(), ParentFd: stdout})
	}
	for i, path := range slices.Concat(command.Readable, writable) {
		rights := l.allRights()
		if i < len(command.Readable) {
			rights = readRights
		}
		r, err := l.open(path, rights)
		if err != nil {
			return ruleset, held, fmt.Errorf("%s: %w", path, err)
		}
		rules, held = append(rules, r), append(held, r.ParentFd)
	}
	for i := range rules {
		if err := ll.LandlockAddPathBeneathRule(ruleset, &rules[i], 0); err != nil {
			return ruleset, held, err
		}
	}
	return ruleset, held, nil
}

// applyRuleset restricts the calling thread for good.
func applyRuleset(ruleset int) error {
	if ruleset == closed {
		return nil
	}
	return ll.LandlockRestrictSelf(ruleset, 0)
}
