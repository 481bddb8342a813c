package copies

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/source"
	"battleship/internal/entry/starter"
)

func bundle(name, text string) source.Bundle { return source.Bundle{{Name: name, Data: []byte(text)}} }

func shape(name, text string) string { return Read(bundle(name, text)).Shape }

func TestTheSameProgramIsKnownThroughLayoutAndNames(t *testing.T) {
	for name, c := range map[string]struct {
		original     string
		same, differ []string
	}{
		"a.c": {
			original: `int main() { int n = 9, N = 1; if (n < N) puts("a // b"); }`,
			same:     []string{"/* mine */ int main()\r\n{\tint size=9,k=1; // rows\nif(size<k) { puts(\"A // b\"); }}"},
			differ: []string{
				`int main() { int n = 9, N = 1; if (N < n) puts("a // b"); }`, `int main() { int n = 8, N = 1; if (n < N) puts("a // b"); }`,
				`int main() { int n = 9, N = 1; while (n < N) puts("a // b"); }`,
			},
		},
		"a.f90": {
			original: "program a\ndo i = 1, 9\nif (i < 5) print *, 'go!', i\nend do\nend",
			same:     []string{"! it's mine\nPROGRAM Bot\nDO Row=1,&\n  &9; IF (ROW.LT.5) THEN\nPRINT*,\"go!\",ROW ! show\nEND IF; ENDDO\nEND PROGRAM Bot"},
			differ:   []string{"program a\ndo i = 1, 9\nif (i < 5) print *, 'go!', a\nend do\nend"},
		},
		"a.f": {
			original: "      x = 1 + 2\n      call a\n      end",
			same:     []string{"C     it's mine\n      Y = 1\n     1  + 2\n* more\n      CALL B\n      END"},
			differ:   []string{"      x = 1 + 2\n      end"},
		},
		"a.py": {
			original: "def g(row):\n    print(f'{row}#', 9 // 2)",
			same:     []string{"# mine\ndef shoot(r):\n\t\"\"\"It's new.\"\"\"\n\tprint( f\"{r}#\" , 9//2 )"},
			differ:   []string{"def g(row):\n    print(f'{row}#', 9 // 3)"},
		},
	} {
		require.NotEmpty(t, shape(name, c.original))
		for _, text := range c.same {
			assert.Equal(t, shape(name, c.original), shape("other"+name, text), text)
		}
		for _, text := range c.differ {
			assert.NotEqual(t, shape(name, c.original), shape(name, text), text)
		}
	}
}

func TestOnlyCodeCountsInAnyOrderOfFiles(t *testing.T) {
	one, two := []byte("int a;"), []byte("int b = 2;")
	assert.Equal(t,
		Read(source.Bundle{{Name: "a.c", Data: one}, {Name: "b.h", Data: two}}).Shape,
		Read(source.Bundle{{Name: "README", Data: one}, {Name: "vendor/z.c", Data: one}, {Name: "x.h", Data: two}, {Name: "y.c", Data: one}}).Shape)
	assert.Empty(t, shape("a.c", "// nothing yet"))
	assert.Empty(t, shape("a.pdf", "%PDF"))
	assert.NotEmpty(t, shape("bot", "#!/bin/sh\necho 011"))
}

