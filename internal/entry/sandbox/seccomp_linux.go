package sandbox

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// A seccomp filter is a list of rules, of which the first that matches a system call
// decides it. They are assembled here: the library's assembler loses the call's
// number once it has tested an argument, and compares bits that the kernel ignores.

// An action is what the kernel does with a call.
type action uint32

const (
	allow  action = unix.SECCOMP_RET_ALLOW
	report action = unix.SECCOMP_RET_USER_NOTIF
	// ignore makes the call succeed and do nothing.
	ignore action = unix.SECCOMP_RET_ERRNO
	refuse        = ignore | action(unix.EPERM)
	// disown answers as an older kernel would, so that the caller uses another call.
	disown = ignore | action(unix.ENOSYS)
)

// A callRule matches a call that meets all of its conditions.
type callRule struct {
	call       string
	conditions []condition
	action     action
}

// A condition compares some of the low 32 bits of an argument with a value.
type condition struct {
	argument, mask uint32
	test           bpf.JumpTest
	value          uint32
}

const allBits = ^uint32(0)

func is(argument, value uint32) condition { return hasBits(argument, allBits, value) }

func isNot(argument, value uint32) condition { return lacksBits(argument, allBits, value) }

func hasBits(argument, mask, value uint32) condition {
	return condition{argument, mask, bpf.JumpEqual, value}
}

func lacksBits(argument, mask, value uint32) condition {
	return condition{argument, mask, bpf.JumpNotEqual, value}
}

func (a action) when(call string, conditions ...condition) callRule {
	return callRule{call, conditions, a}
}

func (a action) always(calls ...string) (rules []callRule) {
	for _, call := range calls {
		rules = append(rules, a.when(call))
	}
	return rules
}

// Offsets in the kernel's seccomp_data.
const (
	callOffset         = 0
	architectureOffset = 4
	argumentsOffset    = 16
)

// newestCall is the last of Linux 6.5's. Later ones are disowned, since some
// change files in ways that the rules were not written for.
const newestCall = 451

func assemble(rules []callRule) ([]bpf.RawInstruction, error) {
	native, err := arch.GetInfo("")
	if err != nil || unsafe.Sizeof(uintptr(0)) < 8 {
		return nil, errors.ErrUnsupported // 32-bit systems have other calls for sockets
	}
	steps := []bpf.Instruction{
		bpf.LoadAbsolute{Off: architectureOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(native.ID), SkipTrue: 1},
		bpf.RetConstant{Val: uint32(refuse)},
		bpf.LoadAbsolute{Off: callOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpLessOrEqual, Val: newestCall, SkipTrue: 1},
		bpf.RetConstant{Val: uint32(disown)},
	}
	for _, rule := range rules {
		if _, known := arch.X86_64.SyscallNames[rule.call]; !known {
			return nil, fmt.Errorf("there is no system call %s", rule.call)
		}
		// Newer architectures lack the oldest calls.
		if number, exists := native.SyscallNames[rule.call]; exists {
			steps = append(steps, rule.steps(uint32(number))...)
		}
	}
	return bpf.Assemble(append(steps, bpf.RetConstant{Val: uint32(allow)}))
}

// steps returns code that ends with the rule's action, or else runs on into the next rule.
func (r callRule) steps(number uint32) []bpf.Instruction {
	const stepsPerCondition = 3
	toNextRule := func(conditionsLeft int) uint8 { return uint8(stepsPerCondition*conditionsLeft + 1) }
	steps := []bpf.Instruction{
		bpf.LoadAbsolute{Off: callOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: number, SkipFalse: toNextRule(len(r.conditions))},
	}
	for i, c := range r.conditions {
		steps = append(steps,
			bpf.LoadAbsolute{Off: argumentsOffset + 8*c.argument, Size: 4},
			bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: c.mask},
			bpf.JumpIf{Cond: c.test, Val: c.value, SkipFalse: toNextRule(len(r.conditions) - i - 1)})
	}
	return append(steps, bpf.RetConstant{Val: uint32(r.action)})
}

// loadFilter applies the rules to this process and all that it starts, and returns the kernel's result.
func loadFilter(rules []callRule, flags uintptr) (result int, err error) {
	code, err := assemble(rules)
	if err != nil {
		return closed, err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return closed, err
	}
	program := unix.SockFprog{Len: uint16(len(code)), Filter: (*unix.SockFilter)(unsafe.Pointer(&code[0]))}
	flags |= unix.SECCOMP_FILTER_FLAG_TSYNC | unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH
	returned, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return closed, errno
	}
	return int(returned), nil
}
