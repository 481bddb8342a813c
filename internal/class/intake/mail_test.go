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
	const sweep, hugger = "ns@example.org", "eh@example.org"
	bot := func(tag string) files { return files{"bot.c": program(tag)} }
	withHeader := func(line, message string) string {
		return line + "\r\n" + strings.Replace(message, "Subject: Battleship\r\n", "", 1)
	}
	checkAll(t, map[string]layoutCase{
		"later thanks, or a report, replace no program": {
			files: files{
				"1.eml": mailFrom(sweep, "08:00", "", bot("a")), "2.eml": mailFrom("NS@example.org", "08:05", "Thanks", files{"logo.png": "", "report.pdf": ""}),
				"3.eml": mailFrom(hugger, "08:00", "", bot("old")), "4.eml": mailFrom(hugger, "08:01", "", files{"new.c": program("new")}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "new.c=new"},
		},
		"a later attempt that cannot be opened, or was pasted, makes its student wait": {
			files: files{
				"1.eml": mailFrom(sweep, "08:00", "", bot("a")), "2.eml": mailFrom(sweep, "08:01", "", files{"bot.zip": "cut short"}),
				"3.eml": mailFrom(hugger, "08:00", "", bot("b")), "4.eml": mailFrom(hugger, "08:01", pasted, nil),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "held", "Edge Hugger": "held"},
		},
		"so does one that is only a part of a program": {
			files: files{
				"1.eml": mailFrom(sweep, "08:00", "", files{"bot.f90": "program a\nuse fleet\nend", "m.f90": "module fleet\nend"}),
				"2.eml": mailFrom(sweep, "08:05", "", files{"fixed.f90": "program b\nuse fleet\nend"}),
				"3.eml": mailFrom(hugger, "08:00", "", bot("a")), "4.eml": mailFrom(hugger, "08:05", "", files{"grid.c": noMain}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "held", "Edge Hugger": "held"}, says: "lacks bot.c(?s:.*)lacks m.f90",
		},
		"a personal address will do, but not beside another": {
			files: files{
				"1.eml": mailFrom(sweep, "08:00", "", bot("old")), "2.eml": mailFrom("=?windows-1252?Q?Na=EFve_Sweep?= <home@example.com>", "08:10", "", bot("new")),
				"3.eml": mailFrom("Hugger, Edge <edge@example.com>", "08:00", "", files{`C:\work\bot.c`: program("b")}),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "held SHARED", "Edge Hugger": "bot.c=b"}, says: "both ns@example.org and home@example.com",
		},
		"the server's time comes before the sender's": {
			files:  files{"1.eml": "Received: by mail.example.org;\r\n Mon, 2 Mar 2026 03:45:00 -0500 (EST)\r\n" + mailFrom(hugger, "08:00", "", bot("b"))},
			roster: mailRoster, deadline: "2026-03-02T08:30:00Z", want: map[string]string{"Naïve Sweep": "absent", "Edge Hugger": "absent LATE"},
		},
		"the instructor's reply is not the work of the student in its subject": {
			files: files{
				"1.eml": mailFrom(sweep, "08:00", "", bot("a")),
				"2.eml": withHeader("Subject: Re: Naïve Sweep", mailFrom("Tutor <tutor@example.org>", "08:10", "", bot("starter"))),
				"3.eml": withHeader("Subject: Re: Edge Hugger", mailFrom("Tutor <tutor@example.org>", "08:10", "", bot("starter"))),
			},
			roster: mailRoster,
			want:   map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "absent", "2.eml": "bot.c=starter UNMATCHED", "3.eml": "bot.c=starter UNMATCHED"},
		},
		"a file that is named after a classmate points elsewhere": {
			files:  files{"1.eml": mailFrom(sweep, "08:00", "", bot("a")), "2.eml": mailFrom(sweep, "08:10", "", files{"edge_hugger.c": program("b")})},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "absent", sweep: "edge_hugger.c=b UNMATCHED"},
		},
		"a mailing list's message suggests its student": {
			files:  files{"1.eml": withHeader("Reply-To: "+hugger, mailFrom(`"'E. H.' via Homework" <list@example.org>`, "08:00", "", bot("b")))},
			roster: mailRoster, says: "accept OUT eh@example.org ",
			want: map[string]string{"Naïve Sweep": "absent", "Edge Hugger": "absent", "'E. H.' via Homework": "bot.c=b UNMATCHED"},
		},
		"so does an assistant's, even if the roster lists the assistant": {
			files:  files{"1.eml": forward("ta@example.org", mailFrom(sweep, "08:00", "", bot("a")))},
			roster: "name,email,role\nNaïve Sweep,ns@example.org,Student\nHelper,ta@example.org,TA", says: "accept OUT ns@example.org ",
			want: map[string]string{"Naïve Sweep": "absent", "ta@example.org": "bot.c=a UNMATCHED"},
		},
		"a student may forward their own message, but not a classmate's": {
			files: files{
				"1.eml": forward(hugger, mailFrom("home@example.com", "08:00", "", bot("b"))),
				"2.eml": forward(sweep, mailFrom(hugger, "08:00", "", bot("a"))),
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "absent", "Edge Hugger": "bot.c=b", sweep: "bot.c=a UNMATCHED"},
		},
		"a damaged message stops nobody else": {
			files: files{
				"1.eml": mailFrom(sweep, "08:00", "", bot("a")), "2.eml": "Hello",
				"3.eml": strings.TrimSuffix(mailFrom(hugger, "08:00", "", bot("b")), "\r\n--cut--\r\n"),
			},
			roster: mailRoster, says: "cut short", want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "held", "2.eml": "held UNMATCHED"},
		},
		"messages that are joined without separators": {
			files:  files{"all.eml": mailFrom(hugger, "08:00", "", bot("a")) + mailFrom(sweep, "08:00", "", bot("b"))},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "absent", "Edge Hugger": "absent", hugger: "held UNMATCHED"},
		},
		"every program of a stranger is called out": {
			files:  files{"1.eml": mailFrom("x@example.com", "08:00", "", bot("a")), "2.eml": mailFrom("x@example.com", "08:01", "", bot("b")), "sweep.c": noMain},
			roster: "Sweep", want: map[string]string{"sweep": "sweep.c", "x@example.com": "bot.c=b UNMATCHED"}, says: "as 2.eml.*\n.*held/x@example.com attempt 1",
		},
		"partners' messages are attempts at one entry": {
			files:  files{"1.eml": mailFrom("Edge Hugger <eh@example.org>", "08:10", "", bot("new")), "2.eml": mailFrom("Naïve Sweep <ns@example.org>", "08:00", "", bot("old"))},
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
	assert.Contains(t, c.Records[0].Notes[0], "2.eml came later")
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
