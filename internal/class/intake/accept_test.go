package intake

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/results"
)

// accept applies and stores an acceptance, and checks that a later run finds the same entries.
func accept(t *testing.T, o Options, roster string, a Acceptance) *Class {
	t.Helper()
	a.Why = "asked"
	o.Accept = &a
	c := read(t, o, roster)
	require.NoError(t, c.WriteSources(o.Out))
	o.Accept = nil
	assert.Equal(t, c.Records, read(t, o, roster).Records)
	return c
}

func TestLateWorkIsAcceptedAndWithdrawn(t *testing.T) {
	o := Options{Out: t.TempDir(), LateWorkPlays: true, Deadline: deadline(t, "2026-03-02T08:30:00Z"), Download: writeFolder(t, files{
		"1.eml": mailFrom("ns@example.org", "08:00", "", files{"bot.c": program("in time")}),
		"2.eml": mailFrom("ns@example.org", "09:00", "", files{"bot.c": program("mended")}),
		"3.eml": mailFrom("eh@example.org", "09:00", "", files{"bot.c": program("late")}),
	})}
	before := read(t, o, mailRoster)
	assert.Equal(t, []string{"Naïve Sweep"}, accept(t, o, mailRoster, Acceptance{Student: "sweep, naive"}).Settled)
	c := accept(t, o, mailRoster, Acceptance{Student: "eh@example.org"})
	assert.Equal(t, map[string]string{"Naïve Sweep": "bot.c=mended", "Edge Hugger": "bot.c=late"}, summary(c))
	assert.Equal(t, "asked", c.Records[0].Accepted)
	accept(t, o, mailRoster, Acceptance{Student: "ns", Undo: true})
	assert.Equal(t, before.Records, accept(t, o, mailRoster, Acceptance{Student: "eh", Undo: true}).Records)
}

func TestAcceptedWorkLeavesNoSecondRow(t *testing.T) {
	const roster = "name,id,team\nNaïve Sweep,11,\nEdge Hugger,12,\nSlow Spiral,13,red\nLone Diver,14,red\n"
	download := writeFolder(t, files{
		"sweep_11_91_bot.c": program("a"), "hugger_12_92_bot.c": program("b"),
		"stranger_77_93_bot.c": program("c"), "stranger_77_94_grid-1.h": noMain,
	})
	for name, paths := range map[string]func(out string) []string{
		"the held folder": func(out string) []string { return []string{filepath.Join(out, "held", "stranger")} },
		"a copy":          func(string) []string { return []string{writeFolder(t, files{"bot.c": program("c"), "grid.h": noMain})} },
		"the download's files": func(string) []string {
			return []string{filepath.Join(download, "stranger_77_93_bot.c"), filepath.Join(download, "stranger_77_94_grid-1.h")}
		},
	} {
		o := Options{Download: download, Out: t.TempDir()}
		before := read(t, o, roster)
		require.NoError(t, before.WriteSources(o.Out))
		c := accept(t, o, roster, Acceptance{Student: "13", Paths: paths(o.Out)})
		assert.Equal(t, map[string]string{"Naïve Sweep": "bot.c=a", "Edge Hugger": "bot.c=b", "Slow Spiral": "bot.c=c grid.h x2"}, summary(c), name)
		assert.Subset(t, c.Settled, []string{"stranger", "Slow Spiral", "Lone Diver"}, name)
		assert.Empty(t, c.Warnings, name)
		assert.Equal(t, before.Records, accept(t, o, roster, Acceptance{Student: "13", Undo: true}).Records, name)
	}
}

func TestARescuedProgramInTheDownloadIsNoGhostStudent(t *testing.T) {
	for _, roster := range []string{mailRoster, ""} {
		o := Options{Out: t.TempDir(), Download: writeFolder(t, files{
			"1.eml":     mailFrom("Naïve Sweep <ns@example.org>", "08:00", pasted, nil),
			"rescued.c": program("a"),
			"2.eml":     mailFrom("Edge Hugger <eh@example.org>", "08:00", "", files{"bot.c": program("b")}),
		})}
		c := accept(t, o, roster, Acceptance{Student: "ns@example.org", Paths: []string{filepath.Join(o.Download, "rescued.c")}})
		assert.Equal(t, map[string]string{"Naïve Sweep": "rescued.c=a", "Edge Hugger": "bot.c=b"}, summary(c))
	}
}

func TestAcceptingOneNamesakeSettlesTheOther(t *testing.T) {
	const roster = "name,id\nSweep,1\nSweep,2"
	o := Options{Out: t.TempDir(), Download: writeFolder(t, files{"sweep.c": program("a")})}
	c := accept(t, o, roster, Acceptance{Student: "2", Paths: []string{filepath.Join(o.Download, "sweep.c")}})
	assert.Equal(t, map[string]string{"Sweep (1)": "absent", "Sweep (2)": "sweep.c=a"}, summary(c))
}

