package intake

import "battleship/internal/class/gamelog"

// A hold keeps work from playing. The zero hold does not.
type hold struct {
	// why is a clause.
	why  string
	step step
}

func holdIf(why string, first step) hold {
	if why == "" {
		return hold{}
	}
	return hold{why, first}
}

func (h hold) holds() bool { return h.why != "" }

type step = gamelog.Step

const (
	takeAnyway step = "To take it all the same, run"
	ifInTime   step = "If it came in time, run"
	copyOut    step = "Save the program in FOLDER/message.txt as a source file in that folder, such as bot.f90. Then run"
	followLink step = "Follow the link in FOLDER/message.txt, and save the program's source files in that folder. Then run"
	mend       step = "Leave one program in FOLDER, as source files with their language's extension. Then run"
	combine    step = "Put all the files of the program that counts in FOLDER, and no others. Then run"
	askAgain   step = "Ask the student for the program, unless you can get it out of what is in FOLDER. " + gamelog.WithPath
	askFor     step = "Ask the student for the program. " + gamelog.WithPath
)

func choose(attempt submission) step {
	return step("If the one that counts is " + attempt.label + ", run")
}

// step returns what the instructor must do for work that waits, if anything.
func (r ruling) step() step {
	kept := r.keptAttempts()
	switch {
	case !r.waits():
		return ""
	case len(kept) == 0 || kept[0].place != r.attempt.place:
		return askFor
	case !r.unmatched && len(kept) > 1:
		const others = `The other attempts are in "FOLDER attempt 1" and so on. `
		if r.held.step == mend { // the latest may be only a file that was forgotten
			return others + combine
		}
		return others + r.held.step
	}
	return r.held.step
}
