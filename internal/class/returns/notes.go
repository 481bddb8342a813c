package returns

import (
	"fmt"
	"path/filepath"
	"slices"

	"battleship/internal/class/gradebook"
	"battleship/internal/draw"
)

// notesOnFiles says what to do with each file that holds pages.
func (w Week) notesOnFiles(dir string, going []delivery) (notes []string) {
	var inCanvas, inMoodle, inMail int
	for _, d := range going {
		inCanvas += min(len(d.canvas), 1)
		inMoodle += min(len(d.moodle), 1)
		inMail += min(len(d.address), 1)
	}
	if inCanvas > 0 {
		notes = append(notes, fmt.Sprintf("To return %s in Canvas, choose Re-upload Submissions and give it %s. "+
			"Canvas names each page after the student's own file, so tell the class to save it as feedback.html.",
			draw.Plural(inCanvas, "page"), filepath.Join(dir, canvasFile)))
	}
	if inMoodle > 0 {
		notes = append(notes, fmt.Sprintf(`To return %s in Moodle, import the grades first, then choose "Upload multiple feedback files in a zip" and give it %s.`,
			draw.Plural(inMoodle, "page"), filepath.Join(dir, moodleFile)))
	}
	if inMail > 0 {
		notes = append(notes, fmt.Sprintf("To return %s by email, send each unsent message in %s, as with sendmail -i -t < FILE.",
			draw.Plural(inMail, "page"), filepath.Join(dir, mailFolder)))
	}
	if inMoodle > 0 && slices.ContainsFunc(w.recipients(), recipient.isOnAnotherWorksheet) {
		notes = append(notes, "The roster seems to be the worksheet of another Moodle assignment, since the download numbers the students differently. "+
			"Moodle would skip its rows: give this assignment's worksheet to battleship report --roster.")
	}
	return notes
}

// notesOn names the students whose pages are in no file, by the obstacle.
// If no page at all can go back, it gives the obstacles alone.
func (w Week) notesOn(staying []delivery, all bool) (notes []string) {
	if all && w.Roster == nil && !slices.ContainsFunc(staying, func(d delivery) bool { return w.Entries[d.Entry].Origin.System != "" }) {
		return nil // a plain folder of programs has nobody to write to
	}
	var obstacles []string
	byObstacle := map[string][]delivery{}
	for _, d := range staying {
		if byObstacle[d.obstacle] == nil {
			obstacles = append(obstacles, d.obstacle)
		}
		byObstacle[d.obstacle] = append(byObstacle[d.obstacle], d)
	}
	for _, obstacle := range obstacles {
		who := nameList(byObstacle[obstacle])
		if all && len(obstacles) == 1 {
			who = "the students"
		}
		if obstacle == noGrade {
			notes = append(notes, fmt.Sprintf("The feedback for %s is left out until they have a grade.", who))
		} else {
			notes = append(notes, fmt.Sprintf("Give %s their feedback by hand: %s.", who, obstacle))
		}
	}
	return notes
}

// notesOnChanges says whose feedback to send again.
func (w Week) notesOnChanges(againDir string, again []delivery) []string {
	if len(again) == 0 {
		return nil
	}
	notes := []string{fmt.Sprintf("If you have already returned the feedback, send again only what is in %s, and then delete that folder. "+
		"It has a new grade for %s.", againDir, nameList(again))}
	if advice := gradebook.SecondImportAdvice(w.Roster); advice != "" {
		notes = append(notes, advice)
	}
	return notes
}

func nameList(deliveries []delivery) string {
	var students []string
	for _, d := range deliveries {
		students = append(students, d.Student.Name)
	}
	return gradebook.NameList(students)
}
