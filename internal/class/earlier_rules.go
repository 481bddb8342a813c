package class

import (
	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/intake"
)

// This file has all that a run does differently when it resumes a log of earlier rules, which must keep its grades.

// readAsRules finds the entries that a tournament of some rules would have had.
func readAsRules(rules grade.Rules, options intake.Options) (*intake.Class, error) {
	options.Version1 = rules == grade.FirstRules
	options.Version2 = rules == grade.SecondRules
	class, err := intake.Read(options)
	if err == nil && rules == grade.FirstRules {
		// Such a log names no students, and naming them could change its grades.
		for i, record := range class.Records {
			class.Records[i] = gamelog.Entry{Name: record.Name, Fingerprint: record.Fingerprint}
		}
	}
	return class, err
}

// withinRules returns the header without the settings that its rules do not have.
func withinRules(h gamelog.Header) gamelog.Header {
	h.Grading = h.Rules.Weights(h.Grading)
	if !h.Rules.Policy().Audits {
		h.Audit = 0
	}
	return h
}
