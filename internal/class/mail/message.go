// Package mail reads saved messages as they really come, through enmime. It
// never fails: what it cannot read in a message becomes that message's Damage.
package mail

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	netmail "net/mail"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jhillyerd/enmime/v2"
	"github.com/jhillyerd/enmime/v2/mediatype"
	"golang.org/x/text/encoding/htmlindex"

	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

// A Message is one email.
type Message struct {
	Name, Address string // of the sender; both are empty if there is none
	Subject       string
	// Others has the Reply-To and Cc lines.
	Others string
	// Time is the last server's stamp or, if there is none, the date that the sender's machine wrote. It is zero if that cannot be read.
	Time time.Time
	Text string
	// Files are the attachments, apart from pictures with no name. Those of an attached message, and its text, are included.
	Files []source.Item
	// Quoted has the address in each From line that comes after the message's own, as in a message that is forwarded.
	Quoted []string
	// Damage says why the Files may not be all that was sent, or not whole.
	Damage string
	Raw    []byte
}

// Parse reads one message.
func Parse(raw []byte) Message {
	m := parse(raw, 0)
	fromLine := regexp.MustCompile(`(?m)^[>* ]*From:.*?(` + addressPattern + `)`)
	for _, line := range slices.Concat(fromLine.FindAllStringSubmatch(string(raw), -1), fromLine.FindAllStringSubmatch(m.Text, -1)) {
		m.Quoted = append(m.Quoted, line[1])
	}
	m.Quoted = slices.DeleteFunc(m.Quoted, func(address string) bool { return address == m.Address })
	return m
}

const addressPattern = `[^\s<>()\[\],":;]+@[\w.-]+`

func parse(raw []byte, depth int) Message {
	m := Message{Raw: raw}
	// An attached message, and one of some exports, starts with an mbox's separator. Apple's .emlx starts with its length.
	raw = raw[len(regexp.MustCompile(`^\s*(\d+ *\r?\n|>?From [^:\n][^\n]*\n|>?From \n)*`).Find(raw)):]
	// The header is read apart, so that the sender is known even if the body cannot be read.
	header, _ := enmime.ReadHeader(bufio.NewReader(bytes.NewReader(raw)), ignoreErrors{})
	decoded := func(field string) string { return enmime.DecodeRFC2047(textfile.Decode([]byte(header.Get(field)))) }
	m.Name, m.Address = sender(decoded("From"))
	m.Subject = decoded("Subject")
	m.Others = decoded("Reply-To") + ", " + decoded("Cc")
	m.Time = ParseDate(header.Get("Date"))
	if received := header.Get("Received"); strings.Contains(received, ";") {
		m.Time = ParseDate(received[strings.LastIndex(received, ";")+1:])
	}
	if m.Name == "" && m.Address == "" {
		m.damage("it has no From line")
	}
	const maxDepth = 10
	root, err := newParser().ReadParts(bytes.NewReader(raw))
	switch {
	case err != nil:
		m.damage(fmt.Sprintf("%.100s", err))
	case depth > maxDepth:
		m.damage("it is forwarded too many times")
	case m.add(root, depth) < countDispositions(raw):
		m.damage("not all of its attachments can be found")
	}
	return m
}

// countDispositions counts the lines that announce an attachment. If a boundary is damaged, the parser passes over some.
func countDispositions(raw []byte) int {
	return bytes.Count(raw, []byte("\nContent-Disposition:"))
}

type ignoreErrors struct{}

func (ignoreErrors) AddError(string, string, ...any)   {}
func (ignoreErrors) AddWarning(string, string, ...any) {}

func (m *Message) damage(cause string) {
	m.Damage = cmp.Or(m.Damage, "the message cannot be read whole ("+cause+")")
}

// sender splits a From line, which may break the rules as "Last, First <address>" does.
func sender(from string) (name, address string) {
	if list, _ := enmime.ParseAddressList(from); len(list) == 1 {
		return list[0].Name, list[0].Address
	}
	name, _, _ = strings.Cut(from, "<")
	return strings.Trim(name, `" `), regexp.MustCompile(addressPattern).FindString(from)
}

// ParseDate reads a header's date. It returns zero if it cannot, or if the zone is
// a name that mail's standard does not define, which Go would take for UTC.
func ParseDate(text string) time.Time {
	parts := regexp.MustCompile(`^(.*\d:\d\d)\s+(?:GMT|UTC)??([+-]\d{4}|[A-Za-z]+\b)(\s|$)`).FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return time.Time{}
	}
	zone := strings.NewReplacer("EDT", "-0400", "EST", "-0500", "CDT", "-0500", "CST", "-0600", "MDT", "-0600", "MST", "-0700",
		"PDT", "-0700", "PST", "-0800", "GMT", "+0000", "UTC", "+0000", "UT", "+0000", "Z", "+0000").Replace(strings.ToUpper(parts[2]))
	t, err := netmail.ParseDate(parts[1] + " " + zone)
	if err != nil || zone[0] != '+' && zone[0] != '-' {
		return time.Time{}
	}
	return t
}

