package intake

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	canvasRoster = "Student,ID,SIS User ID,SIS Login ID,Section\n\"Sweep, Naïve\",11,S1,ns,A\n\"Hugger, Edge\",12,S2,eh,A\n"
	mailRoster   = "name,email\nNaïve Sweep,ns@example.org\nEdge Hugger,eh@example.org\n"
	teamRoster   = "name,id,login,team\nNaïve Sweep,11,ns,Red Fleet\nEdge Hugger,12,eh,Red Fleet\nSlow Spiral,13,ss,\n"
	worksheet    = "Identifier,Full name,Status,Grade,Last modified (submission),Last modified (grade)\n" +
		"Participant 501,Naïve Sweep,Submitted for grading,,\"Monday, 2 March 2026, 8:10 AM\",-\n" +
		"Participant 502,Edge Hugger,Submitted for grading - 15 mins late,,\"Monday, March 2, 2026, 20:45\",-\n"
	pasted = "Here it is:\nprogram bot\n  implicit none\nend program"
)

type layoutCase struct {
	files    files
	roster   string
	deadline string
	want     map[string]string
	says     string
}

// check takes a download in as a folder, as a zip, and in the wrappers that unzipping and zipping add.
func (c layoutCase) check(t *testing.T) {
	var o Options
	if c.deadline != "" {
		var err error
		o.Deadline, err = ParseDeadline(c.deadline)
		require.NoError(t, err)
	}
	wrapped := within("week 1/download", c.files)
	wrapped["__MACOSX/._week 1"] = ""
	for form, download := range map[string]string{
		"folder":          writeFolder(t, c.files),
		"zip":             writeFile(t, "download.zip", zipped(t, c.files)),
		"wrapped zip":     writeFile(t, "download.zip", zipped(t, wrapped)),
		"zip in a folder": writeFolder(t, files{"download.zip": zipped(t, c.files), "README.md": ""}),
	} {
		o.Download = download
		class := read(t, o, c.roster)
		assert.Equal(t, c.want, summary(class), form)
		assert.Regexp(t, c.says, said(class), form)
	}
}

func checkAll(t *testing.T, cases map[string]layoutCase) {
	for name, c := range cases {
		t.Run(name, c.check)
	}
}

