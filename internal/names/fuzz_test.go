package names

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzNames(f *testing.F) {
	for _, name := range []string{"Équipe, Rouge", "rouge_equipe_week3", "Łukasz O'Neil Jr.", "李 明", "\xff\xfeA\x00", "ﬁ ½ \u202e"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		clean := Clean(name)
		require.True(t, clean != "" && utf8.ValidString(clean), "%q", clean)
		require.NotContains(t, clean, "\n")
		require.Equal(t, Letters(name) != "", Match(name, name))
		var index Index
		index.Add(WithoutMiddle(name), 1)
		require.Subset(t, []int{1}, index.Within(name))
	})
}
