package coursetest

import (
	"archive/zip"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Feedback holds the files that each student is shown, by the system's key for the student.
type Feedback map[string][]string

// deliver gives each file in a zip to the students whom its path names. It also returns the paths that name nobody.
func deliver(zipFile string, studentsOf func(path string) []string) (feedback Feedback, ignored []string, err error) {
	archive, err := zip.OpenReader(zipFile)
	if err != nil {
		return nil, nil, err
	}
	defer archive.Close() //nolint:errcheck // only read
	feedback = Feedback{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			return nil, nil, err
		}
		students := studentsOf(file.Name)
		if students == nil {
			ignored = append(ignored, file.Name)
		}
		for _, student := range students {
			feedback[student] = append(feedback[student], string(content))
		}
	}
	return feedback, ignored, nil
}

// A CanvasAssignment takes Re-upload Submissions.
type CanvasAssignment struct {
	// Uploads holds the IDs of each user's files.
	Uploads map[string][]string
	// Groups holds the users of each group, if the assignment is for groups.
	Groups [][]string
}

// Reupload follows generate_comments_from_files in Canvas's assignment model.
func (a CanvasAssignment) Reupload(zipFile string) (feedback Feedback, ignored []string, err error) {
	isNumber := regexp.MustCompile(`^\d+$`).MatchString
	return deliver(zipFile, func(name string) []string {
		parts := strings.Split(path.Base(name), "_")
		isLink := strings.HasPrefix(parts[len(parts)-1], "link")
		numbers := slices.DeleteFunc(parts, func(part string) bool { return !isNumber(part) })
		if isLink || len(numbers) < 2 || !slices.Contains(a.Uploads[numbers[0]], numbers[1]) {
			return nil
		}
		for _, group := range a.Groups {
			if slices.Contains(group, numbers[0]) {
				return group
			}
		}
		return numbers[:1]
	})
}

// A MoodleAssignment maps each number that its folders can have to the participants who get
// that folder's files. In a group assignment, recent versions use the groups' numbers.
type MoodleAssignment map[string][]string

// UploadFeedback follows mod/assign/feedback/file/importziplib.php.
func (a MoodleAssignment) UploadFeedback(zipFile string) (feedback Feedback, ignored []string, err error) {
	return deliver(zipFile, func(name string) []string {
		if strings.IndexAny(path.Base(name), ".~") == 0 {
			return nil
		}
		for part := range strings.SplitSeq(name, "/") {
			info := strings.SplitN(part, "_", 5)
			if len(info) >= 4 && info[2] == "assignsubmission" && info[3] == "file" && a[info[1]] != nil {
				return a[info[1]]
			}
		}
		return nil
	})
}
