package returns

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// moodleItem matches NAME_NUMBER_assignsubmission_PLUGIN. The name and number may be a group's.
var moodleItem = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|/)([^/]*?)_(\d+)_assignsubmission_`) })

// A moodleUpload is a zip for Moodle's "Upload multiple feedback files in a zip",
// which gives each file to the participant whose number is in its folder's name.
type moodleUpload struct {
	// groups is set if the class handed in as groups. Some versions of Moodle then read each number
	// as a participant's and others as a group's, so any page could reach the wrong students.
	groups bool
}

func newMoodleUpload(recipients []recipient) moodleUpload {
	return moodleUpload{groups: slices.ContainsFunc(recipients, recipient.handedInAsMoodleGroup)}
}

// moodleOrigin returns the name and the number on the recipient's work, if it came from Moodle.
func (r recipient) moodleOrigin() (owner, number string) {
	match := moodleItem().FindStringSubmatch(r.entry.Origin.Item)
	if r.entry.Origin.System != roster.MoodleWorksheet || match == nil {
		return "", ""
	}
	return match[1], match[2]
}

func (r recipient) handedInAsMoodleGroup() bool {
	owner, number := r.moodleOrigin()
	if number == "" || r.row == nil {
		return false
	}
	if slices.ContainsFunc(r.entry.Students, func(s gamelog.Member) bool { return names.Match(s.Name, owner) }) {
		return false
	}
	return len(r.entry.Students) > 1 || names.Match(r.row.Team, owner) || names.Match(r.row.Group, owner)
}

// path returns where a page goes in the zip, or else the obstacle. Both are empty outside a Moodle course.
func (u moodleUpload) path(r recipient) (path, obstacle string) {
	owner, number := r.moodleOrigin()
	var onWorksheet string
	if r.row != nil {
		onWorksheet = r.row.Participant
	}
	switch {
	case number == "" && onWorksheet == "" && r.Student.System != roster.MoodleGradebook:
		return "", ""
	case u.groups:
		return "", "Moodle can give the feedback files of a group assignment to other students"
	case r.row == nil || !r.isNamed(owner):
		// Without a roster's word that the name is a student's, the number may be a group's.
		number = onWorksheet
	}
	if number == "" || strings.Trim(number, "0123456789") != "" {
		return "", "the assignment's grading worksheet is not the roster, so their number in Moodle is unknown"
	}
	return moodleFolderName(r.Student.Name) + "_" + number + "_assignsubmission_file_/feedback.html", ""
}

// moodleFolderName keeps a name from adding a folder, hiding the file or shifting the number, which follows the first underscore.
func moodleFolderName(name string) string {
	words := strings.FieldsFunc(names.Clean(name), func(c rune) bool { return !unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number) })
	return cmp.Or(strings.Join(words, " "), "Student")
}

// isOnAnotherWorksheet reports whether the download and the roster number the recipient differently.
func (r recipient) isOnAnotherWorksheet() bool {
	owner, number := r.moodleOrigin()
	return r.row != nil && r.row.Participant != "" && r.isNamed(owner) && number != r.row.Participant
}