func TestCanvas(t *testing.T) {
	checkAll(t, map[string]layoutCase{
		"a UUID is a suffix too": {
			files:  files{"sweepnaive_11_91_bot.c": `#include "grid.h"`, "sweepnaive_11_92_grid-3f2a1b4c-1111-42d2-a333-444455556667.h": ""},
			roster: canvasRoster, want: map[string]string{"Sweep, Naïve": "bot.c grid.h", "Hugger, Edge": "absent"},
		},
		"uploads get their names back": {
			files: files{
				"sweepnaive_11_91_main-2.c": `#include "grid.h"` + "\n" + program("a"), "sweepnaive_11_92_grid-1.h": "", "sweepnaive_11_93_report.pdf": "",
				"huggeredge_12_99_bot.c": program("old"), "huggeredge_12_100_bot-1.c": `#include "v-2.h"` + "\n" + program("new"),
				"huggeredge_12_101_v-2.h": "", "huggeredge_12_102_part-1.c": noMain, "huggeredge_12_103_part-2.c": noMain,
			},
			roster: canvasRoster,
			want:   map[string]string{"Sweep, Naïve": "grid.h main.c=a", "Hugger, Edge": "bot.c=new part-1.c part-2.c v-2.h"},
		},
		"an ID and a name that disagree match nobody": {
			files:  files{"huggeredge_11_91_bot.c": program("a"), "huggeredge_77_92_bot.c": program("b")},
			roster: canvasRoster,
			want:   map[string]string{"Sweep, Naïve": "absent", "Hugger, Edge": "absent", "huggeredge (11)": "bot.c=a UNMATCHED", "huggeredge (77)": "bot.c=b UNMATCHED"},
			says:   `accept OUT STUDENT "OUT/held/huggeredge .11."(?s:.*)accept OUT 12 "OUT/held/huggeredge .77."`,
		},
		"a roster that has only names": {
			files: files{"sweepnaive_11_91_bot.c": program("a")}, roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "absent"},
		},
		"a file that names an absent student may be theirs too": {
			files: files{"sweepnaive_11_91_with_edge_hugger.c": program("a")}, roster: canvasRoster,
			want: map[string]string{"Sweep, Naïve": "with_edge_hugger.c=a SHARED", "Hugger, Edge": "absent"}, says: "also names Hugger, Edge",
		},
		"a quiz": {
			files:  files{"sweep_naive11_question_55_91_main.c": program("a"), "sweep_naive11_question_56_92_grid.h": "", "hugger_edge12_question_55_93_bot.c": program("b")},
			roster: canvasRoster, want: map[string]string{"Sweep, Naïve": "grid.h main.c=a", "Hugger, Edge": "bot.c=b"},
		},
		"a group that is graded individually": {
			files:  files{"sweepnaive_11_91_bot.c": program("a"), "huggeredge_12_91_bot.c": program("a")},
			roster: canvasRoster, want: map[string]string{"Sweep, Naïve & Hugger, Edge": "bot.c=a x2"},
		},
		"text, links and write-ups are no programs": {
			files: files{
				"sweepnaive_11_text.html": "<p>#include &lt;stdio.h&gt;</p>", "huggeredge_LATE_12_link.html": "<a>here</a>", "spiral_13_91_report.docx": "",
			},
			want: map[string]string{
				"sweepnaive": "held", "huggeredge": "held LATE",
				"spiral": "held",
			},
		},
		"a late mark keeps work out under a deadline": {
			files:  files{"sweepnaive_11_91_bot.c": program("a"), "huggeredge_LATE_12_92_bot.c": program("b")},
			roster: canvasRoster, deadline: "2026-03-02 08:30",
			want: map[string]string{"Sweep, Naïve": "bot.c=a", "Hugger, Edge": "absent LATE"},
			says: "look in Canvas for one that was in time",
		},
		"anonymous": {
			files: files{"anon_aB3x9_91_bot.c": program("a"), "anon_aB3x9_92_more.c": noMain, "LATE_anon_12345_93_bot.c": program("b")},
			want:  map[string]string{"anon_aB3x9": "bot.c=a more.c", "anon_12345": "bot.c=b LATE"},
		},
		"a group": {
			files:  files{"Red Fleet_12_91_bot.c": program("a"), "spiralslow_13_92_src.zip": zipped(t, files{"src/bot.c": program("b")}), "spiralslow_13_93_notes.txt": ""},
			roster: teamRoster,
			want:   map[string]string{"Red Fleet": "bot.c=a x2", "Slow Spiral": "bot.c=b notes.txt"},
		},
		"a group that the roster does not know": {
			files: files{"redfleet_12_91_bot.c": program("a")}, roster: canvasRoster,
			want: map[string]string{"Hugger, Edge": "bot.c=a SHARED", "Sweep, Naïve": "absent"}, says: "redfleet, which may be",
		},
		"the test student does not play, and a file added by hand does": {
			files:  files{"sweepnaive_11_91_bot.c": program("a"), "studenttest_19_92_bot.c": program("t"), "edge_hugger.c": program("b")},
			roster: canvasRoster + "\"Student, Test\",19,,,A\n",
			want:   map[string]string{"Sweep, Naïve": "bot.c=a", "edge_hugger": "edge_hugger.c=b"}, says: "who is no student",
		},
		"a student's file name cannot claim another's login": {
			files:  files{"sweepnaive_11_91_x_eh_attempt_2026-03-02-08-00-00_bot.c": program("a"), "huggeredge_12_92_bot.c": program("b")},
			roster: canvasRoster, want: map[string]string{"Sweep, Naïve": "x_eh_attempt_2026-03-02-08-00-00_bot.c=a", "Hugger, Edge": "bot.c=b"},
		},
		"namesakes with no roster": {
			files: files{"sweep_11_91_bot.c": program("a"), "sweep_12_92_bot.c": program("b")},
			want:  map[string]string{"sweep (11)": "bot.c=a", "sweep (12)": "bot.c=b"},
		},
		"dates are not IDs": {
			files: files{"sweep_2026_11_02.c": noMain, "spiral_2026_11_02.c": noMain},
			want:  map[string]string{"sweep_2026_11_02": "sweep_2026_11_02.c", "spiral_2026_11_02": "spiral_2026_11_02.c"},
		},
	})
}

