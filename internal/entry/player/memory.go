package player

import (
	"debug/elf"
	"fmt"

	"battleship/internal/entry/sandbox"
)

// overMemoryLimit says so if a confined program's fixed arrays cannot fit the
// memory limit. Linux then kills it with SIGSEGV before it runs, which looks
// like a bad index.
func (s Spec) overMemoryLimit() string {
	file, err := elf.Open(s.Command.Path)
	if err != nil {
		return "" // a script, or a program for another system
	}
	defer file.Close() //nolint:errcheck // only read
	var size float64
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD {
			size += float64(segment.Memsz)
		}
	}
	if s.Options.Unconfined || size <= sandbox.MaxMemory {
		return ""
	}
	return fmt.Sprintf("it cannot start, because its arrays take %.1f GiB and the memory limit is %d GiB: make them smaller",
		size/(1<<30), sandbox.MaxMemory>>30)
}
