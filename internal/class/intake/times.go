package intake

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// An arrival is what a download says of when a submission came.
type arrival struct {
	at time.Time // zero if the download does not say, or if that cannot be read
	// unreadable is set if the download gives a time that cannot be read.
	unreadable bool
	// hasMark is set if the course system says whether work is late, by its own deadline, and markedLate if this is.
	hasMark, markedLate bool
	// version orders the attempts of one series, where a download numbers them.
	series  string
	version int
	// extension is the student's own deadline, if they have one.
	extension *arrival
}

// arrivalAt returns the arrival for a time that was parsed, and is zero if that failed.
func arrivalAt(t time.Time) arrival { return arrival{at: t, unreadable: t.IsZero()} }

func (a arrival) isBefore(other arrival) bool {
	return !a.at.IsZero() && a.at.Before(other.at) || a.series == other.series && a.version < other.version
}

// compare puts last what has no time.
func (a arrival) compare(other arrival) int {
	if a.at.IsZero() || other.at.IsZero() {
		return cmp.Or(other.at.Compare(a.at), cmp.Compare(a.version, other.version))
	}
	return a.at.Compare(other.at)
}

// due returns the student's own deadline.
func (a arrival) due(deadline time.Time) time.Time {
	if a.extension != nil && a.extension.at.After(deadline) {
		return a.extension.at
	}
	return deadline
}

// against reports whether the work is late or, as doubt, why that cannot be told.
func (a arrival) against(deadline time.Time) (late bool, doubt string) {
	isAfter := a.at.After(a.due(deadline))
	switch {
	case deadline.IsZero():
		return a.markedLate, ""
	case a.unreadable:
		return false, "its time cannot be read, so it may be late"
	case a.at.IsZero() && !a.hasMark:
		return false, "it has no time, so it may be late"
	case isAfter && a.extension != nil && a.extension.unreadable:
		return false, "it came after the deadline, and the date of the student's extension cannot be read"
	}
	return isAfter || a.at.IsZero() && a.markedLate, ""
}

// ParseDeadline reads a time in RFC 3339, or a local one such as 2026-03-02 08:30.
func ParseDeadline(text string) (time.Time, error) {
	deadline := parseTime(text, time.Local)
	if deadline.IsZero() {
		return deadline, fmt.Errorf(`%.40q is not a deadline: give a local date and time such as "2026-03-02 08:30", `+
			"with two digits for the month and for the day, or one with its zone such as 2026-03-02T08:30:00-05:00", text)
	}
	return deadline, nil
}

// parseTime reads a time in digits, with the year first. It returns zero if it cannot.
func parseTime(text string, zone *time.Location) time.Time {
	const pattern = `^(\d{4}-\d\d-\d\d)(?:T|\s+)(\d\d?:\d\d(?::[\d.]+)?)\s*(Z|UTC|[+-][\d:]+)?$`
	parts := regexp.MustCompile(pattern).FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if parts == nil {
		return time.Time{}
	}
	text = parts[1] + " " + parts[2] + strings.Replace(parts[3], "UTC", "Z", 1)
	for _, clock := range []string{"15:04:05", "15:04"} {
		for _, offset := range []string{"", "Z07:00", "Z0700"} {
			if t, err := time.ParseInLocation(time.DateOnly+" "+clock+offset, text, zone); err == nil {
				return t
			}
		}
	}
	return time.Time{}
}

// parseWrittenTime reads a time with its month in English, as in "Feb 9, 2026 830 AM"
// or "Monday, 9 February 2026, 20:30". It returns zero if it cannot.
func parseWrittenTime(text string, zone *time.Location) time.Time {
	if text == "" {
		return time.Time{}
	}
	const (
		weekday = `^(?:[a-z]+\.?,? )??`
		day     = `(?:([a-z]{3})[a-z]*\.? (\d\d?)|(\d\d?)\.? ([a-z]{3})[a-z]*\.?)`
		clock   = `,? (\d{4}),? (?:at )?(\d\d?)[:_. ]?(\d\d)(?:[:_.]\d\d)? ?(?:([ap])\.? ?m\.?)?$`
	)
	parts := regexp.MustCompile(weekday + day + clock).FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	if parts == nil {
		return parseTime(text, zone)
	}
	layout := "Jan 2 2006 15:04"
	text = fmt.Sprintf("%s %s %s %s:%s", parts[1]+parts[4], parts[2]+parts[3], parts[5], parts[6], parts[7])
	if half := parts[8]; half != "" {
		layout = "Jan 2 2006 3:04pm"
		text += half + "m"
	}
	t, _ := time.ParseInLocation(layout, text, zone)
	return t
}

// zoneOf returns the zone of times that are written without one. A deadline's
// own offset is the course's, unless it is UTC, which people often convert to.
func zoneOf(deadline time.Time) *time.Location {
	if _, offset := deadline.Zone(); offset == 0 {
		return time.Local
	}
	return deadline.Location()
}

func timeText(t time.Time) string { return t.Format("2006-01-02 15:04:05 -07:00") }

func timeInWords(t time.Time) string { return t.Format("Monday 2 January 2006 at 15:04 (UTC-07:00)") }
