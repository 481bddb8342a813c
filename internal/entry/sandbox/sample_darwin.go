package sandbox

import (
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sample tells computing from waiting. All the time that passes counts as the program's own.
func (p *Process) sample() usage {
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", p.group) // a group that has ended has none
	isStarting := p.group == 0
	return usage{
		cpu:      time.Duration(time.Now().UnixNano()),
		runnable: isStarting || slices.ContainsFunc(members, hasRunningThread),
	}
}

// hasRunningThread asks as proc_pidinfo does, which only a C library offers. The
// state in a KinfoProc is "running" for a process that is asleep too.
func hasRunningThread(process unix.KinfoProc) bool {
	const (
		procInfo    = 336 // SYS_proc_info
		pidInfo     = 2   // PROC_INFO_CALL_PIDINFO
		pidTaskInfo = 4   // PROC_PIDTASKINFO
	)
	var task struct { // proc_taskinfo
		_              [6]uint64
		_              [10]int32
		runningThreads int32
		_              int32
	}
	_, _, errno := unix.Syscall6(procInfo, pidInfo, uintptr(process.Proc.P_pid), pidTaskInfo, 0, uintptr(unsafe.Pointer(&task)), unsafe.Sizeof(task))
	return errno == 0 && task.runningThreads > 0
}
