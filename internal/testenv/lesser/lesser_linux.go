package lesser

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

func runWithout(feature string, args []string) error {
	path, err := exec.LookPath(args[0])
	if err != nil {
		return err
	}
	switch feature {
	case "landlock":
		err = deny(seccomp.SyscallGroup{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"landlock_create_ruleset"}})
	case "namespaces": // as Docker's own filter has it
		newUser := seccomp.Condition{Argument: 0, Operation: seccomp.BitsSet, Value: unix.CLONE_NEWUSER}
		clone := seccomp.NameWithConditions{Name: "clone", Conditions: []seccomp.Condition{newUser}}
		err = deny(seccomp.SyscallGroup{Action: seccomp.ActionErrno, NamesWithCondtions: []seccomp.NameWithConditions{clone}})
	case "renames": // between folders, as under the first Landlock
		err = landlock.V1.RestrictPaths(landlock.RWDirs("/"))
	default:
		err = errors.New("give landlock, namespaces or renames")
	}
	if err != nil {
		return err
	}
	return syscall.Exec(path, args, os.Environ())
}

func deny(calls seccomp.SyscallGroup) error {
	policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{calls}}
	return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: policy})
}