func TestABadAcceptanceIsRefused(t *testing.T) {
	o := Options{Out: t.TempDir(), RealNames: true, Download: writeFolder(t, files{"spiral.c": program("a")})}
	o.Roster = writeFile(t, "roster.csv", "name,id\nSweep,1\nSweep,2\nSpiral,3")
	for want, a := range map[string]Acceptance{
		"no student is called":       {Student: "Hugger"},
		"Sweep (1) or Sweep (2)":     {Student: "Sweep"},
		"no late work":               {Student: "Spiral"},
		"nothing to undo":            {Student: "1", Undo: true},
		"absent.c":                   {Student: "1", Paths: []string{"absent.c"}},
		"more than one main program": {Student: "1", Paths: []string{writeFolder(t, files{"a.c": program("a"), "b.c": program("b")})}},
	} {
		o.Accept = &a
		_, err := Read(o)
		require.ErrorContains(t, err, want)
	}
}

func TestSampleAcceptancesOpen(t *testing.T) {
	sample, err := os.ReadFile("../../../testdata/formats/accepted-v1.json")
	require.NoError(t, err)
	o := Options{Download: writeFolder(t, files{"Edge Hugger.c": program("b"), "rescued.c": program("a")})}
	o.Out = writeFolder(t, files{results.AcceptedFile: string(sample), "accepted/Naïve Sweep-5d41402a/rescued.c": program("a")})
	c := read(t, o, mailRoster)
	assert.Equal(t, map[string]string{"Naïve Sweep": "rescued.c=a", "Edge Hugger": "Edge Hugger.c=b"}, summary(c))
	assert.Equal(t, "pasted into the email", c.Records[1].Accepted)

	require.NoError(t, os.RemoveAll(filepath.Join(o.Out, results.AcceptedFolder)))
	o.Roster = writeFile(t, "roster.csv", mailRoster)
	_, err = Read(o)
	require.ErrorContains(t, err, "put them back")
	o.Out = writeFolder(t, files{results.AcceptedFile: `{"version": 2}`})
	_, err = Read(o)
	require.ErrorContains(t, err, "newer")
}

func TestAcceptingOneMessageLosesNoOther(t *testing.T) {
	const roster = "name,email\nNaïve Sweep,ns@example.org\nEdge Hugger,eh@example.org\nSlow Spiral,ss@example.org\n"
	mbox := func(messages ...string) string {
		return writeFolder(t, files{"all.mbox": "From \n" + strings.Join(messages, "\nFrom \n")})
	}
	hugger := mailFrom("eh@example.org", "08:00", "", files{"bot.c": program("hugger")})
	first := mailFrom("ta@example.net", "08:01", "", files{"bot.c": program("first")})
	second := mailFrom("ta@example.net", "08:02", "", files{"bot.c": program("second")})
	o := Options{Out: t.TempDir(), Download: mbox(hugger, first, second)}
	require.NoError(t, read(t, o, roster).WriteSources(o.Out))
	c := accept(t, o, roster, Acceptance{Student: "ns", Paths: []string{filepath.Join(o.Out, "held", "ta@example.net attempt 1")}})
	assert.Equal(t, map[string]string{"Naïve Sweep": "bot.c=first", "Edge Hugger": "bot.c=hugger", "Slow Spiral": "absent"}, summary(c))
	assert.Contains(t, said(c), "message 3 of all.mbox is not used")

	// In a later export, another sender's message has the accepted one's number.
	o.Download = mbox(hugger, mailFrom("home@example.net", "08:03", "", files{"bot.c": program("new")}), first)
	assert.Equal(t, map[string]string{
		"Naïve Sweep": "bot.c=first", "Edge Hugger": "bot.c=hugger", "Slow Spiral": "absent", "home@example.net": "bot.c=new UNMATCHED",
	}, summary(read(t, o, roster)))
}

func TestEitherPartnerReplacesOrWithdrawsTheTeamsAcceptance(t *testing.T) {
	const roster = "name,id,team\nEdge Hugger,12,\nSlow Spiral,13,red\nLone Diver,14,red\n"
	o := Options{Out: t.TempDir(), Download: writeFolder(t, files{"hugger_12_92_bot.c": program("a")})}
	before := read(t, o, roster)
	accept(t, o, roster, Acceptance{Student: "13", Paths: []string{writeFile(t, "bot.c", program("first"))}})
	c := accept(t, o, roster, Acceptance{Student: "14", Paths: []string{writeFile(t, "bot.c", program("second"))}})
	assert.Equal(t, map[string]string{"Edge Hugger": "bot.c=a", "Lone Diver": "bot.c=second x2"}, summary(c))
	assert.Equal(t, before.Records, accept(t, o, roster, Acceptance{Student: "13", Undo: true}).Records)
}