func TestMoodle(t *testing.T) {
	folders := files{"Naïve Sweep_501_assignsubmission_file_/bot.c": program("a"), "Edge Hugger_502_assignsubmission_file/src/bot.c": program("b")}
	checkAll(t, map[string]layoutCase{
		"flat": {
			files: files{
				"Naïve Sweep_501_assignsubmission_file_my_bot.c": program("a"), "Naïve Sweep_501_assignsubmission_file_grid.h": "",
				"Edge Hugger_502_assignsubmission_onlinetext_onlinetext.html": "<p>implicit none</p>",
			},
			roster: mailRoster,
			want:   map[string]string{"Naïve Sweep": "grid.h my_bot.c=a", "Edge Hugger": "held"},
		},
		"the worksheet's late mark": {
			files: folders, roster: worksheet, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b LATE"},
		},
		"the worksheet's times": {
			files: folders, roster: worksheet, deadline: "2026-03-02 08:00",
			want: map[string]string{"Naïve Sweep": "absent LATE", "Edge Hugger": "absent LATE"},
		},
		"anonymous": {
			files:  files{"Participant_501_assignsubmission_file/bot.c": program("a")},
			roster: worksheet, want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "held"},
		},
		"namesakes": {
			files:  files{"Sweep_502_assignsubmission_file/bot.c": program("b")},
			roster: "Identifier,Full name,Email address\nParticipant 501,Sweep,a@example.org\nParticipant 502,Sweep,b@example.org",
			want:   map[string]string{"Sweep (a@example.org)": "absent", "Sweep (b@example.org)": "bot.c=b"},
		},
		"namesakes whom the roster cannot tell apart": {
			files:  files{"Sweep_501_assignsubmission_file/bot.c": program("a"), "Sweep_502_assignsubmission_file/bot.c": program("b")},
			roster: "name,id\nSweep,1",
			want:   map[string]string{"Sweep": "held SHARED"}, says: "from both 501 and 502",
		},
		"a longer name is somebody else's": {
			files: files{"Jo Edge Hugger_502_assignsubmission_file/bot.c": program("a")}, roster: mailRoster,
			want: map[string]string{"Jo Edge Hugger": "bot.c=a UNMATCHED", "Naïve Sweep": "absent", "Edge Hugger": "absent"},
		},
		"a row that is older than the work, or from another assignment, does not date it": {
			files: files{
				"Naïve Sweep_501_assignsubmission_file/bot.c": program("a"), "Edge Hugger_602_assignsubmission_file/bot.c": program("b"),
				"Slow Spiral_503_assignsubmission_file/bot.c": program("c"),
			},
			roster: worksheet + "Participant 503,Slow Spiral,No submission,,-,-\n", deadline: "2026-03-09 08:30",
			want: map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "held", "Slow Spiral": "held"},
		},
		"the default group": {
			files:  files{"Default group_assignsubmission_file/bot.c": program("a")},
			roster: "Identifier,Full name,Group\nParticipant 501,Naïve Sweep,Default group\nParticipant 502,Edge Hugger,Blue",
			want:   map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "absent"},
		},
		"a due date that an override gives": {
			files: folders, deadline: "2026-03-02 08:00",
			roster: "Identifier,Full name,Status,Due date,Grade,Last modified (submission)\n" +
				"Participant 501,Naïve Sweep,Submitted,\"Monday, 2 March 2026, 9:00 AM\",,\"Monday, 2 March 2026, 8:10 AM\"\n" +
				"Participant 502,Edge Hugger,Submitted,\"Friday, 6 March 2026, 9:00 AM\",,\"Tuesday, 3 March 2026, 8:10 AM\"\n",
			want: map[string]string{"Naïve Sweep": "absent LATE", "Edge Hugger": "bot.c=b"},
		},
		"a group whose number is also a participant's": {
			files:  files{"Red Fleet_503_assignsubmission_file/bot.c": program("a")},
			roster: "Identifier,Full name,Group\nParticipant 501,Naïve Sweep,Red Fleet\nParticipant 502,Edge Hugger,Red Fleet\nParticipant 503,Slow Spiral,Blue",
			want:   map[string]string{"Red Fleet": "bot.c=a x2", "Slow Spiral": "absent"},
		},
	})
}

