package mail

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// found is what testdata/generate.py prints for a message.
type found struct {
	Name, Address, Subject string
	Time                   int64
	Files                  []foundFile
}

type foundFile struct {
	Name string
	Data []byte
}

func foundIn(t *testing.T, m Message) found {
	assert.Empty(t, m.Damage)
	f := found{Name: m.Name, Address: m.Address, Subject: m.Subject, Time: m.Time.Unix()}
	for _, file := range m.Files {
		data, err := file.Read(file.Size)
		require.NoError(t, err)
		f.Files = append(f.Files, foundFile{file.Name, data})
	}
	return f
}

func TestWeFindWhatPythonFinds(t *testing.T) {
	mbox := filepath.Join(t.TempDir(), "all.mbox")
	output, err := exec.Command(testenv.Program(t, "python3"), "testdata/generate.py", "21", "100", mbox).Output()
	require.NoError(t, err)
	var want []found
	require.NoError(t, json.Unmarshal(output, &want))
	data, err := os.ReadFile(mbox)
	require.NoError(t, err)
	messages := Split(data, 1000)
	require.Len(t, want, 100)
	require.Len(t, messages, len(want))
	for i, raw := range messages {
		require.Equal(t, want[i], foundIn(t, Parse(raw)), "%s", raw)
	}
}

func TestAMailboxIsSplitHoweverItWasSaved(t *testing.T) {
	const mbox = "From \n>From - Mon Mar  2 08:00:00 2026\nFrom: a@example.org\n\nFrom 9 on it wins.\nNote: it is fast.\n\nFrom b@example.org\nFrom: b@example.org\n\nHello\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(mbox)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{mbox, "\ufeff" + mbox, "\n" + mbox, strings.ReplaceAll(mbox, "\n", "\r\n"), strings.ReplaceAll(mbox, "\n", "\r"), string(wide)} {
		var got []string
		for _, raw := range Split([]byte(saved), 10) {
			m := Parse(raw)
			got = append(got, m.Address+" "+strings.Join(strings.Fields(m.Text), " ")+m.Damage)
		}
		assert.Equal(t, []string{"a@example.org From 9 on it wins. Note: it is fast.", "b@example.org Hello"}, got, "%q", saved)
	}
}

func TestAZoneThatIsNotKnownIsNotTakenForUTC(t *testing.T) {
	for _, zone := range []string{"", "CET", "BST", "AEST", "Pacific Standard Time"} {
		assert.Equal(t, time.Time{}, ParseDate("Mon, 9 Feb 2026 11:00:00 "+zone), zone)
	}
}

func FuzzParse(f *testing.F) {
	const header = "From: =?utf-8?Q?Na=C3=AFve?= <ns@example.org>\nDate: Mon, 2 Mar 2026 08:00:00 EST\n"
	const container = "Content-Type: multipart/mixed; boundary=%[1]s\n\n--%[1]s\n"
	const file = "Content-Disposition: attachment; filename*=latin1''b%F6t.c\nContent-Transfer-Encoding: base64\n\naW50IHg7\n"
	var nested strings.Builder
	for depth := range 40 {
		fmt.Fprintf(&nested, container, fmt.Sprint("b", depth, "x"))
	}
	f.Add([]byte(header + fmt.Sprintf(container, "cut") + file + "--cut--\n"))
	f.Add([]byte("From \n" + header + "Content-Type: message/rfc822\n\n" + header + file + "\nFrom \n" + header))
	f.Add([]byte(header + nested.String()))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, raw := range Split(data, 10) {
			m := Parse(raw)
			if m.Name == "" && m.Address == "" {
				require.NotEmpty(t, m.Damage)
			}
			for _, file := range m.Files {
				require.NotEmpty(t, file.Name)
			}
		}
	})
}

func TestAMessageMayHaveEightContainers(t *testing.T) {
	body := "Content-Disposition: attachment; filename=bot.c\n\nint x;\n"
	for depth := 1; depth <= 9; depth++ {
		body = fmt.Sprintf("Content-Type: multipart/mixed; boundary=b%dx\n\n--b%[1]dx\n%s\n--b%[1]dx--\n", depth, body)

		assert.Equal(t, depth > 8, Parse([]byte("From: a@example.org\n"+body)).Damage != "", depth)
	}
}
