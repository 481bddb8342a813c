package intake

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func forward(from, message string) string {
	return strings.Replace(mailFrom(from, "09:00", "", nil), "--cut--", "--cut\r\nContent-Type: message/rfc822\r\n\r\n"+strings.ReplaceAll(message, "cut", "inner")+"\r\n--cut--", 1)
}

func TestMail(t *testing.T) {
	bot := func(tag string) files { return files{"bot.c": program(tag)} }
	checkAll(t, map[string]layoutCase{
		"a later message with no program changes nothing": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", bot("a")), "2.eml": mailFrom("NS@example.org", "08:05", "Thanks", files{"logo.png": "", "winmail.dat": ""}),
				"3.eml": mailFrom("eh@example.org", "08:00", pasted, nil), "4.eml": mailFrom("dean@example.org", "08:00", "The meeting is off.", nil),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": pastedIn},
			says: "4.eml is left out",
		},
		"nor does one whose files cannot be run": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", bot("a")), "2.eml": mailFrom("ns@example.org", "08:05", "", files{"report.tex": "x"}),
				"3.eml": mailFrom("eh@example.org", "08:00", "", bot("b")), "4.eml": mailFrom("eh@example.org", "08:05", "", files{"shots.zip": zipped(t, files{"1.png": "x"})}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b"},
		},
		"one address passes on two students' work": {
			files: files{
				"1.eml": mailFrom("Naïve Sweep via Forms <forms@example.com>", "08:00", "", bot("a")), "2.eml": mailFrom("Edge Hugger <forms@example.com>", "08:05", "", bot("b")),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b"},
		},
		"a main program that is sent again keeps the files that it uses": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", files{"bot.f90": "program a\nuse fleet\nend", "m.f90": "module fleet\nend"}),
				"2.eml": mailFrom("ns@example.org", "08:05", "", files{"fixed.f90": "program b\nuse fleet\nend"}),
				"3.eml": mailFrom("eh@example.org", "08:00", "", files{"bot.c": program("old"), "grid.h": "", "grid.c": noMain}),
				"4.eml": mailFrom("eh@example.org", "08:05", "", files{"bot.c": "#include \"grid.h\"\n" + program("new")}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "fixed.f90 m.f90", "Edge Hugger": "bot.c=new grid.c grid.h"},
		},
		"and no others": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", files{"bot.f90": "program a\nuse fleet\nend", "m.f90": "module fleet\nend"}),
				"2.eml": mailFrom("ns@example.org", "08:05", "", files{"all.f90": "module fleet\nend\nprogram b\nuse fleet\nend"}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "all.f90", "Edge Hugger": "absent"},
		},
		"a second address, and a name in another charset": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", bot("old")), "2.eml": mailFrom("=?windows-1252?Q?Na=EFve_Sweep?= <home@example.com>", "08:10", "", bot("new")),
				"3.eml": mailFrom("Hugger, Edge <eh@example.org>", "08:00", "", files{`C:\work\bot.c`: program("b")}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=new", "Edge Hugger": "bot.c=b"}, says: "from home@example.com, also counts as",
		},
		"an unknown address is matched by its name, as a guess": {
			files:  files{"1.eml": mailFrom("Edge Hugger <home@example.com>", "08:00", "", bot("b"))},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "absent", "Edge Hugger": "bot.c=b"}, says: "1.eml is taken for the roster's Edge Hugger, by name",
		},
		"the address comes before the name, and the server's time before the sender's": {
			files: files{
				"1.eml": mailFrom("Edge Hugger <ns@example.org>", "08:00", "", bot("a")),
				"2.eml": "Received: by mail.example.org;\r\n Mon, 2 Mar 2026 03:45:00 -0500 (EST)\r\n" + mailFrom("eh@example.org", "08:00", "", bot("b")),
			},
			roster: mailRoster, deadline: "2026-03-02T08:30:00Z", want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "it is late LATE"},
		},
		"a stranger's file name does not replace a student's work": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", bot("a")), "2.eml": mailFrom("x@example.com", "08:10", "", files{"naive_sweep.c": program("x")}),
				"3.eml": mailFrom("y@example.com", "08:10", "", files{"edge_hugger.c": program("y")}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "edge_hugger.c=y", "x@example.com": "naive_sweep.c=x UNMATCHED"},
		},
		"a damaged message is called out, and stops nobody else": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", bot("a")), "2.eml": "Hello",
				"3.eml": strings.TrimSuffix(mailFrom("eh@example.org", "08:00", "", bot("b")), "\r\n--cut--\r\n"),
			},
			roster: mailRoster, says: "2.eml has no sender",
			want: map[string]string{
				"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b the message cannot be read whole (it seems to be cut short) HELD",
				"2.eml": "the message cannot be read whole (it has no From line) HELD UNMATCHED",
			},
		},
		"a damaged archive does not replace a program": {
			files:  files{"1.eml": mailFrom("ns@example.org", "08:00", "", bot("a")), "2.eml": mailFrom("ns@example.org", "08:01", "", files{"bot.zip": "cut short"})},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "absent"},
		},
		"a forgotten header joins the program": {
			files: files{
				"1.eml": mailFrom("ns@example.org", "08:00", "", files{"main.c": program("a"), "grid.c": "} // old"}),
				"2.eml": mailFrom("ns@example.org", "08:01", "", files{"grid.h": ""}), "3.eml": mailFrom("ns@example.org", "08:02", "", files{"grid.c": "} // new"}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "grid.c=new grid.h main.c=a", "Edge Hugger": "absent"},
		},
		"an assistant forwards students' messages": {
			files: files{
				"1.eml": forward("ta@example.org", mailFrom("ns@example.org", "08:00", "", bot("a"))),
				"2.eml": "Subject: Fwd: bot\r\n" + strings.Replace(mailFrom("ta@example.org", "09:00",
					"From: Edge <eh@example.org>\r\nDate: Mon, Mar 2, 2026 at 8:10 AM", bot("b")), "Subject: Battleship\r\n", "", 1),
			},
			roster: mailRoster, deadline: "2026-03-02T09:30:00+00:01", want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b"},
			says: "2.eml was forwarded by ta@example.org, and is taken for Edge Hugger's",
		},
		"what a student forwards is their own": {
			files:  files{"1.eml": forward("eh@example.org", mailFrom("ns@example.org", "08:00", "", bot("a")))},
			roster: mailRoster, says: "holds a message from Naïve Sweep",
			want: map[string]string{"Naïve Sweep": "work was handed in that may be this student's or another's HELD", "Edge Hugger": "bot.c=a"},
		},
		"messages that are joined without separators": {
			files:  files{"all.eml": mailFrom("eh@example.org", "08:00", "", bot("a")) + mailFrom("ns@example.org", "08:00", "", bot("b"))},
			roster: mailRoster,
			want: map[string]string{
				"Naïve Sweep": "work was handed in that may be this student's or another's HELD",
				"Edge Hugger": "bot.c=a the message cannot be read whole (not all of its attachments can be found) HELD",
			},
		},
		"every program of a stranger is called out": {
			files:  files{"1.eml": mailFrom("x@example.com", "08:00", "", bot("a")), "2.eml": mailFrom("x@example.com", "08:01", "", bot("b")), "sweep.c": noMain},
			roster: "Sweep", want: map[string]string{"sweep": "sweep.c", "x@example.com": "bot.c=b UNMATCHED"}, says: "To give 2.eml.*\n.*To give 1.eml",
		},
		"partners' messages are attempts at one entry": {
			files:  files{"1.eml": mailFrom("eh@example.org", "08:10", "", bot("new")), "2.eml": mailFrom("ns@example.org", "08:00", "", bot("old"))},
			roster: teamRoster, want: map[string]string{"Red Fleet": "bot.c=new x2", "Slow Spiral": "absent"},
		},
	})
}

