package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const decodeFunction = `
func decodeBase64(text string) []byte {
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}
`

// write returns the kept declarations as one file.
func (p *program) write() ([]byte, error) {
	var body bytes.Buffer
	imports := map[string]bool{"encoding/base64": true}
	section := p.main
	for _, d := range p.declarations {
		if !d.kept {
			continue
		}
		if d.pkg != section {
			section = d.pkg
			fmt.Fprintf(&body, "// ---- Package %s ----\n\n", section.PkgPath)
		}
		text, err := p.rewrite(d, imports)
		if err != nil {
			return nil, fmt.Errorf("%v: %w", d.pkg.Fset.Position(d.Pos()), err)
		}
		body.WriteString(text + "\n\n")
	}

	var file bytes.Buffer
	file.WriteString("// Code generated from the battleship project's packages. DO NOT EDIT.\n\n")
	for _, comment := range p.main.Syntax[0].Doc.List {
		file.WriteString(comment.Text + "\n")
	}
	file.WriteString("package main\n\nimport (\n")
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		fmt.Fprintf(&file, "%q\n", path)
	}
	file.WriteString(")\n\n" + body.String() + decodeFunction)
	return format.Source(file.Bytes())
}

// rewrite returns a declaration's source with its names changed, and adds the packages that it imports.
func (p *program) rewrite(d *declaration, imports map[string]bool) (string, error) {
	file := d.pkg.Fset.File(d.Pos())
	source, err := os.ReadFile(file.Name())
	if err != nil {
		return "", err
	}
	var text strings.Builder
	copied := file.Offset(startOf(d.Decl))
	replace := func(from, to token.Pos, with string) {
		text.Write(source[copied:file.Offset(from)])
		text.WriteString(with)
		copied = file.Offset(to)
	}
	var embedded []*ast.ValueSpec
	for node := range ast.Preorder(d.Decl) {
		if spec, ok := node.(*ast.ValueSpec); ok && embeddedFile(d, spec) != "" {
			embedded = append(embedded, spec)
		}
		name, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		object := d.pkg.TypesInfo.ObjectOf(name)
		switch imported, isPackage := object.(*types.PkgName); {
		case !isPackage:
			replace(name.Pos(), name.End(), p.newName(name.Name, object))
		case p.isOurs(imported.Imported()):
			replace(name.Pos(), name.End()+1, "") // with its dot
		case strings.Contains(imported.Imported().Path(), "."):
			return "", fmt.Errorf("the entry reaches %s, which is not in the standard library", imported.Imported().Path())
		default:
			imports[imported.Imported().Path()] = true
		}
		if len(embedded) > 0 && name.End() == embedded[0].End() {
			data, err := os.ReadFile(filepath.Join(filepath.Dir(file.Name()), embeddedFile(d, embedded[0])))
			if err != nil {
				return "", err
			}
			replace(name.End(), name.End(), " = "+literal(data))
			embedded = embedded[1:]
		}
	}
	replace(d.End(), d.End(), "")
	return regexp.MustCompile(`(?m)^\s*//(go:\w+|nolint)\b.*\n`).ReplaceAllString(text.String(), ""), nil
}

func (p *program) isOurs(pkg *types.Package) bool {
	return slices.ContainsFunc(p.declarations, func(d *declaration) bool { return d.pkg.Types == pkg })
}

// newName puts the package's name before that of a top-level object, or of a field that embeds one.
func (p *program) newName(name string, object types.Object) string {
	if field, ok := object.(*types.Var); ok && field.Embedded() {
		embedded := field.Type()
		if pointer, ok := embedded.(*types.Pointer); ok {
			embedded = pointer.Elem()
		}
		if named, ok := embedded.(interface{ Obj() *types.TypeName }); ok {
			object = named.Obj()
		}
	}
	if p.declaring[object] == nil || object.Parent() != object.Pkg().Scope() || object.Pkg() == p.main.Types {
		return name
	}
	return object.Pkg().Name() + "_" + name
}

func startOf(decl ast.Decl) token.Pos {
	if function, ok := decl.(*ast.FuncDecl); ok && function.Doc != nil {
		return function.Doc.Pos()
	}
	if group, ok := decl.(*ast.GenDecl); ok && group.Doc != nil {
		return group.Doc.Pos()
	}
	return decl.Pos()
}

// embeddedFile returns the file that a variable's go:embed line names, or "".
func embeddedFile(d *declaration, spec *ast.ValueSpec) string {
	docs := []*ast.CommentGroup{spec.Doc}
	if group, ok := d.Decl.(*ast.GenDecl); ok {
		docs = append(docs, group.Doc)
	}
	for _, doc := range docs {
		if doc != nil {
			if name, ok := strings.CutPrefix(doc.List[len(doc.List)-1].Text, "//go:embed "); ok {
				return name
			}
		}
	}
	return ""
}

// literal returns a string for text and a []byte for other data, in lines that mail will not break.
func literal(data []byte) string {
	if utf8.Valid(data) && !bytes.ContainsAny(data, "`\x00") {
		return "`" + string(data) + "`"
	}
	lines := slices.Collect(slices.Chunk(base64.StdEncoding.AppendEncode(nil, data), 100))
	return "decodeBase64(`\n" + string(bytes.Join(lines, []byte("\n"))) + "`)"
}
