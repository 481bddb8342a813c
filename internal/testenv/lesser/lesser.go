// Package lesser lets a test run a command on a Linux that offers less than this one.
package lesser

import (
	"fmt"
	"os"
)

// Main is the command "without FEATURE COMMAND...", for testscript.Main.
func Main() {
	fmt.Fprintln(os.Stderr, "without:", runWithout(os.Args[1], os.Args[2:]))
	os.Exit(1)
}
