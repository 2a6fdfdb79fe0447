// Package linter shows how a Go tool is tested with expected-* comments: it reports what go/parser
// and go/types refuse, and then what an analyzer of go/analysis finds.
package linter

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/mlirtest/mlirtest/verifydiag"
)

// Main is the linter as a command.
var Main = verifydiag.Tool(lint)

func lint(_ context.Context, part *verifydiag.Part) []verifydiag.Diagnostic {
	return verifydiag.Errors(Check(part.Name, part.Text)...)
}

// Check is the linter itself, which knows nothing of how it is tested.
func Check(name string, text []byte) (errs []error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, text, 0)
	if err != nil {
		return []error{err}
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	config := types.Config{Error: func(err error) { errs = append(errs, err) }}
	pkg, err := config.Check(file.Name.Name, files, []*ast.File{file}, info)
	if err != nil {
		return errs
	}
	report := func(d analysis.Diagnostic) {
		errs = append(errs, fmt.Errorf("%v: warning: %s", files.Position(d.Pos), d.Message))
	}
	_, err = FloatEquality.Run(&analysis.Pass{Fset: files, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info, Report: report})
	if err != nil {
		return []error{err}
	}
	return errs
}

// FloatEquality reports floats that are compared with ==.
var FloatEquality = &analysis.Analyzer{
	Name: "floatequality",
	Doc:  "report floats that are compared with ==",
	Run: func(pass *analysis.Pass) (any, error) {
		for _, file := range pass.Files {
			for node := range ast.Preorder(file) {
				if e, ok := node.(*ast.BinaryExpr); ok && e.Op == token.EQL && isFloat(pass.TypesInfo.TypeOf(e.X)) {
					pass.Reportf(e.OpPos, "== on floats depends on rounding")
				}
			}
		}
		return nil, nil
	},
}

func isFloat(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsFloat != 0
}
