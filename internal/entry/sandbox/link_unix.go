//go:build unix

package sandbox

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"time"

	"golang.org/x/sys/unix"
)

// A link is one end of the socket between the caller and a supervisor. They say:
//
//	caller: Setup              supervisor: Ready
//	caller: Run, with 3 files  supervisor: Group, unless it has a PID namespace
//	                           supervisor: Outcome, when the program and its children are gone
//	caller: an empty message, to stop the program if it still runs
type link int

type message struct {
	Setup   *setup     `json:",omitempty"`
	Ready   readiness  `json:",omitzero"`
	Run     *Command   `json:",omitempty"`
	On      processors `json:",omitzero"`  // where the program is to run
	Group   int        `json:",omitempty"` // the program's process group, to kill if the supervisor dies
	Outcome outcome    `json:",omitzero"`

	files []int
}

// A setup is what a supervisor cannot change from one program to the next.
type setup struct {
	Confined       bool
	Scratch        string
	Writable       []string
	ReservesMemory bool
	LandlockABI    int // if set, the kernel is used as if it had no later version
}

type readiness struct {
	Gaps       []Gap
	OutOfReach bool // no program can kill the supervisor
}

type outcome struct {
	Exit   Exit   `json:",omitzero"`
	Killer killer `json:",omitempty"`
	Error  string `json:",omitempty"` // the machine's or the supervisor's failure, in place of Exit
	Unfit  bool   `json:",omitempty"` // the supervisor cannot run another program
}

// A killer says who may have sent the signal that ended a program.
type killer int

const (
	killerNone    killer = iota // it did not end as SIGKILL, SIGTERM, SIGINT or SIGHUP would end it
	killerUnknown               // it may have been the program itself
	killerOutside               // the program was watched, and sent no such signal
)

const lengthSize = 4

func (l link) send(m message) error {
	body, err := json.Marshal(m)
	if err != nil {
		return err
	}
	data := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
	var rights []byte
	if len(m.files) > 0 {
		rights = unix.UnixRights(m.files...)
	}
	for len(data) > 0 {
		n, err := unix.SendmsgN(int(l), data, rights, nil, 0)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return err
		}
		data, rights = data[n:], nil
	}
	return nil
}

// briefWait is for how long each end expects to hear from the other at once: the length of a short game.
const briefWait = 30 * time.Millisecond

func (l link) receive() (m message, err error) {
	_, _ = pollBriefly([]unix.PollFd{{Fd: int32(l), Events: unix.POLLIN}}, briefWait) // fill waits for the rest
	var length [lengthSize]byte
	if err := l.fill(length[:], &m.files); err != nil {
		return m, err
	}
	body := make([]byte, binary.BigEndian.Uint32(length[:]))
	if err := l.fill(body, &m.files); err != nil {
		return m, err
	}
	return m, json.Unmarshal(body, &m)
}

// endsWithin reports whether the other end, which has nothing to say, goes away within a time.
func (l link) endsWithin(wait time.Duration) bool {
	files := []unix.PollFd{{Fd: int32(l), Events: unix.POLLIN}}
	for end := time.Now().Add(wait); ; wait = max(0, time.Until(end)) {
		if ready, err := poll(files, wait); !errors.Is(err, unix.EINTR) {
			return ready
		}
	}
}

func (l link) fill(data []byte, files *[]int) error {
	control := make([]byte, unix.CmsgSpace(3*4))
	for len(data) > 0 {
		n, controlSize, _, _, err := unix.Recvmsg(int(l), data, control, 0)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil:
			return err
		case n == 0:
			return io.EOF
		}
		data = data[n:]
		parts, err := unix.ParseSocketControlMessage(control[:controlSize])
		if err != nil {
			return err
		}
		for _, part := range parts {
			received, err := unix.ParseUnixRights(&part)
			if err != nil {
				return err
			}
			closeOnExec(received...)
			*files = append(*files, received...)
		}
	}
	return nil
}
