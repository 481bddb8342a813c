package returns

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"battleship/internal/class/gradebook"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
)

// notesOnFiles says what to do with each file that holds pages.
func (w Week) notesOnFiles(dir string, going []delivery) (notes []string) {
	if slices.ContainsFunc(going, func(d delivery) bool { return d.canvas != "" }) {
		notes = append(notes, fmt.Sprintf("To return the feedback in Canvas, choose Re-upload Submissions and give it %s. "+
			"Canvas names each page after the student's own file, so tell the class to save it as feedback.html.", filepath.Join(dir, canvasFile)))
	}
	isInMoodle := slices.ContainsFunc(going, func(d delivery) bool { return d.moodle != "" })
	if isInMoodle {
		notes = append(notes, fmt.Sprintf(`To return the feedback in Moodle, import the grades first, then choose "Upload multiple feedback files in a zip" and give it %s.`,
			filepath.Join(dir, moodleFile)))
	}
	if slices.ContainsFunc(going, func(d delivery) bool { return d.address != "" }) {
		notes = append(notes, fmt.Sprintf("To return the feedback by email, send each unsent message in %s, as with sendmail -i -t < FILE.", filepath.Join(dir, mailFolder)))
	}
	if isInMoodle && slices.ContainsFunc(w.recipients(), recipient.isOnAnotherWorksheet) {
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
		notes = append(notes, fmt.Sprintf("Give %s their feedback by hand: %s.", who, obstacle))
	}
	return notes
}

// NotesOnChanges says what to send again from a results folder whose grades have changed. The roster may be nil.
func NotesOnChanges(resultsDir string, class *roster.Roster) []string {
	notes := []string{cmp.Or(gradebook.SecondImportAdvice(class), "If you have already imported the gradebook, import it again.")}
	if HasUnsent(resultsDir) {
		notes = append(notes, fmt.Sprintf("If you have already returned the feedback, send only what is in %s, and then delete that folder.",
			filepath.Join(resultsDir, Folder, againFolder)))
	}
	return notes
}

func nameList(deliveries []delivery) string {
	var students []string
	for _, d := range deliveries {
		students = append(students, d.Student.Name)
	}
	return draw.List(students)
}
