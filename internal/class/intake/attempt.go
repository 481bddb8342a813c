package intake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// A content is what an attempt turns out to hold.
type content int

const (
	// remarksOnly is text, documents and pictures. It keeps a student from being absent, but replaces no program.
	remarksOnly content = iota
	unplayable
	playable
)

// An opened is an attempt that has been read.
type opened struct {
	attempt submission
	entry   entry.Entry
	content content
	// problem is zero if it plays.
	problem hold
}

// open reads an attempt. An error is the whole download's.
func (c course) open(s submission) (opened, error) {
	e, err := load(s)
	if errors.Is(err, source.ErrDamaged) || e.ReadError() != nil {
		return opened{}, fmt.Errorf("%s: %w", s.label, asDownloadError(err))
	}
	o := opened{attempt: s, entry: e}
	o.content, o.problem = classify(s, e)
	if o.content == playable && !c.takesLanguageOf(e) {
		o.content = unplayable
		recipe, _ := e.Recipe() // with an error it names no file
		o.problem = hold{cmp.Or(recipe.Main, "the program") + " is not in " + source.NamesOf(c.Languages) + ", which this class asks for", takeAnyway}
	}
	return o, nil
}

// takesLanguageOf goes by all of an entry's source files if it has commands of its own.
func (c course) takesLanguageOf(e entry.Entry) bool {
	var used []source.Language
	if recipe, _ := e.Recipe(); recipe.Language.Name != "" { // with an error it has none
		used = append(used, recipe.Language)
	} else {
		for _, file := range e.Files().Authored() {
			if language, isSource := source.LanguageOf(file.Name); isSource {
				used = append(used, language)
			}
		}
	}
	isOther := func(l source.Language) bool {
		return !slices.ContainsFunc(c.Languages, func(taken source.Language) bool { return taken.Name == l.Name })
	}
	return len(c.Languages) == 0 || len(used) > 0 && !slices.ContainsFunc(used, isOther)
}

// load returns an attempt's entry. If the files cannot be read, the entry says why too.
func load(s submission) (e entry.Entry, err error) {
	// A plain folder's entry keeps all its files, as it does in a match. The loader names those that are too large.
	files := only(s.files, func(i source.Item) bool { return s.isPlain() || !source.IsWriteUp(i.Name) || i.Size > source.MaxBytes })
	if err = s.err; err != nil {
		e = entry.Unreadable(s.senderName(), err)
	} else {
		e, err = entry.Load(s.senderName(), files)
	}
	e.Source = cmp.Or(s.diskPath, s.label)
	return e, err
}

func classify(s submission, e entry.Entry) (content, hold) {
	// Trouble with this machine, or a mistake in the entry's settings, is for the build to report.
	_, err := e.Recipe()
	_, isMachines := errors.AsType[*entry.MachineError](err)
	isUnread := e.Foul != nil && e.Foul.Fault == referee.NoShow
	hasOtherFiles := slices.ContainsFunc(s.files, func(i source.Item) bool {
		return !source.IsDocument(i.Name) && (!isText(i) || source.LooksLikeCode(string(i.Start())))
	})
	switch {
	case s.damage != "":
		return unplayable, hold{s.damage, askAgain}
	case hasOtherFiles && !isUnread && (err == nil || isMachines || e.Foul != nil):
		return playable, hold{}
	case source.LooksLikeCode(s.text):
		return unplayable, hold{"the program was pasted in as text, and is not a file", copyOut}
	case hasOtherFiles && isUnread:
		return unplayable, hold{cmp.Or(e.Foul.Reason, namesOf(s.files)+" holds no source code"), askAgain}
	case hasOtherFiles:
		return unplayable, hold{err.Error(), mend}
	case s.hasLink():
		return unplayable, hold{"no program came, only text with a link", followLink}
	}
	return remarksOnly, hold{"no program came, only " + cmp.Or(namesOf(s.files), "text"), askAgain}
}

// latestOf returns the attempt that counts. If that has a problem, the student must wait.
func (c course) latestOf(attempts []submission) (opened, error) {
	const maxRead = 20
	latest, err := c.open(attempts[len(attempts)-1])
	for _, s := range slices.Backward(attempts[max(0, len(attempts)-maxRead) : len(attempts)-1]) {
		if err != nil {
			break
		}
		var earlier opened
		switch earlier, err = c.open(s); {
		case earlier.content == remarksOnly:
		case latest.content == remarksOnly:
			latest = earlier
		case !latest.problem.holds():
			latest.problem = doubtBetween(earlier, latest)
		}
	}
	if latest.content == unplayable && len(attempts) > 1 {
		latest.problem.why = fmt.Sprintf("in %s, which may be the latest attempt, %s", latest.attempt.label, latest.problem.why)
	}
	return latest, err
}

// doubtBetween says why a playable attempt may not stand in place of another, if that is so.
func doubtBetween(earlier, latest opened) hold {
	own, others := latest.entry.Files().Authored(), earlier.entry.Files().Authored()
	if slices.EqualFunc(own, others, func(a, b source.File) bool { return bytes.Equal(a.Data, b.Data) }) {
		return hold{}
	}
	if !earlier.attempt.arrival.isBefore(latest.attempt.arrival) {
		return hold{fmt.Sprintf("nothing tells whether %s or %s is the later", earlier.attempt.label, latest.attempt.label), choose(latest.attempt)}
	}
	// A student may send again only the file that they mended or forgot.
	if at := slices.IndexFunc(others, func(file source.File) bool { return mayLack(own, file) }); at >= 0 {
		why := fmt.Sprintf("the latest attempt, %s, lacks %s, which came in %s, so their files may belong together", latest.attempt.label, others[at].Name, earlier.attempt.label)
		return hold{why, combine}
	}
	return hold{}
}

// mayLack reports whether a program may need a file that it does not have.
func mayLack(program source.Bundle, file source.File) bool {
	name := path.Base(file.Name)
	switch {
	case slices.ContainsFunc(program, func(f source.File) bool { return path.Base(f.Name) == name }):
		return false
	case slices.ContainsFunc(program, func(f source.File) bool { return source.Code(f.Data).Mentions(name) }):
		return true
	case !source.IsCode(name) || source.IsHeader(name):
		return false
	}
	return !file.HasMain() || !slices.ContainsFunc(program, source.File.HasMain)
}
