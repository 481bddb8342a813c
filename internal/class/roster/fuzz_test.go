package roster

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzParse(f *testing.F) {
	f.Add("Student,ID,SIS Login ID,Section\n    Points Possible,,,\n\"Sweep, Naïve\",11,ns,A\n")
	f.Add("sep=;\nWeek 1\nname;surname;e-mail;team;role\nEdge;Hugger;<eh@example.org>;none;Student\n")
	f.Add("ID,Name,Status,Bewertung,Bestwertung,Zuletzt (Abgabe),Zuletzt (Bewertung)\nTeilnehmer/in501,Edge Hugger,Frist: 2. März 2026,,100,-,-\n")
	f.Add("Identifier,Full name,Status,Due date,Grade\nParticipant 501,Edge Hugger,Submitted - Extension granted until: 9 May 2026,-,\n")
	f.Add("Edge Hugger\n# a comment\n2.02601E+11\n")
	f.Fuzz(func(t *testing.T, text string) {
		class, err := Parse(text)
		if err != nil {
			return
		}
		require.NotEmpty(t, class.Rows)
		for _, row := range class.Rows {
			require.NotEmpty(t, row.Student.Name)
			require.GreaterOrEqual(t, len(row.Cells), len(class.Heading))
		}
	})
}

// FuzzWorkbook changes the first sheet, since a change to the packed file would only break its checksum.
func FuzzWorkbook(f *testing.F) {
	const sheet = "xl/worksheets/sheet1.xml"
	sample, err := zip.OpenReader("testdata/roster.xlsx")
	require.NoError(f, err)
	f.Cleanup(func() { _ = sample.Close() })
	seed, err := fs.ReadFile(sample, sheet)
	require.NoError(f, err)
	f.Add(seed)
	f.Add([]byte(`<worksheet><sheetData><row r="1"><c r="B1" t="s"><v>99</v></c><c r="XFD1"><v>2.02601004101E11</v></c></row></sheetData></worksheet>`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var packed bytes.Buffer
		writer := zip.NewWriter(&packed)
		for _, member := range sample.File {
			if member.Name != sheet {
				require.NoError(t, writer.Copy(member))
			}
		}
		member, err := writer.CreateHeader(&zip.FileHeader{Name: sheet})
		require.NoError(t, err)
		_, err = member.Write(text)
		require.NoError(t, errors.Join(err, writer.Close()))
		archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
		require.NoError(t, err)

		saved, _ := firstSheet(archive)

		require.True(t, utf8.ValidString(saved))
	})
}
