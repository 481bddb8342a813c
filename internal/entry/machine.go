package entry

import "fmt"

// A MachineError says why this machine cannot judge an entry, and what to do
// about it. It is never the student's fault.
type MachineError struct{ Cause string }

func (e *MachineError) Error() string { return e.Cause }

func missingTool(language, tool string) *MachineError {
	if language == "" {
		return &MachineError{fmt.Sprintf("%s is not installed on this machine: install it, or put it on PATH", tool)}
	}
	return &MachineError{fmt.Sprintf("%s entries need %s, which is not installed on this machine: install it, or put it on PATH", language, tool)}
}
