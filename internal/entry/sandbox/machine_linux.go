package sandbox

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// controlGroup holds the limits of the container that this process is in, if any.
const controlGroup = "/sys/fs/cgroup/"

// busyTime returns how many processors this process may use, and the total time for which they have worked.
func busyTime() (busy time.Duration, processors float64, known bool) {
	share, _ := os.ReadFile(controlGroup + "cpu.max") // missing outside a container
	var quota, period float64
	if _, err := fmt.Sscan(string(share), &quota, &period); err == nil {
		microseconds, known := readNumber(controlGroup+"cpu.stat", "usage_usec ")
		return time.Duration(microseconds) * time.Microsecond, quota / period, known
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

// FreeMemory returns how many more bytes programs can use without swapping or
// passing a container's limit. It is known on Linux and Windows.
func FreeMemory() (bytes int64, known bool) {
	kilobytes, known := readNumber("/proc/meminfo", "MemAvailable:")
	bytes = kilobytes << 10
	if limit, limited := readNumber(controlGroup+"memory.max", ""); limited {
		// Cached files give way to programs, so they do not count as used.
		used, _ := readNumber(controlGroup+"memory.current", "")
		cached, _ := readNumber(controlGroup+"memory.stat", "inactive_file ")
		bytes = min(bytes, limit-used+cached)
	}
	return bytes, known
}

// taskLimit returns the most processes and threads that a container allows.
func taskLimit() (limit int64, limited bool) { return readNumber(controlGroup+"pids.max", "") }

// outOfMemoryKills returns how many processes the system has killed for lack of memory since it started.
func outOfMemoryKills() int64 {
	kills, _ := readNumber("/proc/vmstat", "oom_kill ")
	return kills
}

// readNumber returns the number that follows a label at the start of one of a file's lines.
func readNumber(path, label string) (number int64, found bool) {
	data, _ := os.ReadFile(path) // a file that is missing has no such line
	for line := range strings.Lines(string(data)) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			number, err := strconv.ParseInt(word, 10, 64)
			return number, err == nil
		}
	}
	return 0, false
}
