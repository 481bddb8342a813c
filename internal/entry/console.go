package entry

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// consoleFolder is the folder, in a runner's, that comes first on an entry's PATH.
const consoleFolder = "console"

// writeConsoleCommands makes the commands by which programs dress their console, on one
// system or another. Here they do nothing: a missing one ends a Fortran program.
func writeConsoleCommands(dir string) error {
	// A process that is forked while a program is being written keeps it "busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	extension, script := "", "#!/bin/sh\n"
	if runtime.GOOS == "windows" {
		extension, script = ".cmd", "@rem\r\n"
	}
	const commands = "cls clear pause color title chcp"
	for name := range strings.FieldsSeq(commands + " " + strings.ToUpper(commands)) {
		if err := os.WriteFile(filepath.Join(dir, name+extension), []byte(script), 0o700); err != nil {
			return err
		}
	}
	return nil
}
