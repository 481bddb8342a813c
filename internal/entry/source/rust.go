package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"battleship/internal/textfile"
)

func rust() Language {
	return Language{
		Name: "Rust", Extensions: []string{".rs"}, Tools: []string{"rustc"},
		KnownGood: File{Name: "good.rs", Data: []byte(`fn main() { for _ in std::io::stdin().lines() { println!("011"); } }
`)},
		DebugFlags: [][]string{{"-g", "-Cdebug-assertions=on"}},
		comments:   cComments, main: `\bfn main\s*\(`, test: `\bcriterion_main!`, recipe: buildRust,
	}
}

// buildRust builds as Cargo would, but for other people's crates.
func buildRust(p program) Recipe {
	var cargo struct {
		Package struct{ Name, Edition string }
	}
	edition, root := "2021", "."
	for dir := p.main.Name; dir != "."; {
		dir = path.Dir(dir)
		if manifest, ok := p.files.Find(path.Join(dir, "Cargo.toml")); ok && toml.Unmarshal([]byte(textfile.Decode(manifest.Data)), &cargo) == nil {
			edition, root = cmp.Or(cargo.Package.Edition, "2015"), dir
			break
		}
	}
	rustc := []string{"rustc", "-O", "--cap-lints=allow", "--edition=" + edition}
	build := slices.Concat(rustc, []string{"--crate-name=entry", "-o", binary}, arguments(p.main))
	recipe := Recipe{
		Run:           []string{binary},
		tooOld:        `argument for .--edition. must be|edition \d+ is unstable|use of unstable library feature`,
		LibraryAdvice: "do without it, since only the standard library can be used",
	}
	if library, ok := p.files.Find(path.Join(root, "src/lib.rs")); ok && cargo.Package.Name != "" && library.Name != p.main.Name {
		crate := strings.ReplaceAll(cargo.Package.Name, "-", "_")
		const output = Home + "/libentry.rlib"
		recipe.Builds = [][]string{slices.Concat(rustc, []string{"--crate-type=rlib", "--crate-name=" + crate, "-o", output, "./" + library.Name})}
		build = append(build, "--extern="+crate+"="+output)
	}
	recipe.Builds = append(recipe.Builds, build)
	return recipe
}
