package returns

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/mail"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/jhillyerd/enmime/v2"
	"golang.org/x/sync/errgroup"

	"battleship/internal/atomicfile"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/names"
)

// mailer tells our messages from others that the instructor keeps beside them.
const mailer = "battleship"

// addressCounts holds how many students have each address, in lower case.
type addressCounts map[string]int

func countAddresses(recipients []recipient) addressCounts {
	counts := addressCounts{}
	for _, r := range recipients {
		counts[strings.ToLower(r.email())]++
	}
	return counts
}

// email returns the student's address, or else the one from which they mailed their work.
func (r recipient) email() string {
	var sender string
	if r.entry.Origin.System == roster.Email && len(r.entry.Students) == 1 {
		sender = r.entry.Origin.Item
	}
	return cmp.Or(r.Student.Email, sender)
}

// of returns the address that reaches the recipient alone, or else the obstacle.
func (c addressCounts) of(r recipient) (address, obstacle string) {
	address = r.email()
	parsed, err := mail.ParseAddress(address)
	switch {
	case address == "":
		return "", "no roster gives their email address"
	case err != nil || parsed.Address != address || strings.ContainsFunc(address, func(c rune) bool { return c > unicode.MaxASCII }):
		return "", "their email address is not one plain address"
	case c[strings.ToLower(address)] > 1:
		return "", "another student has the same email address"
	}
	return address, ""
}

// writeMail writes a message for each delivery that has an address. It removes our
// other messages, which a command that sends the whole folder would send too.
func (w Week) writeMail(dir string, deliveries []delivery) error {
	written := map[string]bool{}
	// Each file waits for the disk, which takes several at once in little more time than one.
	const atOnce = 16
	var writers errgroup.Group
	writers.SetLimit(atOnce)
	for _, d := range deliveries {
		if d.address == "" {
			continue
		}
		name := strings.TrimSuffix(filepath.Base(d.Path), ".html") + ".eml"
		written[strings.ToLower(name)] = true // some file systems ignore case
		writers.Go(func() error {
			message, err := w.message(d)
			if err != nil {
				return err
			}
			return writeIfChanged(filepath.Join(dir, name), message)
		})
	}
	errs := []error{writers.Wait()}
	files, _ := os.ReadDir(dir) // there is no folder if there never was any mail
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if atomicfile.IsDraft(path) || !written[strings.ToLower(file.Name())] && isOurMessage(path) {
			errs = append(errs, os.Remove(path))
		}
	}
	_ = os.Remove(dir) // only an empty folder goes
	return errors.Join(errs...)
}

func writeIfChanged(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func isOurMessage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	message, err := mail.ReadMessage(file)
	return err == nil && message.Header.Get("X-Mailer") == mailer
}

// message returns an email with the grade in its text and the page attached.
// It has no sender and no date, which the program that sends it adds.
func (w Week) message(d delivery) ([]byte, error) {
	page, err := os.ReadFile(d.Path)
	if err != nil {
		return nil, err
	}
	text := enmime.NewPart("text/plain")
	text.Content = []byte(strings.ReplaceAll(w.letter(d.Student), "\n", "\r\n"))
	text.Charset = "utf-8"
	text.ContentTransferEncoding = "quoted-printable"

	attachment := enmime.NewPart("text/html")
	attachment.Content = page
	attachment.Charset = "utf-8"
	attachment.Disposition = "attachment"
	attachment.FileName = "feedback.html"
	attachment.ContentTransferEncoding = "base64"

	message := enmime.NewPart("multipart/mixed")
	message.Boundary = "=_feedback" // neither encoding can contain this
	message.Header.Set("To", (&mail.Address{Name: names.Clean(d.Student.Name), Address: d.address}).String())
	message.Header.Set("Subject", "Your grade for "+w.title())
	message.Header.Set("MIME-Version", "1.0")
	message.Header.Set("X-Mailer", mailer)
	message.Header.Set("X-Unsent", "1") // a mail program then opens the file as a draft
	message.AddChild(text)
	message.AddChild(attachment)
	var out bytes.Buffer
	err = message.Encode(&out)
	return out.Bytes(), err
}

func (w Week) title() string {
	return names.Clean(cmp.Or(w.Table.Assignment, w.Table.Title, "the Battleship tournament"))
}

func (w Week) letter(student standings.StudentGrade) string {
	result := fmt.Sprintf("You are excused from %s.", w.title())
	if student.Grade != nil {
		result = fmt.Sprintf("Your grade for %s is %s out of %g.", w.title(), standings.Figure(student.Grade), w.Table.Grading.FullMarks())
	}
	if student.Grade != nil && !w.Table.Finished() {
		result += " It may change, because some games have not been played yet."
	}
	return fmt.Sprintf("To %s:\n\n%s\n\nThe attached page has the details. Save it, and open it in a web browser.\n", draw.Safe(student.Name), result)
}
