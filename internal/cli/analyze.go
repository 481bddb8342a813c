package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/odds"
	"battleship/internal/lines"
	"battleship/internal/ui/console"
)

func newAnalyzeCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "analyze [CELL:RESULT... | -]",
		Short: "Show the exact odds of a ship on each cell",
		Long: `Count all the fleets that fit a position, and draw the odds with the likeliest cells.

A position is its shots in order, each a row, a column, a colon and the result:
0 miss, 1 hit, 2 to 5 sunk a ship of that length, 9 sunk the last one.

--json prints {"fleets": N, "cells": [9 rows of 9 counts]}. With - it reads one
position a line, an empty line being the empty board, and prints one such
object a line.`,
		Example: `  battleship analyze 55:0 54:1
  echo "55:1 56:2" | battleship analyze --json -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			out := cmd.OutOrStdout()
			if slices.Equal(args, []string{"-"}) {
				return analyzeLines(cmd.InOrStdin(), out)
			}
			shots, err := board.ParseShots(strings.Join(args, " "))
			if err != nil {
				return err
			}
			odds := odds.Fleets(board.ViewOf(shots...))
			if asJSON {
				return writeOdds(out, &odds)
			}
			_, err = io.WriteString(out, console.Analysis(draw.For(out), shots, &odds))
			return err
		},
	}
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func analyzeLines(in io.Reader, out io.Writer) error {
	for positions, number := lines.NewReader(in), 1; ; number++ {
		line, err := positions.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var shots []board.Shot
		if err == nil {
			shots, err = board.ParseShots(line)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		odds := odds.Fleets(board.ViewOf(shots...))
		if err := writeOdds(out, &odds); err != nil {
			return err
		}
	}
}

func writeOdds(out io.Writer, odds *odds.Odds) error {
	return json.NewEncoder(out).Encode(struct {
		Fleets int64     `json:"fleets"`
		Cells  [][]int64 `json:"cells"`
	}{odds.Fleets, slices.Collect(slices.Chunk(odds.Cells[:], board.Size))})
}
