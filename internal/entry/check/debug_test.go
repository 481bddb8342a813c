package check

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"battleship/internal/entry/source"
	"battleship/referee"
)

func TestFindLineTakesTheInnermostOfTheStudentsOwn(t *testing.T) {
	var files source.Bundle
	for _, name := range []string{"my bot.F90", "src/bot.c", "bot.py", "Bot.java", "main.go", "main.rs", "grid.h"} {
		files = append(files, source.File{Name: name, Data: []byte(strings.Repeat("code\r\n", 40))})
	}
	for stderr, want := range map[string]string{
		"At line 7 of file ./my bot.f90 (unit = 5, file = 'stdin')\r\nFortran runtime error: End of file\r\n":            "my bot.F90:7: End of file",
		"Program received signal SIGFPE: oops.\n\tat ./signal/libc_sigaction.c:9\n#3 0x1 in bot\n\tat ./my bot.f90:31\n": "my bot.F90:31: SIGFPE: oops",
		"./src/bot.c:12:5: runtime error: index 10 out of bounds for type 'int [10]'\n":                                  "src/bot.c:12: index 10 out of bounds for type 'int [10]'",
		"==2==ERROR: AddressSanitizer: heap-use-after-free on address 0x60 at pc 0x1\n #0 0x1 in memcpy ../asan/robot.c:8\n" +
			" #1 0x2 in copy /usr/include/bot.h:5\n #2 0x3 in aim src/bot.c:20\n #3 0x4 in main src/bot.c:30\n": "src/bot.c:20: heap-use-after-free",
		"Traceback (most recent call last):\n File \"bot.py\", line 30, in main\n File \"bot.py\", line 3, in aim\n File \"/lib/random.py\", line 9\n": "bot.py:3",
		"Exception in thread \"main\"\n\tat java.util.Scanner.next(Scanner.java:14)\n\tat Bot.aim(Bot.java:22)\n\tat Bot.main(Bot.java:5)\n":           "Bot.java:22",
		"panic: runtime error: index out of range [9]\n\nmain.aim()\n\t./main.go:17 +0x1d\n":                                                           "main.go:17: index out of range [9]",
		"thread 'main' panicked at ./main.rs:3:5:\nindex out of bounds\n":                                                                              "main.rs:3: index out of bounds",
		"stl_vector.h:12: Assertion '__n < this->size()' failed.\nERROR: AddressSanitizer: ABRT on unknown address\n #4 0x1 in aim grid.h:5\n":         "grid.h:5: an index is out of bounds",
		"grid.h:3:1: runtime error: oops\n": "grid.h:3: oops",
		"bot.py:41000: past the end\n":      "",
	} {
		got := ""
		if finding := findLine(stderr, files); finding != nil {
			got = finding.String()
			assert.Equal(t, "code", finding.Source)
		}
		assert.Equal(t, want, got)
	}
}

func TestHintsNeedEvidence(t *testing.T) {
	assert.Empty(t, Hints(referee.Crash, "it was killed by SIGSEGV", ""))
	assert.Empty(t, Hints(referee.Timeout, "it gave no answer in 5s", ""))
	assert.Empty(t, Hints(referee.Build, "it does not compile", "windows.h: No such file or directory"))
	for evidence, want := range map[string]string{"MemoryError": "memory limit", "FileNotFoundError": "handed in", "Permission denied": "confined"} {
		assert.Contains(t, strings.Join(Hints(referee.Crash, "it ended with status 1", evidence), ""), want)
	}
}
