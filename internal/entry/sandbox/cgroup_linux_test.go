package sandbox

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

func TestTheLimitsOfABatchJobAreFound(t *testing.T) {
	const job = "sys/fs/cgroup/slurm/job_7"
	const oldJob = "sys/fs/cgroup/memory/slurm/job_7"
	for name, c := range map[string]struct {
		files        map[string]string
		bytes, tasks int64
	}{
		"no limit": {map[string]string{"proc/self/cgroup": "0::/user.slice\n", "sys/fs/cgroup/user.slice/memory.max": "max\n"}, 64 << 20, 1000},
		"a container": {map[string]string{
			"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "5000\n", "sys/fs/cgroup/pids.max": "60\n"}, 5000, 60},
		"a step of a job": {map[string]string{
			"proc/self/cgroup": "0::/slurm/job_7/step_0/task_0\n", job + "/step_0/memory.max": "max\n", job + "/pids.max": "70\n",
			job + "/memory.max": "9000\n", job + "/memory.current": "3000\n", job + "/memory.stat": "anon 1\ninactive_file 500\n"}, 6500, 70},
		"version 1": {map[string]string{
			"proc/self/cgroup": "5:pids:/\n4:memory:/slurm/job_7/step_0\n0::/\n", oldJob + "/step_0/memory.limit_in_bytes": "9223372036854771712\n",
			oldJob + "/memory.limit_in_bytes": "9000\n", oldJob + "/memory.usage_in_bytes": "3000\n", oldJob + "/memory.stat": "total_inactive_file 400\n"}, 6400, 1000},
	} {
		system := fstest.MapFS{"proc/meminfo": {Data: []byte("MemAvailable:   65536 kB\n")}}
		for path, text := range c.files {
			system[path] = &fstest.MapFile{Data: []byte(text)}
		}
		bytes, known := freeMemory(system)
		assert.True(t, known, name)
		assert.Equal(t, c.bytes, bytes, name)
		assert.Equal(t, c.tasks, groupTaskLimit(system, 1000), name)
	}
}
