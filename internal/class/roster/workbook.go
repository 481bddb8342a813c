package roster

import (
	"archive/zip"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/thedatashed/xlsxreader"

	"battleship/internal/textfile"
)

// readWorkbook returns the first sheet of an .xlsx file as CSV. The limit is on the file, which may unpack to eight times that.
func readWorkbook(path string, limit int64) (string, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return "", fmt.Errorf("roster %s: it cannot be opened as a workbook (%w)", path, err)
	}
	defer archive.Close() //nolint:errcheck // only read
	room := 8 * uint64(limit)
	for _, member := range archive.File {
		if member.UncompressedSize64 > room {
			return "", fmt.Errorf("roster %s: it unpacks to more than %d MiB: save its list of students as CSV", path, 8*limit>>20)
		}
		room -= member.UncompressedSize64
	}
	text, err := firstSheet(&archive.Reader)
	if err != nil {
		return "", fmt.Errorf("roster %s: it cannot be read as a workbook (%w): save it from the spreadsheet as CSV", path, err)
	}
	return text, nil
}

func firstSheet(archive *zip.Reader) (string, error) {
	workbook, err := xlsxreader.NewReaderZip(archive)
	if err != nil {
		return "", err
	}
	if len(workbook.Sheets) == 0 {
		return "", errors.New("it has no sheet")
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	// The rows are read to their end even after an error, since a goroutine sends them.
	for row := range workbook.ReadRows(workbook.Sheets[0]) {
		cells, problem := cellsOf(row)
		if text.Len() > maxBytes {
			problem = errTooLarge
		}
		if err = cmp.Or(err, problem); err == nil {
			err = writer.Write(cells)
		}
	}
	writer.Flush()
	return textfile.Decode([]byte(text.String())), err
}

func cellsOf(row xlsxreader.Row) (cells []string, _ error) {
	for _, cell := range row.Cells {
		column := cell.ColumnIndex()
		if column < len(cells) || column >= maxColumns {
			return nil, fmt.Errorf("cell %s%d is out of place", cell.Column, cell.Row)
		}
		// A long ID may be stored with an exponent.
		if number, err := strconv.ParseFloat(cell.Value, 64); err == nil && cell.Type == xlsxreader.TypeNumerical {
			cell.Value = strconv.FormatFloat(number, 'f', -1, 64)
		}
		cells = append(cells, make([]string, column-len(cells))...)
		cells = append(cells, cell.Value)
	}
	return cells, row.Error
}
