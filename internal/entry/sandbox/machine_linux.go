package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

func machine() fs.FS { return os.DirFS("/") }

// busyTime returns how many processors this process may use, and the total time for which they have worked.
func busyTime() (busy time.Duration, processors float64, known bool) {
	for _, group := range controlGroups(machine(), "cpu") {
		share, _ := fs.ReadFile(machine(), group+"/cpu.max") // most groups have no quota
		var quota, period float64
		if _, err := fmt.Sscan(string(share), &quota, &period); err == nil {
			microseconds, known := readNumber(machine(), group+"/cpu.stat", "usage_usec ")
			return time.Duration(microseconds) * time.Microsecond, quota / period, known
		}
	}
	var ours unix.CPUSet
	stat, err := os.ReadFile("/proc/stat")
	if err != nil || unix.SchedGetaffinity(0, &ours) != nil {
		return 0, 0, false
	}
	for line := range strings.Lines(string(stat)) {
		fields := strings.Fields(line)
		if len(fields) < 9 {
			continue
		}
		if processor, err := strconv.Atoi(strings.TrimPrefix(fields[0], "cpu")); err == nil && ours.IsSet(processor) {
			// User, nice, system, interrupts, soft interrupts and stolen time.
			busy += sumTicks(fields[1], fields[2], fields[3], fields[6], fields[7], fields[8])
			processors++
		}
	}
	return busy, processors, processors > 0
}

// sumTicks adds up times as /proc writes them.
func sumTicks(fields ...string) (sum time.Duration) {
	for _, field := range fields {
		ticks, _ := strconv.ParseInt(field, 10, 64) // the kernel writes only numbers here
		sum += time.Duration(ticks) * 10 * time.Millisecond
	}
	return sum
}

// FreeMemory returns how many more bytes programs can use without swapping or passing
// the limit of a container or a batch job. It is known on Linux and Windows.
func FreeMemory() (bytes int64, known bool) { return freeMemory(machine()) }

// taskLimit returns the most processes and threads that are allowed, if the user's own limit is most.
func taskLimit(most int) int { return int(groupTaskLimit(machine(), int64(most))) }

// outOfMemoryKills returns how many processes the system has killed for lack of memory since it started.
func outOfMemoryKills() int64 {
	kills, _ := readNumber(machine(), "proc/vmstat", "oom_kill ")
	return kills
}

// readNumber returns the number that follows a label at the start of one of a file's lines.
func readNumber(system fs.FS, path, label string) (number int64, found bool) {
	data, _ := fs.ReadFile(system, path) // a file that is missing has no such line
	for line := range strings.Lines(string(data)) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			number, err := strconv.ParseInt(word, 10, 64)
			return number, err == nil
		}
	}
	return 0, false
}
