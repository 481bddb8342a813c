package sandbox

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"time"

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
		_ = unix.Kill(-1, unix.SIGKILL) // fails if nothing is left
		return
	}
	for _, pid := range surveyChildren("self").pids {
		_ = unix.Kill(pid, unix.SIGKILL) // fails if it has just ended
	}
}

// surveyChildren adds up the descendants of a process, named as in /proc. A
// parent with no children counts as runnable: it is starting one or reporting its end.
func surveyChildren(parent string) usage {
	var u usage
	if listed := u.visit(parent, false); listed && len(u.pids) == 0 {
		u.runnable = true
	}
	return u
}

// Fields of /proc/PID/stat, counted from the one after the name.
const (
	statState    = 0
	statFirstCPU = 11 // user and system time, its own and its dead children's
	statLastCPU  = 14
	statPages    = 21
	statTick     = 10 * time.Millisecond
)

// visit reports whether the kernel listed the process's children. It ignores
// errors, which mostly mean that a process has just ended.
func (u *usage) visit(pid string, counted bool) (listed bool) {
	dir := "/proc/" + pid
	if stat := readStat(dir); counted && stat != nil {
		number, _ := strconv.Atoi(pid)
		u.pids = append(u.pids, number)
		pages, _ := strconv.ParseInt(stat[statPages], 10, 64)
		u.memory += pages * int64(os.Getpagesize())
		for _, field := range stat[statFirstCPU : statLastCPU+1] {
			ticks, _ := strconv.ParseInt(field, 10, 64)
			u.cpu += time.Duration(ticks) * statTick
		}
	}
	threads, _ := os.ReadDir(dir + "/task")
	for _, thread := range threads {
		dir := dir + "/task/" + thread.Name()
		if counted {
			u.tasks++
			stat := readStat(dir)
			u.runnable = u.runnable || stat != nil && (stat[statState] == "R" || stat[statState] == "D")
		}
		children, err := os.ReadFile(dir + "/children")
		listed = listed || err == nil
		for child := range strings.FieldsSeq(string(children)) {
			u.visit(child, true)
		}
	}
	return listed
}

func readStat(dir string) []string {
	data, _ := os.ReadFile(dir + "/stat")
	fields := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:]))
	if len(fields) <= statPages {
		return nil
	}
	return fields
}
