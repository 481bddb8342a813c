package sandbox

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// controlGroups returns the folders of the groups whose limits of one kind hold
// for this process, as a container or a batch system sets them: its own, and all above.
func controlGroups(system fs.FS, controller string) (dirs []string) {
	memberships, _ := fs.ReadFile(system, "proc/self/cgroup") // without it there are no groups
	for line := range strings.Lines(string(memberships)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		// Version 2 has one tree, with no name, and version 1 a tree for each controller.
		if len(fields) < 3 || fields[1] != "" && !slices.Contains(strings.Split(fields[1], ","), controller) {
			continue
		}
		tree := path.Join("sys/fs/cgroup", fields[1])
		for group := path.Clean("/" + fields[2]); group != "/"; group = path.Dir(group) {
			dirs = append(dirs, path.Join(tree, group))
		}
		dirs = append(dirs, tree)
	}
	return dirs
}

// freeMemory returns the least that the machine or any of this process's groups has free.
func freeMemory(system fs.FS) (bytes int64, known bool) {
	kilobytes, known := readNumber(system, "proc/meminfo", "MemAvailable:")
	bytes = kilobytes << 10
	versions := []struct{ limit, used, cached string }{
		{"/memory.max", "/memory.current", "inactive_file "},
		{"/memory.limit_in_bytes", "/memory.usage_in_bytes", "total_inactive_file "},
	}
	for _, group := range controlGroups(system, "memory") {
		for _, names := range versions {
			if limit, limited := readNumber(system, group+names.limit, ""); limited {
				// Cached files give way to programs, so they do not count as used.
				used, _ := readNumber(system, group+names.used, "")
				cached, _ := readNumber(system, group+"/memory.stat", names.cached)
				bytes = min(bytes, limit-max(used-cached, 0))
			}
		}
	}
	return bytes, known
}

// groupTaskLimit returns the most processes and threads that this process's groups allow.
func groupTaskLimit(system fs.FS, most int64) int64 {
	for _, group := range controlGroups(system, "pids") {
		if limit, limited := readNumber(system, group+"/pids.max", ""); limited {
			most = min(most, limit)
		}
	}
	return most
}
