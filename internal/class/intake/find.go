package intake

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/source"
)

// The limits on a whole download. One submission has the lower limits of package source.
const (
	maxBytes = 1 << 30
	maxFiles = 200_000
)

var (
	errTooLarge = fmt.Errorf("it holds more than %d GiB: download one assignment, export only this week's mail, "+
		"or unzip a download that holds videos", maxBytes>>30)
	errTooMany = fmt.Errorf("it holds more than %d files: download one assignment, or export only this week's mail", maxFiles)
)

// submissions returns all that was handed in, each with its files listed.
func (c course) submissions(said *remarks) ([]submission, error) {
	if c.Download == "" {
		return nil, nil
	}
	top, err := source.At(c.Download)
	var sorted sorting
	switch {
	case err != nil:
	case top.IsDir() || source.IsArchive(top.Name):
		sorted, err = c.sortFolder(top, 0, said)
	case isNamedAsMail(top) || startsLikeMail(top):
		sorted, err = readMail([]source.Item{top})
	default:
		err = errors.New("it is not a folder, a zip, an mbox or a saved email: give the download, or the folder that holds the entries")
	}
	if err != nil {
		return nil, asDownloadError(err)
	}
	all := sorted.found
	for _, item := range sorted.rest {
		// A file that bears a student's name may be all that they handed in.
		if reason := whyNoWork(item); reason != "" && !c.namesAStudent(item) {
			said.leaveOut(item.Name, reason)
		} else {
			all = append(all, plainSubmission(item))
		}
	}
	return listed(all)
}

func (c course) namesAStudent(item source.Item) bool { return c.students.knows(plainSubmission(item)) }

// asDownloadError adds the remedy to an error that is the whole download's, and so no student's.
func asDownloadError(err error) error {
	switch {
	case errors.Is(err, source.ErrDamaged):
		return fmt.Errorf("%w: download it again", err)
	case errors.Is(err, source.ErrTooMany):
		return errTooMany
	}
	return err
}

// sortFolder finds the submissions among a folder's items. It looks inside a lone
// folder or archive, which unzipping and zipping again put around a download.
func (c course) sortFolder(folder source.Item, depth int, said *remarks) (sorting, error) {
	items, err := c.itemsIn(folder, depth == 0)
	if err != nil {
		return sorting{}, err
	}
	name := folder.Name
	if !folder.IsDir() {
		name = source.Stem(name)
	}
	sorted, err := c.sortItems(name, items)
	const maxWrappers = 5
	if err != nil || depth == maxWrappers {
		return sorted, err
	}
	candidates := only(sorted.rest, mayBeProgram)
	if len(sorted.found) > 0 || len(candidates) != 1 {
		return c.withInnerDownloads(sorted, depth+1, said), nil
	}
	lone := candidates[0]
	if !lone.IsDir() && !source.IsArchive(lone.Name) {
		return sorted, nil
	}
	inner, err := c.sortFolder(lone, depth+1, said)
	// It may be the work of the only student who handed in, to play against guests or the absent.
	meetsGuests := err == nil && len(c.Guests) > 0 && depth == 0 && folder.IsDir()
	if len(inner.found) == 0 && (meetsGuests || c.namesAStudent(lone)) {
		return sorted, nil
	}
	inner.rest = append(slices.DeleteFunc(sorted.rest, mayBeProgram), inner.rest...)
	return inner, err
}

// withInnerDownloads opens the items that are downloads themselves, such as a zip
// for each section. Only the roster tells one from a student's own folder.
func (c course) withInnerDownloads(outer sorting, depth int, said *remarks) sorting {
	sorted := sorting{found: outer.found}
	for _, item := range outer.rest {
		var inner sorting
		if c.Roster != "" && (item.IsDir() || source.IsArchive(item.Name)) && mayBeProgram(item) && !c.namesAStudent(item) {
			inner, _ = c.sortFolder(item, depth, said) // what cannot be opened stays a submission, and is held
		}
		if slices.ContainsFunc(inner.found, c.students.knows) {
			said.note("%s is taken as a part of this week's download", item.Name)
			sorted.found = append(sorted.found, inner.found...)
			sorted.rest = append(sorted.rest, inner.rest...)
		} else {
			sorted.rest = append(sorted.rest, item)
		}
	}
	return sorted
}

// itemsIn returns what a folder or an archive holds, less the clutter and the instructor's own files.
// The instructor may have made links at the top of a download, but a student's link must not lead out.
func (c course) itemsIn(folder source.Item, followsLinks bool) (items []source.Item, err error) {
	if !folder.IsDir() {
		if folder.Size > maxBytes {
			return nil, errTooLarge
		}
		if folder, err = source.Unpack(folder, maxFiles); err != nil {
			return nil, err
		}
	}
	all, err := folder.Contents()
	if len(all) > maxFiles {
		return nil, errTooMany
	}
	own := slices.Concat(c.Except, []string{c.Roster, c.Out, c.AliasFile})
	for _, item := range all {
		// A backup may be all that came from a student. So may a message whose subject
		// starts with a dot, or the note that iCloud leaves for a file that it has not fetched.
		mayBeWork := source.IsBackup(item.Name) || !strings.HasPrefix(item.Name, "._") && (isNamedAsMail(item) || extension(item) == ".icloud")
		isHidden := source.IsClutter(item.Name) && !mayBeWork
		switch {
		case isHidden, item.Name == gamelog.SettingsFileName, HoldsAny(item.DiskPath(), own):
		case item.IsDir() || item.Mode.IsRegular():
			items = append(items, item)
		case followsLinks:
			target, _ := source.At(item.DiskPath()) // reading the item gives the error again
			items = append(items, target)
		}
	}
	return items, err
}

// HoldsAny reports whether path is one of the others, or a folder above one.
func HoldsAny(path string, others []string) bool {
	folder, _ := filepath.Abs(path) // without a working folder nothing matches
	return path != "" && slices.ContainsFunc(others, func(other string) bool {
		absolute, _ := filepath.Abs(other)
		relative, err := filepath.Rel(folder, absolute)
		return other != "" && err == nil && filepath.IsLocal(relative)
	})
}

// listed lists each submission's files, so that a download past the limits is refused
// before any is read. Documents do not count, and nor does a submission past its own limit.
func listed(submissions []submission) ([]submission, error) {
	var bytes, files int64
	for i := range submissions {
		s := &submissions[i]
		s.files, s.err = source.List(s.files)
		if size := source.TotalSize(only(s.files, mayBeProgram)); size <= source.MaxBytes {
			bytes += size
		}
		files += int64(len(s.files))
		switch {
		case bytes > maxBytes:
			return nil, errTooLarge
		case files > maxFiles:
			return nil, errTooMany
		}
	}
	return submissions, nil
}

// only returns those that are wanted, in a new slice.
func only[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !wanted(one) })
}
