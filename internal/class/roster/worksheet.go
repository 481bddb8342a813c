package roster

import (
	"regexp"
	"strings"
)

// This file reads what only Moodle's grading worksheet has.

// participantNumber returns the number that ends an identifier such as "Participant 501".
func participantNumber(identifier string) string {
	return identifier[len(strings.TrimRight(identifier, "0123456789")):]
}

// translateWorksheet returns the English headings of a grading worksheet in another
// language, or nil if the table is no such worksheet. Moodle translates the headings,
// but keeps their order: the identifier and the name come first, the grade comes just
// before the maximum, and after those come two headings of the form "Last modified (...)".
// A column that is not needed gets an empty heading.
func translateWorksheet(heading []string, body [][]string) []string {
	var modified []int
	for place, title := range heading {
		if strings.HasSuffix(title, ")") || strings.HasSuffix(title, "）") {
			modified = append(modified, place)
		}
	}
	if len(modified) < 2 || len(body) == 0 || len(body[0]) < len(heading) || !identifiesParticipants(body) {
		return nil
	}
	submitted := modified[len(modified)-2]
	graded := modified[len(modified)-1]
	// Those two columns hold dates, or a dash for none.
	isTime := func(cell string) bool { return cell != "" && !isPoints(cell) }
	if !isTime(field{submitted}.in(body[0])) || !isTime(field{graded}.in(body[0])) {
		return nil
	}
	maximum := submitted - 1
	for maximum > 0 && !isPoints(body[0][maximum]) {
		maximum--
	}
	const firstMaximum = 3 // after the identifier, the status and the grade
	if maximum < firstMaximum || !inMostRows(body, func(row []string) bool { return field{maximum}.in(row) == body[0][maximum] }) {
		return nil
	}
	english := make([]string, len(heading))
	english[0] = "Identifier"
	if maximum > firstMaximum && mostlyDistinct(body, field{1}) { // anonymous marking leaves the name out
		english[1] = "Full name"
	}
	for place := 2; place < maximum-1; place++ {
		if holdsAddresses(body, field{place}) {
			english[place] = "Email address"
		}
	}
	english[maximum-1] = "Grade"
	english[maximum] = "Maximum Grade"
	english[submitted] = "Last modified (submission)"
	english[graded] = "Last modified (grade)"
	return english
}

// identifiesParticipants reports whether the rows start with one word and a number, as in "Teilnehmer/in501".
func identifiesParticipants(body [][]string) bool {
	word := strings.TrimSuffix(body[0][0], participantNumber(body[0][0]))
	return hasWords(word) && inMostRows(body, func(row []string) bool {
		number := participantNumber(row[0])
		return number != "" && row[0] == word+number
	})
}

// readTimes gives each row of a worksheet the times and the late mark that it records.
func (r *Roster) readTimes() {
	// A status such as "Submitted - Extension granted until: DATE" holds no other date, in any language.
	extension := regexp.MustCompile(`(?:^| - )[^:：\d]+[:：] ?(.*\d{4}.*?)(?: -(?: |$)|$)`)
	for i := range r.Rows {
		row := &r.Rows[i]
		if submitted := r.Cell(*row, "Last modified (submission)"); hasWords(submitted) {
			row.Submitted = submitted
		}
		if due := r.Cell(*row, "Due date"); hasWords(due) {
			row.Due = due
		}
		row.Late = hasWord(r.Cell(*row, "Status"), "late")
		// The status is one of the cells before the grade. A translated worksheet does not tell which.
		for place := range max(r.Column("Status")+1, r.Column("Grade")) {
			if match := extension.FindStringSubmatch(field{place}.in(row.Cells)); match != nil {
				row.Extension = match[1]
			}
		}
	}
}

func isPoints(cell string) bool {
	_, ok := Points(cell)
	return ok
}
