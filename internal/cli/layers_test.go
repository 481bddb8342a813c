package cli

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// layers lists every folder from the bottom up, as docs/architecture.md draws
// them. A package imports only from its own folder and from lower layers.
var layers = [][]string{
	{"board", "internal/lines", "internal/textfile", "internal/atomicfile"},
	{"protocol", "internal/engine"},
	{"internal/game", "internal/draw"},
	{"strategy", "referee", "internal/names"},
	{"internal/entry"},
	{"internal/class", "referee/program"},
	{"internal/study"},
	{"internal/ui"},
	{"internal/land"},
	{"internal/cli", "strategy/entry"},
	{".", "internal/cmd", "internal/testenv"},
}

// folderOf returns the nearest listed folder that holds a package, and its layer.
func folderOf(t *testing.T, pkg string) (string, int) {
	for folder := pkg; ; folder = path.Dir(folder) {
		require.True(t, folder != "." || pkg == ".", "%s is in no layer", pkg)
		if layer := slices.IndexFunc(layers, func(folders []string) bool { return slices.Contains(folders, folder) }); layer >= 0 {
			return folder, layer
		}
	}
}

// moduleImports returns what each package imports of this module, on any system and outside its tests.
func moduleImports(t *testing.T) map[string][]string {
	const root = "../.."
	imports := map[string][]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", "testdata", "vendor", "dist"}, entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		ours := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			if other, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "battleship/"); ok && !slices.Contains(ours, other) {
				ours = append(ours, other)
			}
		}
		imports[path.Dir(name)] = ours
		return nil
	}))
	return imports
}

func TestImportsRunOneWay(t *testing.T) {
	imports := moduleImports(t)
	for pkg, others := range imports {
		folder, layer := folderOf(t, pkg)
		for _, other := range others {
			otherFolder, otherLayer := folderOf(t, other)
			assert.True(t, otherLayer < layer || otherFolder == folder, "%s imports %s", pkg, other)
		}
	}
	assert.Equal(t, []string{"internal/cli"}, imports["."])
}

func TestTheRefereeKnowsNoStrategy(t *testing.T) {
	imports := moduleImports(t)
	reached := []string{"referee", "referee/program", "referee/tournament"}
	for i := 0; i < len(reached); i++ {
		require.Contains(t, imports, reached[i])
		for _, other := range imports[reached[i]] {
			assert.NotEqual(t, "strategy", strings.Split(other, "/")[0], "%s imports it", reached[i])
			if !slices.Contains(reached, other) {
				reached = append(reached, other)
			}
		}
	}
}
