package sandbox

import (
	"bytes"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of all that its children leave
// behind, so that nothing escapes by forking twice or calling setsid.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// exitNotice returns a file that is readable once a child has ended, or closed on an old kernel.
func exitNotice(pid int) int {
	file, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return closed
	}
	return file
}

// killDescendants kills all that this process has started.
func killDescendants(int) {
	if os.Getpid() == 1 {
		// In a supervisor's own PID namespace, everything else is the program's.
		kill(-1)
		return
	}
	pids, _ := childrenOf("self")
	for _, pid := range measure(pids).pids {
		kill(pid)
	}
}

// groupReading returns the process group of a program whose standard input is the
// other end of a pipe, or 0. It looks at every process, so it is for rare use.
func groupReading(pipe int) int {
	want, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(pipe))
	if err != nil {
		return 0
	}
	processes, _ := os.ReadDir("/proc")
	for _, process := range processes {
		if input, _ := os.Readlink("/proc/" + process.Name() + "/fd/0"); input == want {
			pid, _ := strconv.Atoi(process.Name())
			if group, err := unix.Getpgid(pid); pid > 0 && err == nil && group == pid {
				return group
			}
		}
	}
	return 0
}

// childrenOf returns the children of a process, both named as in /proc. Not every kernel lists them.
func childrenOf(pid string) (children []string, listed bool) {
	for _, thread := range threadsOf(pid) {
		list := readProc(thread + "/children")
		children, listed = append(children, strings.Fields(string(list))...), listed || list != nil
	}
	return children, listed
}

func threadsOf(pid string) (dirs []string) {
	threads, _ := os.ReadDir("/proc/" + pid + "/task") // a process that has just ended has none
	for _, thread := range threads {
		dirs = append(dirs, pid+"/task/"+thread.Name())
	}
	return dirs
}

// Fields of /proc/PID/stat, counted from the one after the name.
const (
	statState    = 0
	statParent   = 1
	statFirstCPU = 11 // user and system time, its own and its dead children's
	statLastCPU  = 14
	statThreads  = 17
	statPages    = 21
	statHandled  = 31
)

// measure adds up processes and their descendants. It leaves out those that have just ended.
func measure(pids []string) (u usage) {
	for _, pid := range pids {
		u.add(pid)
	}
	return u
}

func (u *usage) add(pid string) {
	stat := readStat(pid)
	if stat == nil {
		return
	}
	number, _ := strconv.Atoi(pid)
	pages, _ := strconv.ParseInt(stat[statPages], 10, 64)
	u.pids = append(u.pids, number)
	u.memory += pages * int64(os.Getpagesize())
	u.cpu += sumTicks(stat[statFirstCPU : statLastCPU+1]...)
	// Most programs have one thread, whose state has just been read.
	threads := []string{pid + "/task/" + pid}
	if stat[statThreads] != "1" {
		threads = threadsOf(pid)
	}
	for _, thread := range threads {
		if len(threads) > 1 {
			stat = readStat(thread)
		}
		u.tasks++
		u.runnable = u.runnable || stat != nil && (stat[statState] == "R" || stat[statState] == "D")
		for child := range strings.FieldsSeq(string(readProc(thread + "/children"))) {
			u.add(child)
		}
	}
}

// isDescendant reports whether this process started a process or a thread, directly or not.
func isDescendant(id int) bool {
	self := strconv.Itoa(os.Getpid())
	for stat := readStat(strconv.Itoa(id)); stat != nil; stat = readStat(stat[statParent]) {
		if stat[statParent] == self {
			return true
		}
	}
	return false
}

// handledSignals returns a bit for each signal that a process has a handler for.
func handledSignals(pid string) (bits uint64) {
	if stat := readStat(pid); stat != nil {
		bits, _ = strconv.ParseUint(stat[statHandled], 10, 64)
	}
	return bits
}

func readStat(dir string) []string {
	data := readProc(dir + "/stat")
	fields := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:]))
	if len(fields) <= statHandled {
		return nil
	}
	return fields
}

// readProc returns a small file under /proc, or nil. It takes a third of the
// system calls of os.ReadFile, which tells when hundreds of programs are watched.
func readProc(name string) []byte {
	file, err := unix.Open("/proc/"+name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer closeFiles(file)
	var page [4096]byte // room for more children than a program may have
	n, _ := unix.Read(file, page[:])
	return append([]byte{}, page[:max(n, 0)]...)
}
