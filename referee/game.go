package referee

import (
	"context"
	"errors"
	"fmt"

	"battleship/board"
	"battleship/internal/game/honesty"
	"battleship/internal/game/side"
	"battleship/protocol"
)

// maxShots is how many shots each side may fire before the game is a draw.
const maxShots = side.DrawnAfter

// Play runs one game, which is a draw after 1,000 shots each.
//
// A player's fault is in the verdict. An error means
// that ctx ended or that a player failed with something other than a *Foul;
// nobody has lost, and the record then holds only the codes so far.
func Play(ctx context.Context, first, second Player) (Record, error) {
	players := [...]Player{first, second}
	var answers [2]honesty.Checker
	record := Record{Codes: make([]protocol.Code, 0, 128), Verdict: Verdict{Winner: Nobody}}
	sent := protocol.Start
	// The last shot needs its answer, so First gets one turn more.
	for side := First; len(record.Codes) <= 2*maxShots; side = side.Other() {
		record.Turn = len(record.Codes)/2 + 1
		code, err := players[side].Turn(ctx, sent)
		if ctx.Err() != nil {
			return record, ctx.Err()
		}
		foul, fouled := errors.AsType[*Foul](err)
		if err != nil && !fouled {
			return record, fmt.Errorf("turn %d of the %v player: %w", record.Turn, side, err)
		}
		if !fouled {
			record.Codes = append(record.Codes, code)
			foul = judge(&answers[side], sent, code)
		}
		if foul != nil || code.Result() == board.GameOver {
			var faulted [2]bool
			faulted[side] = foul != nil
			record.Winner, record.Foul = Winner(record.Codes, faulted), foul
			break
		}
		sent = code
	}
	return record, nil
}

// judge returns what is wrong with the answer to a code, if anything is.
func judge(answers *honesty.Checker, sent, code protocol.Code) *Foul {
	if code > 999 {
		return &Foul{BadCode, fmt.Sprintf("it answered %v with %d, which has more than three digits", sent, code)}
	}
	result := code.Result()
	if !result.Valid() {
		return &Foul{BadCode, fmt.Sprintf("it answered %v with %v, but no result has the digit %d: "+
			"the first digit is 0 (miss), 1 (hit), 2 to 5 (the length of a sunk ship) or 9 (game over)", sent, code, result)}
	}
	if _, ok := code.Shot(); !ok && result != board.GameOver {
		return &Foul{BadShot, fmt.Sprintf("it answered %v with %v, a shot at row %d, column %d, which is off the board: "+
			"count rows and columns from 1 to 9", sent, code, code/10%10, code%10)}
	}
	var why string
	if cell, fired := sent.Shot(); fired {
		if wrong := answers.Add(board.Shot{Cell: cell, Result: result}); wrong != nil {
			why = wrong.Why + ": " + wrong.Fix
		}
	} else if result != board.Miss {
		why = "no shot had been fired yet: the answer to 000 starts with 0"
	}
	if why == "" {
		return nil
	}
	return &Foul{FalseAnswer, fmt.Sprintf("it answered %v with %v (%v), but %s", sent, code, result, why)}
}

// InProcess returns the Player for a bot that runs in this process.
// A panic in it is a Crash. Nothing limits its time.
func InProcess(player protocol.Player) Player { return inProcess{player} }

type inProcess struct{ player protocol.Player }

func (p inProcess) Turn(_ context.Context, sent protocol.Code) (answer protocol.Code, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Foul{Crash, fmt.Sprintf("it panicked on %v: %v", sent, cause)}
		}
	}()
	return p.player.Respond(sent), nil
}
