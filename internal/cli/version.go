package cli

import (
	"fmt"
	"runtime"
)

// Version is the release that this source is, or is on the way to. It stands in
// the source, so that a build from the archive knows it too.
const Version = "1.3.0"

func versionLine() string {
	return fmt.Sprintf("%s (%s, %s/%s)", Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
