package main

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
)

// A declaration is one top-level declaration. A group in parentheses is kept or dropped whole.
type declaration struct {
	ast.Decl
	pkg  *packages.Package
	kept bool
}

// A program is the declarations of a main package and of the packages that it imports.
type program struct {
	main         *packages.Package
	declarations []*declaration // main's first, then by package
	declaring    map[types.Object]*declaration
	// dynamic holds the names of the methods that may be called through an interface.
	dynamic map[string]bool
}

func newProgram(loaded []*packages.Package, mainPath string) *program {
	p := &program{declaring: map[types.Object]*declaration{}, dynamic: map[string]bool{}}
	// The standard library calls these.
	for _, name := range []string{"Error", "Read", "String", "Unwrap", "Write"} {
		p.dynamic[name] = true
	}
	order := func(pkg *packages.Package) string {
		if pkg.PkgPath == mainPath {
			return ""
		}
		return pkg.PkgPath
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return cmp.Compare(order(a), order(b)) })
	p.main = loaded[0]
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				d := &declaration{Decl: decl, pkg: pkg}
				p.declarations = append(p.declarations, d)
				for _, name := range declaredNames(decl) {
					p.declaring[pkg.TypesInfo.Defs[name]] = d
				}
			}
		}
	}
	return p
}

func declaredNames(decl ast.Decl) (names []*ast.Ident) {
	if function, ok := decl.(*ast.FuncDecl); ok {
		return []*ast.Ident{function.Name}
	}
	if group := decl.(*ast.GenDecl); group.Tok != token.IMPORT {
		for _, spec := range group.Specs {
			if value, ok := spec.(*ast.ValueSpec); ok {
				names = append(names, value.Names...)
			} else {
				names = append(names, spec.(*ast.TypeSpec).Name)
			}
		}
	}
	return names
}

// keepReachable marks what main uses, and the methods of the kept types that an interface may call.
func (p *program) keepReachable() {
	p.keep(p.main.Types.Scope().Lookup("main"))
	for grown := true; grown; {
		grown = false
		for object, d := range p.declaring {
			if named, ok := object.Type().(*types.Named); ok && d.kept && named.Obj() == object {
				for method := range named.Methods() {
					if p.dynamic[method.Name()] && p.keep(method) {
						grown = true
					}
				}
			}
		}
	}
}

// keep reports whether the object's declaration is newly kept.
func (p *program) keep(object types.Object) bool {
	if function, ok := object.(*types.Func); ok {
		if receiver := function.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
			p.dynamic[function.Name()] = true
		}
		object = function.Origin()
	}
	d := p.declaring[object]
	if d == nil || d.kept {
		return false
	}
	d.kept = true
	for node := range ast.Preorder(d.Decl) {
		if name, ok := node.(*ast.Ident); ok {
			// An embedded field both uses a type and defines a field.
			p.keep(d.pkg.TypesInfo.Uses[name])
			p.keep(d.pkg.TypesInfo.Defs[name])
		}
	}
	return true
}
