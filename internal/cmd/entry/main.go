// Command entry is a bot of the battleship project. It plays one game of the
// class's 9x9 Battleship: it reads codes on standard input, answers on standard
// output, and shows its boards on standard error.
//
// Build it with "go build" and the file's name.
package main

import (
	"cmp"
	"encoding/base64"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"battleship/internal/entry/builtin"
	"battleship/internal/entry/convention"
	"battleship/internal/study/scout"
	"battleship/internal/ui/piped"
)

// packedTarget names the way to choose shots. The pack command fills it in.
const packedTarget = ``

// packedPlace names the way to hide the fleet.
const packedPlace = ``

// packedDossier holds what is known of the rivals, in base64. It may be empty.
const packedDossier = ``

func main() {
	seed := rand.Uint64()
	flag.Func("seed", "repeat a game (default: unpredictable)", func(text string) error {
		_, err := fmt.Sscanf(text, "%d\n", &seed)
		return err
	})
	quiet := flag.Bool("quiet", false, "show no boards")
	opponent := flag.String("opponent", "", "`name` of the rival in the dossier (default: recognise it)")
	flag.Parse()

	player := builtin.Default()
	player.Target = cmp.Or(packedTarget, player.Target)
	player.Place = cmp.Or(packedPlace, player.Place)
	known := scout.Know(unpackDossier(), *opponent)
	var boards io.Writer
	if !*quiet {
		boards = os.Stderr
	}
	piped.Main(known.NewBot(player, nil, seed), boards)
}

// unpackDossier returns nil if there is no dossier. A damaged one must not cost the game.
func unpackDossier() (book *scout.Book) {
	text, err := base64.StdEncoding.DecodeString(packedDossier)
	if err == nil && len(text) > 0 {
		book, err = scout.Parse(string(text), "this program's dossier")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, convention.WarningPrefix+err.Error())
	}
	return book
}