func TestBlackboard(t *testing.T) {
	attempts := files{
		"HW_1_n_s_attempt_2026-03-02-08-00-00_bot.c": program("first"), "HW_1_n_s_attempt_2026-03-02-08-00-00_old.h": "",
		"HW_1_n_s_attempt_2026-03-02-09-00-00_bot.c": program("second"), "HW_1_n_s_attempt_2026-03-02-09-30-00_report.pdf": "",
		"HW_1_s_attempt_2026-03-02-08-30-00.txt": "Name: Edge Hugger (s)\r\n", "HW_1_s_attempt_2026-03-02-08-30-00_bot.c": program("b"),
	}
	checkAll(t, map[string]layoutCase{
		"the latest program, by the receipt's name": {files: attempts, want: map[string]string{"n_s": "bot.c=second", "Edge Hugger": "bot.c=b"}},
		"the last in time": {
			files: attempts, deadline: "2026-03-02 08:30", roster: "Last Name,First Name,Username,Student ID\nSweep,Naïve,n_s,1\nHugger,Edge,s,2",
			want: map[string]string{"Naïve Sweep": "bot.c=first old.h", "Edge Hugger": "bot.c=b"},
		},
		"in another language": {
			files: files{
				"HW_ns_Tentative_2026-03-01-11-00-00_bot.c": program("in time"), "HW_ns_Tentative_2026-03-03-11-00-00_bot.c": program("late"),
				"HW_eh_Tentative_2026-03-04-12-00-00.txt": "Nom : Edge Hugger (eh)\n", "HW_eh_Tentative_2026-03-04-12-00-00_bot.c": program("late"),
			},
			deadline: "2026-03-02 08:30", want: map[string]string{"ns": "bot.c=in time", "Edge Hugger": "absent LATE"},
		},
		"a group, and a receipt alone": {
			files:  files{"HW_Red Fleet_attempt_2026-03-02-08-00-00_bot.c": program("a"), "HW_ss_attempt_2026-03-02-08-00-00.txt": "Submission Field:\n" + pasted},
			roster: teamRoster, want: map[string]string{"Red Fleet": "bot.c=a x2", "Slow Spiral": "held"},
		},
	})
}

