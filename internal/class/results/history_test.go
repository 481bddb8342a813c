package results

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

func graded(name, id string, points float64) standings.StudentGrade {
	return standings.StudentGrade{Student: roster.Student{Name: name, ID: id}, Grade: &points}
}

func TestChangesFollowStudentsByIdentity(t *testing.T) {
	before := []standings.StudentGrade{graded("Ada Lovelce", "1", 80), graded("Sam Lee", "2", 70), graded("Sam Lee", "3", 90), graded("Gone", "4", 0)}
	after := []standings.StudentGrade{graded("Sam Lee", "3", 91), graded("New", "5", 75), graded("Sam Lee", "2", 70), graded("Ada Lovelace", "1", 80)}
	assert.Equal(t, []gradeChange{
		{"Gone (4)", "0.0", "no grade"}, {"New (5)", "no grade", "75.0"}, {"Sam Lee (3)", "90.0", "91.0"},
	}, gradeChanges(before, after))
}

// folderWithSample returns a folder whose record of grades is a stored sample.
func folderWithSample(t *testing.T, sample string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../../testdata/formats", sample))
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, gradesFile), text, 0o666))
	return dir
}

func TestTheStoredSamplesOfGradesOpen(t *testing.T) {
	record, err := readRecord(folderWithSample(t, "grades-v1.json"))
	require.NoError(t, err)
	assert.InDelta(t, 30, record.Settings.Grading.Wins, 0)
	assert.Equal(t, "nocompile", record.Students[3].Name)
	assert.Equal(t, "45.5", gradeText(record.Students[3]))

	dir := folderWithSample(t, "grades-v1-season.json")
	season, plan, err := ReadSeason(dir)
	require.NoError(t, err)
	assert.Equal(t, TermPlan{Weeks: []string{filepath.Join(dir, "../week1")}, Assignment: "Term"}, plan)
	statement, err := season.Statement("nocompile")
	require.NoError(t, err)
	assert.Equal(t, "nocompile has 45.5.", statement.Verdict())
}
