//go:build !linux

package lesser

import "errors"

func runWithout(string, []string) error { return errors.ErrUnsupported }
