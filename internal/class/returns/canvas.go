package returns

import (
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// canvasUpload matches NAME[_LATE]_USERID_FILEID_ORIGINAL, and [LATE_]anon_ID_FILEID_ORIGINAL.
var canvasUpload = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)|(?P<name>.+?)_(?:LATE_|late_)?(?P<user>\d+))_(?P<file>\d+)_`)
})

// canvasPath returns the name under which Canvas's Re-upload Submissions gives a page to
// the recipient alone, or else the obstacle. Both are empty outside a Canvas course.
//
// Canvas splits the name at each underscore, and reads the first two numbers as a user and one of
// that user's uploads. It adds the file as a comment for every member of the user's group.
func (r recipient) canvasPath() (name, obstacle string) {
	if r.entry.Origin.System != roster.Canvas && r.Student.System != roster.Canvas {
		return "", ""
	}
	match := canvasUpload().FindStringSubmatch(path.Base(r.entry.Origin.Item))
	if r.entry.Origin.System != roster.Canvas || match == nil {
		return "", "Canvas takes feedback only for a file that the student uploaded to an assignment there"
	}
	anonymousID, owner, userID, fileID := match[1], match[2], match[3], match[4]
	ending := "_" + fileID + "_feedback.html"
	switch {
	case anonymousID != "" && len(r.entry.Students) == 1: // Canvas has no anonymous grading of groups
		return "anon_" + anonymousID + ending, ""
	case r.entry.Origin.Group || !r.isCanvasUser(userID, owner):
		return "", "Canvas would show the page to the partner or the group whose name is on the upload"
	}
	// Digits in the name could be read as the user's number.
	letters := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) {
			return c
		}
		return -1
	}, names.Letters(owner))
	if letters == "" || letters == "anon" {
		letters = "student"
	}
	return letters + "_" + userID + ending, ""
}

// isCanvasUser reports whether an upload is the recipient's own. A group's upload has one
// member's number but the group's name, so the number alone does not tell.
func (r recipient) isCanvasUser(userID, owner string) bool {
	if r.Student.System == roster.Canvas && roster.Key(r.Student.ID) != userID {
		return false
	}
	return r.isNamed(owner)
}

// isNamed reports whether a name in a download is the recipient's.
func (r recipient) isNamed(name string) bool {
	spellings := []string{r.Student.Name}
	for _, earlier := range r.Student.Earlier {
		spellings = append(spellings, earlier.Name)
	}
	if r.row != nil {
		spellings = append(spellings, r.row.Spellings...)
	}
	for _, spelling := range spellings {
		if names.Match(spelling, name) {
			return true
		}
	}
	return false
}
