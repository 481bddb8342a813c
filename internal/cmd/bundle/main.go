// Command bundle writes a main package, with all that it uses of this module,
// as one Go file that needs only the standard library.
//
// It keeps the declarations that main can reach, puts each one's package name
// before its own, and turns embedded files into literals. It reads the portable
// build, since a single file cannot hold assembly.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	out := flag.String("out", "", "`file` to write")
	flag.Parse()
	source, err := bundle(flag.Arg(0))
	if err == nil {
		err = os.WriteFile(*out, source, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(2)
	}
}

func bundle(mainPath string) ([]byte, error) {
	config := &packages.Config{
		Mode:       packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		BuildFlags: []string{"-tags=purego"},
	}
	// The first load lists this module's packages, so that the second parses only those.
	roots, err := packages.Load(config, mainPath)
	if err != nil {
		return nil, err
	}
	var paths []string
	for pkg := range packages.Postorder(roots) {
		if pkg.Module != nil && pkg.Module.Main {
			paths = append(paths, pkg.PkgPath)
		}
	}
	config.Mode = packages.LoadSyntax
	loaded, err := packages.Load(config, paths...)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 || packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("give a main package of this module that compiles")
	}
	p := newProgram(loaded, mainPath)
	p.keepReachable()
	return p.write()
}
