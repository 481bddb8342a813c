package similar

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"battleship/internal/entry/source"
)

func digest(name, text string) string { return Digest(source.Bundle{{Name: name, Data: []byte(text)}}) }

func TestDisguisesAreSeenThroughAndChangesAreNot(t *testing.T) {
	for name, c := range map[string]struct {
		original     string
		same, differ []string
	}{
		"a.c": {
			original: `int main() { int n = 9, N = 1; if (n < N) puts("a // b"); }`,
			same:     []string{"/* mine */ int main()\r\n{\tint size=9,k=1; // rows\nif(size<k) puts(\"A // b\");}"},
			differ: []string{
				`int main() { int n = 9, N = 1; if (N < n) puts("a // b"); }`, `int main() { int n = 8, N = 1; if (n < N) puts("a // b"); }`,
				`int main() { int n = 9, N = 1; while (n < N) puts("a // b"); }`, `int main() { int n = 9, N = 1; if (n < N) puts("a // c"); }`,
			},
		},
		"a.f90": {
			original: "program a\ndo i = 1, 9\nprint *, 'go!', i\nend do\nend",
			same:     []string{"! it's mine\nPROGRAM Bot\nDO Row=1,&\n  &9; PRINT*,\"go!\",ROW ! show\nENDDO\nEND"},
			differ:   []string{"program a\ndo i = 1, 9\nprint *, 'go!', a\nend do\nend"},
		},
		"a.f": {
			original: "      x = 1 + 2\n      call a\n      end",
			same:     []string{"C     it's mine\n      Y = 1\n     1  + 2\n* more\n      CALL B\n      END"},
			differ:   []string{"      x = 1 + 2\n      end"},
		},
		"a.py": {
			original: "def f(row):\n    print(f'{row}#', 9 // 2)",
			same:     []string{"# mine\ndef shoot(r):\n\t\"\"\"It's new.\"\"\"\n\tprint( f\"{r}#\" , 9//2 )"},
			differ:   []string{"def f(row):\n    print(f'{row}#', 9 // 3)"},
		},
	} {
		for _, text := range c.same {
			assert.Equal(t, digest(name, c.original), digest("other"+name, text), text)
		}
		for _, text := range c.differ {
			assert.NotEqual(t, digest(name, c.original), digest(name, text), text)
		}
	}
}

func TestOnlyCodeCountsInAnyOrderOfFiles(t *testing.T) {
	one, two := []byte("int a;"), []byte("int b = 2;")
	assert.Equal(t,
		Digest(source.Bundle{{Name: "a.c", Data: one}, {Name: "b.h", Data: two}}),
		Digest(source.Bundle{{Name: "README", Data: one}, {Name: "x.h", Data: two}, {Name: "y.c", Data: one}}))
	assert.Empty(t, digest("a.c", "// nothing yet"))
	assert.Empty(t, digest("a.pdf", "%PDF"))
	assert.NotEmpty(t, digest("bot", "#!/bin/sh\necho 011"))
}

func TestUnfinishedTextEnds(t *testing.T) {
	for _, name := range []string{"a.c", "a.py", "a.f"} {
		for _, text := range []string{`x "`, `x '\`, "x /*", `x """`, "x f'", "x\n     "} {
			assert.NotEmpty(t, digest(name, text), text)
		}
	}
}
