//go:build unix && !darwin

package sandbox

import "strconv"

// sample measures the program. While the supervisor is starting it or reporting
// its end, it counts as runnable.
func (p *Process) sample() usage {
	now := measure(p.pids)
	if now.tasks == 0 {
		var listed bool
		p.pids, listed = childrenOf(strconv.Itoa(p.supervisor.process.Pid))
		now = measure(p.pids)
		now.runnable = now.runnable || listed && now.tasks == 0
	}
	return now
}