// newParser returns a parser for one message, which refuses too many parts at once.
func newParser() *enmime.Parser {
	const maxContainers = 8 // each that is left open inside another doubles the time
	containers := 0
	parseCounting := func(value string) (string, map[string]string, []string, error) {
		mediaType, params, err := parseMediaType(value)
		if params["boundary"] != "" {
			containers++
		}
		if containers > 2*maxContainers { // enmime reads each type twice
			err = errors.New("its parts are nested too deeply")
		}
		return mediaType, params, nil, err
	}
	return enmime.NewParser(enmime.SetCustomParseMediaType(parseCounting), enmime.DisableCharacterDetection(true),
		enmime.MaxMIMEParts(source.MaxFiles), enmime.SkipMalformedParts(true), enmime.MaxStoredPartErrors(maxContainers))
}

// parseMediaType reads a Content-Type or a Content-Disposition.
func parseMediaType(value string) (mediaType string, params map[string]string, err error) {
	// Go drops a name in any character set but UTF-8, so such a name is passed off as UTF-8 and decoded here.
	var declared []string
	if strings.Contains(value, "'") {
		charsetOfName := regexp.MustCompile(`(?i)(name\*(?:0\*)?=\s*"?)([\w-]*)'`)
		declared = charsetOfName.FindStringSubmatch(value)
		value = charsetOfName.ReplaceAllString(value, "${1}utf-8'")
	}
	mediaType, params, _, err = mediatype.Parse(value)
	if params == nil {
		return mediaType, nil, err
	}
	if declared != nil {
		params["name"] = decodeName(params["name"], declared[2])
		params["filename"] = decodeName(params["filename"], declared[2])
	}
	// Without a declared character set, enmime would guess one and convert the file. It leaves UTF-8 as it is.
	if charset := strings.ToLower(params["charset"]); charset == "" || charset == "us-ascii" {
		params["charset"] = "utf-8"
	}
	return mediaType, params, err
}

func decodeName(name, charset string) string {
	if encoding, err := htmlindex.Get(charset); err == nil {
		name, _ = encoding.NewDecoder().String(name) // decoders replace what they cannot read
	}
	return name
}

// add takes a part's files, its text and the messages that it holds. It returns how many Content-Disposition lines that accounts for.
func (m *Message) add(part *enmime.Part, depth int) (dispositions int) {
	dispositions = len(part.Header.Values("Content-Disposition"))
	if part.Header.Get("Content-Type") == "" {
		// Without that line, enmime does not read the part's name.
		disposition, params, _ := parseMediaType(part.Header.Get("Content-Disposition"))
		part.Disposition = disposition
		part.FileName = enmime.DecodeRFC2047(params["filename"])
	}
	name := path.Base(strings.ReplaceAll(part.FileName, `\`, "/"))
	isBareText := part.ContentType == "" && part.Header.Get("Content-Transfer-Encoding") == ""
	isBody := part.Disposition != "attachment" && (isBareText || part.ContentType == "text/plain" || part.ContentType == "text/html")
	isPicture := strings.HasPrefix(part.ContentType, "image/")
	switch {
	case part.FirstChild != nil:
		for child := part.FirstChild; child != nil; child = child.NextSibling {
			dispositions += m.add(child, depth)
		}
	case strings.HasPrefix(part.ContentType, "multipart/"):
		m.damage("none of its parts can be found")
	case part.ContentType == "application/applefile": // a Mac's facts about the file beside it
	case isPicture && part.ContentID != "" && part.Disposition != "attachment": // a part of the text, such as a logo
	case part.ContentType == "message/rfc822" || strings.HasSuffix(strings.ToLower(name), ".eml"):
		attached := parse(part.Content, depth+1)
		m.Files = append(m.Files, attached.Files...)
		m.addText([]byte(attached.Text))
		m.Damage = cmp.Or(m.Damage, attached.Damage)
		dispositions += countDispositions(part.Content)
	case part.FileName != "":
		m.Files = append(m.Files, source.InMemory(name, part.Content))
	case isBody:
		m.addText(part.Content)
	case !isPicture:
		m.Files = append(m.Files, source.InMemory(fmt.Sprint("unnamed-", len(m.Files)+1), part.Content))
		if part.Disposition == "attachment" && utf8.Valid(part.Content) {
			m.damage("a file in it has no name")
		}
	}
	for _, problem := range part.Errors {
		switch {
		case problem.Name == enmime.ErrorMissingBoundary && !endsWhole(part):
			m.damage("it seems to be cut short")
		case problem.Name == enmime.ErrorMalformedHeader, problem.Name == enmime.ErrorDataHasBoundary, isPicture, source.IsDocument(name):
		case problem.Severe, problem.Name == enmime.ErrorMalformedBase64, problem.Name == enmime.ErrorContentEncoding:
			m.damage(fmt.Sprintf("%s: %.100s", problem.Name, problem.Detail))
		}
	}
	return dispositions
}

func (m *Message) addText(text []byte) {
	const maxBytes = 1 << 20
	if room := maxBytes - len(m.Text); room > 0 {
		m.Text += textfile.Decode(text[:min(len(text), room)]) + "\n"
	}
}

// endsWhole reports whether a message that lacks its closing boundary ends as a whole program does, or in an archive, which has its own check.
func endsWhole(container *enmime.Part) bool {
	last := container
	for last.FirstChild != nil {
		last = last.FirstChild
		for last.NextSibling != nil {
			last = last.NextSibling
		}
	}
	ending := regexp.MustCompile(`(?i)\n(\}|end( +program\b.*)?| +main\(\))\s*\z`)
	return source.IsArchive(last.FileName) || source.File{Name: last.FileName, Data: last.Content}.HasMain() && ending.Match(last.Content)
}
