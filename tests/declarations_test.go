package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

var positions = token.NewFileSet()

// compilerFiles parses the compiler's source, without its tests.
var compilerFiles = sync.OnceValues(func() (files []*ast.File, err error) {
	err = filepath.WalkDir("../compiler", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "tutorial" { // a user's module, not a part of the compiler
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		files = append(files, file)
		return err
	})
	return files, err
})

func inspectCompiler(t *testing.T, visit func(ast.Node)) {
	files, err := compilerFiles()
	testenv.Check(t, err)
	for _, file := range files {
		for node := range ast.Preorder(file) {
			visit(node)
		}
	}
}

// discardable lists the attributes that have no dialect's prefix, though no registered operation declares them.
var discardable = []string{"aliased_pointer", "fp_rounding_mode", "memref", "restrict_pointer", "spec_id"}

// A misspelt name panics when it is read. This finds it where no test reads it, and where it is
// written or only looked for.
func TestAttributeNamesAreDeclared(t *testing.T) {
	known, compiler := map[string]bool{}, tools.Standard()
	for _, dialect := range append(compiler.Dialects, ir.Builtin) {
		for _, def := range dialect.Ops() {
			for _, slot := range def.Attrs {
				known[slot.Name] = true
			}
		}
	}
	checked := 0
	inspectCompiler(t, func(node ast.Node) {
		name, ok := attributeNameIn(node)
		if !ok {
			return
		}
		checked++
		if !known[name] && !strings.Contains(name, ".") && !slices.Contains(discardable, name) {
			t.Errorf("%v: no operation declares the attribute %q", positions.Position(node.Pos()), name)
		}
	})
	if checked < 400 {
		t.Errorf("found only %d names, so attributeNameIn is out of date", checked)
	}
}

// attributeNameIn returns the literal name in a call that reads or writes an operation's attribute.
func attributeNameIn(node ast.Node) (name string, ok bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return "", false
	}
	function := call.Fun
	if generic, ok := function.(*ast.IndexExpr); ok {
		function = generic.X
	}
	selector, ok := function.(*ast.SelectorExpr)
	if !ok {
		return "", false
	}
	argument := call.Args[0]
	switch selector.Sel.Name {
	case "AttrAs", "FindAttrAs":
		argument = call.Args[1]
	case "Attr", "AttrOrDefault", "TypeAttr", "SetAttr", "Declares", "FindAttr", "FindInt", "FindFlag", "FindStr":
	case "Int", "Ints", "Str", "Flag": // other types have methods of these names
		receiver := strings.TrimSuffix(strings.ToLower(types.ExprString(selector.X)), "()")
		if !strings.HasSuffix(receiver, "op") {
			return "", false
		}
	default:
		return "", false
	}
	literal, ok := argument.(*ast.BasicLit)
	if !ok {
		return "", false
	}
	name, err := strconv.Unquote(literal.Value)
	return name, err == nil
}

// Every compilation in the process shares a type or an attribute, so it must not hand out a slice.
func TestInternedValuesHaveNoSliceFields(t *testing.T) {
	inspectCompiler(t, func(node ast.Node) {
		fields, ok := node.(*ast.StructType)
		if !ok || !slices.ContainsFunc(fields.Fields.List, embedsBase) {
			return
		}
		for _, field := range fields.Fields.List {
			array, ok := field.Type.(*ast.ArrayType)
			if ok && array.Len == nil && slices.ContainsFunc(field.Names, (*ast.Ident).IsExported) {
				t.Errorf("%v: make this field an ir.List", positions.Position(field.Pos()))
			}
		}
	})
}

func embedsBase(field *ast.Field) bool {
	name := strings.TrimPrefix(types.ExprString(field.Type), "ir.")
	return field.Names == nil && (name == "TypeBase" || name == "AttrBase" || name == "ownType")
}

// A dialect that is not lazy would load at the start of every compilation.
func TestDialectsAreLazy(t *testing.T) {
	inspectCompiler(t, func(node ast.Node) {
		if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "ir.NewDialect" {
			t.Errorf("%v: use ir.NewLazyDialect", positions.Position(call.Pos()))
		}
	})
}
