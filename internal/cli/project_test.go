package cli

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func eachCommand(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, sub := range command.Commands() {
		eachCommand(sub, visit)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	eachCommand(newRoot(), func(command *cobra.Command) {
		assert.Contains(t, command.Example, command.CommandPath())
	})
}

func TestAFlagTakesTheSameKindOfValueEverywhere(t *testing.T) {
	kinds := map[string]string{}
	eachCommand(newRoot(), func(command *cobra.Command) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			kind := strings.TrimSuffix(flag.Value.Type(), "Slice") // bench takes several names
			if earlier, ok := kinds[flag.Name]; ok {
				assert.Equal(t, earlier, kind, "%s --%s", command.CommandPath(), flag.Name)
			}
			kinds[flag.Name] = kind
		})
	})
}

func TestImportsRunOneWay(t *testing.T) {
	imports := map[string][]string{}
	require.NoError(t, filepath.WalkDir("../..", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if slices.Contains([]string{".git", "testdata", "vendor"}, entry.Name()) {
			return fs.SkipDir
		}
		if pkg, err := build.ImportDir(dir, 0); err == nil {
			name := strings.TrimPrefix(filepath.ToSlash(dir), "../../")
			imports[name] = nil
			for _, path := range pkg.Imports {
				if ours, ok := strings.CutPrefix(path, "battleship/"); ok {
					imports[name] = append(imports[name], ours)
				}
			}
		}
		return nil
	}))
	var reached func(name string) []string
	reached = func(name string) (all []string) {
		for _, next := range imports[name] {
			all = append(append(all, next), reached(next)...)
		}
		return all
	}

	counting := []string{"board", "internal/engine/berth", "internal/engine/odds"}
	talking := []string{"board", "internal/lines", "protocol"}
	thinking := []string{"internal/engine/policy", "internal/engine/belief", "internal/engine/belief", "internal/engine/vec", "strategy/placement"}
	for name, allowed := range map[string][]string{
		"board":                nil,
		"internal/engine/odds": counting,
		"protocol":             talking,
		"strategy":             slices.Concat(counting, talking, thinking),
		"referee":              slices.Concat(counting, talking),
		"referee/tournament":   slices.Concat(counting, talking, []string{"referee"}),
	} {
		require.Contains(t, imports, name)
		for _, other := range reached(name) {
			assert.Contains(t, allowed, other, "%s imports it", name)
		}
	}
	assert.Equal(t, []string{"internal/cli"}, imports["../.."])
}