func TestBrightspace(t *testing.T) {
	namesakes := files{"71-9 - Sweep - Feb 9, 2026 830 AM/bot.c": program("a"), "72-9 - Sweep - Feb 9, 2026 830 AM/bot.c": program("b")}
	checkAll(t, map[string]layoutCase{
		"times do not sort as text": {
			files: files{
				"71-9 - Naïve Sweep - September 30, 2026 1159 PM/bot.c": program("old"), "71-9 - Naïve Sweep - Oct 1, 2026 1201 AM/bot.c": program("new"),
				"72-9 - Edge Hugger - Feb 9, 2026 1230 PM - bot.c": program("old"), "72-9 - Edge Hugger - Feb 9, 2026 105 PM - my - bot.c": program("new"),
				"index.html": "",
			},
			roster: mailRoster, want: map[string]string{"Naïve Sweep": "bot.c=new", "Edge Hugger": "my - bot.c=new"},
		},
		"times that cannot be read give no order": {
			files: files{"71-9 - Sweep - 10 févr. 2026 0830/bot.c": program("new"), "71-9 - Sweep - 9 févr. 2026 0830/bot.c": program("old")},
			want:  map[string]string{"Sweep": "held"}, says: "is the later",
		},
		"namesakes are asked about": {
			files: namesakes, roster: "OrgDefinedId,Name\n#1,Sweep\n#2,Sweep",
			want: map[string]string{
				"Sweep (71)": "bot.c=a UNMATCHED", "Sweep (72)": "bot.c=b UNMATCHED",
				"Sweep (1)": "absent", "Sweep (2)": "absent",
			},
			says: `may be the work of Sweep \(1\) or Sweep \(2\)`,
		},
		"and the answer is followed": {
			files: namesakes, roster: "OrgDefinedId,Name,entry\n#1,Sweep,72\n#2,Sweep,71", want: map[string]string{"Sweep (1)": "bot.c=b", "Sweep (2)": "bot.c=a"},
		},
	})
}

func TestGradescope(t *testing.T) {
	const metadata = `---
submission_1:
  :submitters:
  - {":name": N. Sweep, ":sid": 011, ":email": NS@example.org}
  - {":name": Not Listed, ":sid": null, ":email": nl@example.org}
  :created_at: &1 2026-03-02 00:29:59.123456000 -08:00
  :results: {score: 1}
submission_2:
  :submitters:
  - :name: Edge Hugger
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2026-03-02 08:30:01.000000000 Z
`
	layoutCase{
		files:  within("assignment_5_export", files{"submission_metadata.yml": metadata, "submission_1/bot.c": program("a"), "submission_2/bot.c": program("b")}),
		roster: mailRoster, deadline: "2026-03-02T08:30:00Z",
		want: map[string]string{"Naïve Sweep": "bot.c=a SHARED", "Edge Hugger": "absent LATE"}, says: "Not Listed, which may be",
	}.check(t)
}

func TestGitHubClassroom(t *testing.T) {
	const roster = "identifier,github_username,github_id,name,group_name\nNaïve Sweep,1-zz,1,,\nEdge Hugger,zz,2,,\nSlow Spiral,ss,3,,Red Fleet\nLone Diver,ld,4,,Red Fleet\n"
	want := map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b", "Red Fleet": "bot.c=c x2"}
	repositories := func(prefix string) files {
		return files{prefix + "1-zz/bot.c": program("a"), prefix + "zz/bot.c": program("b"), prefix + "zz/.git/HEAD": "", prefix + "red-fleet/bot.c": program("c")}
	}
	checkAll(t, map[string]layoutCase{
		"one login ends another": {files: repositories("week-1-"), roster: roster, want: want},
		"logins alone":           {files: repositories(""), roster: roster, want: want},
		"no roster": {
			files: repositories("week-1-submissions/week-1-"), want: map[string]string{"1-zz": "bot.c=a", "zz": "bot.c=b", "red-fleet": "bot.c=c"},
		},
	})
}

func TestFeedbackDoesNotGoBackToAnUploadThatAGroupShares(t *testing.T) {
	c := read(t, Options{Download: writeFolder(t, files{
		"sweep_11_91_bot.c": program("a"), "hugger_12_91_bot.c": program("a"), "spiral_13_92_bot.c": program("a"),
	})}, "")

	require.Len(t, c.Records, 2)
	for _, record := range c.Records {
		assert.Equal(t, len(record.Students) == 2, record.Origin.Group, record.Name)
	}
}