func TestUnfinishedTextEnds(t *testing.T) {
	for _, name := range []string{"a.c", "a.py", "a.f"} {
		for _, text := range []string{`x "`, `x '\`, "x /*", `x """`, "x f'", "x\n     ", "x\nend"} {
			assert.NotEmpty(t, shape(name, text), text)
		}
	}
}

// strategy returns made-up Fortran procedures. The seed decides their code, and the prefix their names and constants.
func strategy(seed uint64, prefix string) (procedures []string) {
	rng := rand.New(rand.NewPCG(seed, 1))
	name := func() string { return fmt.Sprint(prefix, rng.IntN(5)) }
	term := func() string { return name() + []string{" + ", " * ", " - ", " / "}[rng.IntN(4)] + name() }
	for i := range 4 {
		text := fmt.Sprintf("subroutine %s_step%d()\n", prefix, i)
		for range 6 {
			switch rng.IntN(3) {
			case 0:
				text += fmt.Sprintf("  %s = %s + %d\n", name(), term(), 100*len(prefix))
			case 1:
				text += fmt.Sprintf("  if (%s > %s) %s = %s\n", term(), name(), name(), term())
			default:
				text += fmt.Sprintf("  %s(%s) = max(%s, %s)\n", name(), term(), name(), term())
			}
		}
		procedures = append(procedures, text+"end subroutine\n")
	}
	return procedures
}

// onStarter returns the Fortran starter with more procedures, as one author's program.
func onStarter(t testing.TB, name string, author int, procedures ...string) Program {
	t.Helper()
	_, data, err := starter.For("fortran")
	require.NoError(t, err)
	require.Contains(t, string(data), "\ncontains\n")
	text := strings.Replace(string(data), "\ncontains\n", "\ncontains\n"+strings.Join(procedures, ""), 1)
	return Program{name, []int{author}, Read(bundle("bot.f90", text))}
}

func namesOf(pairs []Pair) (names []string) {
	for _, pair := range pairs {
		names = append(names, pair.First+" "+pair.Second)
	}
	return names
}

func TestADisguisedCopyIsPairedAndNoOtherProgramIs(t *testing.T) {
	disguised := strategy(1, "other")
	slices.Reverse(disguised)
	programs := []Program{onStarter(t, "original", 0, strategy(1, "x")...), onStarter(t, "disguised", 1, append(disguised, strategy(2, "y")...)...)}
	for author := 3; author < 30; author++ {
		programs = append(programs, onStarter(t, fmt.Sprint(author), author, strategy(uint64(author), "x")...))
	}
	pairs := Pairs(programs)
	require.Equal(t, []string{"original disguised"}, namesOf(pairs))
	assert.Greater(t, pairs[0].Share, 0.8)
	assert.False(t, pairs[0].IsSame())

	marked := 0
	for _, line := range pairs[0].Listings()[1][0].Lines {
		if strings.HasPrefix(line.Text, "  other") || strings.HasPrefix(line.Text, "  if (other") {
			marked++
			assert.True(t, line.Shared, line.Text)
		} else if strings.HasPrefix(line.Text, "    ") {
			assert.False(t, line.Shared, "the starter's line %s", line.Text)
		}
	}
	assert.Equal(t, 4*6, marked, "every copied statement")
}

func TestWhatWeSupplyOrManyShareIsNoCopy(t *testing.T) {
	var guide []string
	for _, example := range examplesIn(examples) {
		if strings.HasSuffix(example.Name, ".f90") {
			guide = append(guide, string(example.Data))
		}
	}
	guide = append(guide, "if (mod(i + j, 2) == 0) score = score + 1000\n")
	assert.Empty(t, Pairs([]Program{onStarter(t, "a", 0, guide...), onStarter(t, "b", 1, guide...), onStarter(t, "c", 2), onStarter(t, "d", 3)}))
	assert.True(t, onStarter(t, "c", 2).Starter)
	assert.False(t, onStarter(t, "a", 0, guide...).Starter)

	var class []Program
	for author := range 12 {
		lecture := strategy(100, "x")
		class = append(class, onStarter(t, fmt.Sprint(author), author, append(lecture, strategy(uint64(author), "x")...)...))
	}
	assert.Empty(t, Pairs(class))
	assert.NotEmpty(t, Pairs(class[:3]), "three are not much of a class")
}

func TestEachTwoAuthorsArePairedOnceAndNobodyWithThemselves(t *testing.T) {
	var term []Program
	for week := range 8 {
		own := append(strategy(1, "x"), strategy(uint64(10+week), "x")...)
		term = append(term, onStarter(t, fmt.Sprint("ada", week), 0, own...))
	}
	assert.Empty(t, Pairs(term))
	term = append(term, onStarter(t, "bo", 1, append(strategy(1, "y"), strategy(13, "y")...)...))
	assert.Equal(t, []string{"ada3 bo"}, namesOf(Pairs(term)))
}

func TestOneProgramFromManyIsFoundInFewPairs(t *testing.T) {
	work := onStarter(t, "", 0, strategy(1, "x")...).Work
	var class []Program
	for author := range 200 {
		class = append(class, Program{fmt.Sprint(author), []int{author}, work})
	}
	pairs := Pairs(class)
	assert.InDelta(t, 200*mostPartners, len(pairs), 100)
	assert.InDelta(t, 1, pairs[len(pairs)-1].Share, 0)
}

func TestTheExamplesAreThoseOfTheManual(t *testing.T) {
	pages, err := filepath.Glob("../../../docs/*.md")
	require.NoError(t, err)
	reference, err := filepath.Glob("../../../docs/reference/*.md")
	require.NoError(t, err)
	var found source.Bundle
	for _, page := range append(pages, reference...) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		found = append(found, examplesIn(string(text))...)
	}
	assert.ElementsMatch(t, found, examplesIn(examples), "run go generate ./internal/class/copies")
}

// BenchmarkClass compares 1,000 programs of some 400 lines.
func BenchmarkClass(b *testing.B) {
	for b.Loop() {
		var class []Program
		for author := range 1000 {
			var procedures []string
			for part := range 8 {
				procedures = append(procedures, strategy(uint64(8*author+part), "x")...)
			}
			class = append(class, onStarter(b, fmt.Sprint(author), author, procedures...))
		}
		Pairs(class)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "MiB")
}