func TestAnMboxOfAnyName(t *testing.T) {
	mbox := "From ns@example.org Mon Mar  2 08:00:00 2026\n" + mailFrom("ns@example.org", "08:00", "Hello.\n\nFrom 9 on it wins.\n>From me", files{"bot.c": program("a")}) +
		"\nFrom - Mon Mar  2 08:00:00 2026\n" + mailFrom("eh@example.org", "08:00", "", files{"bot.zip": zipped(t, files{"bot.c": program("b")})})
	for _, download := range []string{
		writeFile(t, "Inbox", mbox), writeFile(t, "week.mbox", strings.ReplaceAll(mbox, "\r\n", "\n")), writeFolder(t, files{"Week.mbox/mbox": mbox, "Week.mbox/table_of_contents": ""}),
	} {
		assert.Equal(t, map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b"}, summary(read(t, Options{Download: download}, mailRoster)), download)
	}
}

func TestLateWorkIsKeptBesideWhatCameInTime(t *testing.T) {
	deadline := time.Date(2026, 3, 2, 8, 30, 0, 0, time.UTC)
	c := read(t, Options{Deadline: deadline, Download: writeFolder(t, files{
		"1.eml": mailFrom("ns@example.org", "08:30", "", files{"bot.c": program("in time")}), "2.eml": mailFrom("ns@example.org", "08:31", "", files{"bot.c": program("late")}),
		"3.eml": mailFrom("eh@example.org", "08:45", "", files{"bot.c": program("late")}), "4.eml": mailFrom("eh@example.org", "08:00", "", files{"bot.out": "x"}),
	})}, mailRoster)
	var programs []string
	for _, p := range c.Programs {
		_, tag, _ := strings.Cut(string(p.Entry.Files()[0].Data), "// ")
		programs = append(programs, fmt.Sprintf("%s, %s: %s", c.Records[p.Submission].Name, p.Kind, tag))
	}
	assert.ElementsMatch(t, []string{"Naïve Sweep, handed in: in time", "Naïve Sweep, late: late", "Edge Hugger, late: late"}, programs)
	assert.True(t, deadline.Equal(c.Records[0].Submitted))
	assert.Contains(t, c.Records[0].Notes[0], "2.eml is passed over, because it is late")
}

func TestTimes(t *testing.T) {
	local := time.Date(2026, 3, 2, 8, 30, 0, 0, time.Local)
	for text, want := range map[string]time.Time{
		"2026-03-02 08:30": local, " 2026-03-02T08:30:00": local, "2026-03-02 8:30": local,
		"2026-03-02t08:30:00z": time.Date(2026, 3, 2, 8, 30, 0, 0, time.UTC), "2026-03-02T08:30:00-05:00": time.Date(2026, 3, 2, 13, 30, 0, 0, time.UTC),
	} {
		got, err := ParseDeadline(text)
		require.NoError(t, err)
		assert.True(t, want.Equal(got), text)
	}
	for _, text := range []string{"", "2026-03-02", "03/02/2026 08:30", "2026-02-30 08:30"} {
		_, err := ParseDeadline(text)
		require.ErrorContains(t, err, "such as", text)
	}
	for text, want := range map[string]string{
		"Feb 9, 2026 830 AM": "02-09 08:30", "February 9, 2026 1205 AM": "02-09 00:05", "Sept 9, 2026 8_30\u202fp.m.": "09-09 20:30",
		"Monday, 2 March 2026, 12:10 PM": "03-02 12:10", "9 May, 2026 2130": "05-09 21:30", "-": "01-01 00:00",
	} {
		assert.Equal(t, want, parseWrittenTime(text, time.UTC).Format("01-02 15:04"), text)
	}
}
