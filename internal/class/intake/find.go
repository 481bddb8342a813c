package intake

import (
	"os"
	"path/filepath"
	"slices"

	"battleship/internal/entry/source"
)

const settingsFile = "tournament.toml"

// submissions sorts the download by the layouts that know its items.
func (r *reader) submissions() ([]submission, error) {
	if r.Download == "" {
		return nil, nil
	}
	info, err := os.Stat(r.Download)
	if err != nil {
		return nil, err
	}
	const linkLevels = 1
	top := diskItem(r.Download, info, linkLevels)
	if !top.isFolder() && !source.IsArchive(top.name) {
		if !startsLikeMail(top) {
			return nil, errNoDownload
		}
		if !isNamedAsMail(top) {
			top.name += ".mbox"
		}
		top = folderOf("", []item{top})
	}
	taken, rest, err := r.sortFolder(top, 0)
	if err != nil {
		return nil, err
	}
	fromCourse := len(taken) > 0
	for _, i := range rest {
		switch reason := whyNoWork(i); {
		case reason != "":
			r.leaveOut(i.name, reason)
		case fromCourse && !i.isFolder() && !isSource(i.name) && !source.IsArchive(i.name):
			r.leaveOut(i.name, "it is not a program")
		default:
			taken = append(taken, plainSubmission(i))
		}
	}
	return taken, survey(taken)
}

// sortFolder finds the submissions among a folder's items. It looks inside a lone
// folder or archive, which unzipping and zipping again put around a download.
func (r *reader) sortFolder(folder item, depth int) (taken []submission, rest []item, err error) {
	if rest, err = r.itemsIn(folder); err != nil || r.Version1 {
		return nil, rest, err
	}
	r.name = folder.name
	if taken, rest, err = r.takeAll(rest); err != nil {
		return nil, nil, err
	}
	const maxWrappers = 5
	candidates := slices.DeleteFunc(slices.Clone(rest), func(i item) bool { return !mayBeProgram(i) })
	if depth == maxWrappers {
		return taken, rest, nil
	}
	if len(taken) > 0 || len(candidates) != 1 {
		inner, rest := r.sortInnerDownloads(rest, depth+1)
		return append(taken, inner...), rest, nil
	}
	lone := candidates[0]
	if !lone.isFolder() && !source.IsArchive(lone.name) {
		return nil, rest, nil
	}
	taken, inside, err := r.sortFolder(lone, depth+1)
	// It may be the work of the only student who handed in, to play against guests or the absent.
	if err == nil && len(taken) == 0 && (len(r.Guests) > 0 && depth == 0 && folder.isFolder() || r.isOnRoster(lone.name)) {
		return nil, rest, nil
	}
	return taken, append(slices.DeleteFunc(rest, mayBeProgram), inside...), err
}

// sortInnerDownloads opens the items that are downloads themselves, such as a zip
// for each section. Only the roster tells one from a student's own folder.
func (r *reader) sortInnerDownloads(items []item, depth int) (taken []submission, rest []item) {
	for _, i := range items {
		if r.Roster != "" && (i.isFolder() || source.IsArchive(i.name)) && mayBeProgram(i) && !r.isOnRoster(i.name) {
			// What cannot be opened stays an entry, whose verdict says why.
			found, inside, err := r.sortFolder(i, depth)
			if err == nil && slices.ContainsFunc(found, func(s submission) bool { return r.students.knows(s.senders[0]) }) {
				r.note("%s is taken as a part of this week's download", i.name)
				taken, rest = append(taken, found...), append(rest, inside...)
				continue
			}
		}
		rest = append(rest, i)
	}
	return taken, rest
}

func (r *reader) itemsIn(folder item) ([]item, error) {
	if !folder.isFolder() {
		unpacked, closer, err := unpack(folder)
		if folder = unpacked; closer != nil {
			r.closers = append(r.closers, closer)
		}
		if err != nil {
			return nil, err
		}
	}
	items, err := folder.contents()
	if len(items) > maxFiles {
		return nil, errTooMany
	}
	own := slices.Concat(r.Except, []string{r.Roster, r.Out, r.AliasFile})
	return slices.DeleteFunc(items, func(i item) bool {
		return i.name == settingsFile || i.diskPath != "" && holdsAny(i.diskPath, own)
	}), err
}

func (r *reader) isOnRoster(fileName string) bool {
	m := r.students
	return firstFound(m.byName.Within(fileName), m.byTeam.Within(fileName), m.byLongIdentifier.Within(fileName)) != nil
}

// holdsAny reports whether path is one of the others, or a folder above one.
func holdsAny(path string, others []string) bool {
	path, _ = filepath.Abs(path) // without a working folder nothing matches
	return slices.ContainsFunc(others, func(other string) bool {
		absolute, _ := filepath.Abs(other)
		relative, err := filepath.Rel(path, absolute)
		return other != "" && err == nil && filepath.IsLocal(relative)
	})
}

// survey lists each submission's files, so that a download past the limits is
// refused before any is read. A submission past its own limits does not count.
func survey(submissions []submission) error {
	var bytes, files int64
	for i := range submissions {
		s := &submissions[i]
		var size int64
		if s.err == nil {
			s.files, size, s.err = flatten(s.files)
		}
		if bytes += size; bytes > maxBytes {
			return errTooLarge
		}
		if files += int64(len(s.files)); files > maxFiles {
			return errTooMany
		}
	}
	return nil
}
