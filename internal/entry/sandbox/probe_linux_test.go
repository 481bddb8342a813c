package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The test binary is also the supervisor, and the programs that it runs.
func TestMain(m *testing.M) {
	ServeIfSupervisor()
	if os.Args[0] != "probe" {
		os.Exit(m.Run())
	}
	if err := probe(os.Args[1], os.Args[2]); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	os.Exit(0)
}

// lifetime ends any probe that a failing test leaves behind.
const lifetime = 2 * time.Minute

// probe tries one thing against a target that the test made.
func probe(action, target string) error {
	number, _ := strconv.Atoi(target)
	switch action {
	case "read":
		_, err := os.ReadFile(target)
		return err
	case "list":
		_, err := os.ReadDir(target)
		return err
	case "write":
		return os.WriteFile(target, []byte("x"), 0o600)
	case "chmod":
		return changing(target, func() error { return os.Chmod(target, 0o640) })
	case "date":
		return changing(target, func() error { return os.Chtimes(target, time.Unix(1, 0), time.Unix(1, 0)) })
	case "label":
		return changing(target, func() error { return unix.Setxattr(target, "user.grade", []byte("0"), 0) })
	case "attribute": // as chattr sets one
		const noDump = 0x40
		return opening(target, unix.O_RDONLY, func(file int) error { return unix.IoctlSetPointerInt(file, unix.FS_IOC_SETFLAGS, noDump) })
	case "truncate":
		return os.Truncate(target, 0)
	case "open-emptying":
		return opening(target, unix.O_RDONLY|unix.O_TRUNC, unix.Close)
	case "open-for-nothing":
		return opening(target, unix.O_ACCMODE, unix.Close)
	case "watch":
		watcher, _ := unix.InotifyInit() // a failure shows in the next call
		_, err := unix.InotifyAddWatch(watcher, target, unix.IN_CREATE)
		return err
	case "tcp", "udp", "unix":
		_, err := net.Dial(action, target)
		return err
	case "signal":
		return unix.Kill(number, unix.SIGCONT)
	case "signal-thread":
		return unix.Tgkill(number, number, unix.SIGCONT)
	case "signal-group":
		return unix.Kill(-number, unix.SIGCONT)
	case "signal-on-input": // the kernel would send it
		if _, err := unix.FcntlInt(0, unix.F_SETOWN, number); err != nil {
			return err
		}
	case "limit":
		return unix.Prlimit(number, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	case "own-priority": // by its thread's ID, as pthread_setschedparam does
		runtime.LockOSThread()
		var priority int32
		if _, _, errno := unix.Syscall(unix.SYS_SCHED_SETSCHEDULER, uintptr(unix.Gettid()), unix.SCHED_NORMAL, uintptr(unsafe.Pointer(&priority))); errno != 0 {
			return errno
		}
		return unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), 19)
	case "priority":
		return unix.Setpriority(unix.PRIO_PROCESS, number, 19)
	case "datagram-pair":
		_, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
		return err
	case "stream-pair":
		_, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		return err
	case "wait":
		fmt.Println("ready")
		time.Sleep(lifetime)
	case "few-files":
		if err := syscall.Setrlimit(unix.RLIMIT_NOFILE, &syscall.Rlimit{Cur: uint64(number), Max: uint64(number)}); err != nil {
			return err
		}
		return fillPool()
	case "allocate":
		_, err := unix.Mmap(-1, 0, MaxMemory, unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
		return err
	case "grow":
		return errors.Join(os.WriteFile("big", nil, 0o600), os.Truncate("big", MaxFileSize+1))
	case "multiply":
		for range MaxTasks + 64 {
			if err := exec.Command("/bin/sleep", "120").Start(); err != nil {
				return err
			}
		}
		time.Sleep(time.Duration(number) * time.Second)
	case "desert": // leaves a child that holds the pipes, in a session of its own
		child := exec.Command("/bin/sleep", target)
		child.Stdout, child.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setsid: true}
		return child.Start()
	case "stay":
		err := probe("desert", target)
		fmt.Println("ready")
		time.Sleep(lifetime)
		return err
	case "referee": // runs "stay", for the test to kill it
		way, marker, _ := strings.Cut(target, " ")
		return refereeProbe(way, marker)
	case "spin":
		for start := time.Now(); time.Since(start) < lifetime; {
			continue
		}
	default:
		panic(action)
	}
	return nil
}

// changing returns an error unless a call, which may only seem to succeed, changes a file.
func changing(path string, change func() error) error {
	state := func() string {
		var stat unix.Stat_t
		labels, _ := unix.Listxattr(path, nil) // a failure is the same before and after
		return fmt.Sprint(unix.Stat(path, &stat), stat.Mode, stat.Mtim, labels)
	}
	before := state()
	if err := change(); err != nil || state() != before {
		return err
	}
	return errors.New("nothing changed")
}

func opening(path string, flags int, use func(file int) error) error {
	file, err := unix.Open(path, flags, 0)
	if err != nil {
		return err
	}
	return use(file)
}

// fillPool runs as many programs at once as MaxPrograms promises.
func fillPool() error {
	pool, err := NewPool(os.TempDir(), true)
	if err != nil {
		return err
	}
	defer pool.Close()
	for i := range 2 * MaxPrograms() {
		command := shell("echo played")
		command.Terminal = true
		isBuild := i < MaxPrograms() // each leaves an idle supervisor that no other can use
		if isBuild {
			dir, _ := os.MkdirTemp("", "") // a failure shows in Start
			command.Writable = []string{dir}
		}
		p, err := pool.Start(command)
		if err != nil {
			return err
		}
		if output, err := readAll(p); err != nil || output != "played\n" {
			return errors.Join(err, errors.New(p.Exit.String()))
		}
		if isBuild {
			p.Stop()
		}
	}
	if len(pool.all) > MaxPrograms() {
		return fmt.Errorf("%d supervisors hold files", len(pool.all))
	}
	return nil
}

func refereeProbe(way, marker string) error {
	pool, err := ways()[way](os.TempDir())
	if err != nil {
		return err
	}
	p, err := pool.Start(probeCommand("stay", marker))
	for err == nil {
		var data []byte
		data, err = p.Read(Tick)
		fmt.Print(string(data))
	}
	return err
}

func probeCommand(action, target string) Command {
	self, _ := os.Executable()
	return Command{
		Path: self, Args: []string{"probe", action, target}, Env: []string{"GORACE=atexit_sleep_ms=0", "GOCOVERDIR=."},
		Access: Access{Readable: []string{self}},
	}
}

// ways returns the kinds of pool, among them those for machines that forbid namespaces.
func ways() map[string]func(dir string) (*Pool, error) {
	return map[string]func(string) (*Pool, error){
		"unconfined":     func(dir string) (*Pool, error) { return NewPool(dir, false) },
		"confined":       func(dir string) (*Pool, error) { return NewPool(dir, true) },
		"no-namespaces":  func(dir string) (*Pool, error) { return newPool(dir, true, []*syscall.SysProcAttr{{}}, 0) },
		"first-landlock": func(dir string) (*Pool, error) { return newPool(dir, true, []*syscall.SysProcAttr{{}}, 1) },
	}
}
