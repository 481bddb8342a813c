package intake

import (
	"cmp"
	"fmt"
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// submissions returns what a message hands in. What a student forwards is their
// own. What anyone else forwards, such as an assistant, is from who first sent it.
func (e email) submissions(students *matcher, zone *time.Location) []submission {
	if who := e.senders[0]; students.knows(who) {
		e.takeForwarded(e.forwarded)
		return []submission{e.submission}
	}
	forwarder := cmp.Or(e.senders[0].Email, e.senders[0].Name)
	if first, at, ok := e.quotedSender(zone); ok && students.knows(first) {
		e.senders, e.forwarder = []sender{first}, forwarder
		if !at.IsZero() {
			e.at = at
		}
	}
	var all []submission
	if len(e.forwarded) == 0 || e.hasProgram() {
		all = append(all, e.submission)
	}
	for n, inner := range e.forwarded {
		inner.label, inner.from, inner.forwarder = fmt.Sprintf("attached message %d of %s", n+1, e.label), fromMail, forwarder
		all = append(all, inner.submissions(students, zone)...)
	}
	return all
}

func (s *submission) takeForwarded(forwarded []email) {
	for _, inner := range forwarded {
		s.files, s.text = append(s.files, inner.files...), s.text+inner.text
		s.takeForwarded(inner.forwarded)
	}
}

// quotedSender reads the From and Date lines that forwarding writes into a message's text.
func (e email) quotedSender(zone *time.Location) (who sender, at time.Time, ok bool) {
	// A reply can quote the same lines.
	if words := names.Words(e.subject); len(words) == 0 || words[0] != "fw" && words[0] != "fwd" {
		return who, at, false
	}
	from := regexp.MustCompile(`(?m)^[>* ]*From:.*?([^\s<>\[\]":;]+@[\w.-]+)`).FindStringSubmatch(e.text)
	if from == nil {
		return who, at, false
	}
	if date := regexp.MustCompile(`(?m)^[>* ]*(?:Date|Sent):(.*)`).FindStringSubmatch(e.text); date != nil {
		if at, _ = netmail.ParseDate(strings.TrimSpace(date[1])); at.IsZero() {
			at = parseWrittenTime(date[1], zone)
		}
	}
	return sender{Student: roster.Student{Name: from[1], Email: from[1], System: fromMail}}, at, true
}

// knows reports whether a sender is on the roster, by an identifier or by name.
func (m *matcher) knows(who sender) bool {
	return m.hasKeyOf(who) || m.byName.Find(who.Name) != nil
}

func (m *matcher) hasKeyOf(who sender) bool {
	return slices.ContainsFunc(who.Keys(), func(key string) bool { return m.byKey[key] != nil })
}
