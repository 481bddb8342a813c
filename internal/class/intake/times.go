package intake

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"battleship/internal/names"
)

// ParseDeadline reads a time in RFC 3339, or a local one such as 2026-03-02 08:30.
func ParseDeadline(text string) (time.Time, error) {
	deadline, ok := parseTime(text, time.Local)
	if !ok {
		return deadline, fmt.Errorf(`%.40q is not a deadline: give a local date and time such as "2026-03-02 08:30", or one with its zone such as 2026-03-02T08:30:00-05:00`, text)
	}
	return deadline, nil
}

func parseTime(text string, zone *time.Location) (time.Time, bool) {
	text = strings.NewReplacer("UTC", "Z", "T", "").Replace(strings.ToUpper(strings.Join(strings.Fields(text), "")))
	for _, clock := range []string{"15:04:05", "15:04"} {
		for _, offset := range []string{"", "Z07:00", "Z0700"} {
			if t, err := time.ParseInLocation(time.DateOnly+clock+offset, text, zone); err == nil {
				return t, true
			}
		}
	}
	return time.Time{}, false
}

// parseWrittenTime reads a time with its month in English, as in "Feb 9, 2026 830 AM"
// or "Monday, 9 February 2026, 20:30". It returns zero if it cannot.
func parseWrittenTime(text string, zone *time.Location) time.Time {
	var month time.Month
	for _, word := range names.Words(text) {
		for m := time.January; m <= time.December; m++ {
			if len(word) >= 3 && strings.HasPrefix(strings.ToLower(m.String()), word) {
				month = m
			}
		}
	}
	numbers := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	if month == 0 || len(numbers) < 3 || len(numbers[1]) != 4 {
		t, _ := parseTime(text, zone)
		return t
	}
	clock := numbers[2]
	if len(clock) <= 2 && len(numbers) > 3 {
		clock += numbers[3]
	}
	day, _ := strconv.Atoi(numbers[0])
	year, _ := strconv.Atoi(numbers[1])
	hourAndMinute, _ := strconv.Atoi(clock)
	hour := hourAndMinute / 100
	switch half := names.Letters(text[strings.LastIndex(text, numbers[2]):]); {
	case strings.Contains(half, "pm"):
		hour = hour%12 + 12
	case strings.Contains(half, "am"):
		hour %= 12
	}
	return time.Date(year, month, day, hour, hourAndMinute%100, 0, 0, zone)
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
