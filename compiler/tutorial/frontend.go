package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// A frontEnd builds the IR of one program. Toy's statements are Go's, so go/parser reads them.
type frontEnd struct {
	*ir.Builder
	files     *token.FileSet
	number    ir.Type // of every value
	main      *ir.Op
	functions map[string]*ir.Op
	variables map[string]*ir.Value // the parameters of the function that is being built
	errors    []error
}

// compile prints a program's IR, or else returns its errors.
func compile(_ context.Context, part *verifydiag.Part) []verifydiag.Diagnostic {
	files := token.NewFileSet()
	wrapped := fmt.Sprintf("package p; func _() { /*line :1:1*/%s\n}", part.Text)
	file, err := parser.ParseFile(files, part.Name, wrapped, parser.SkipObjectResolution)
	if err != nil {
		return verifydiag.Errors(err)[:1] // the later ones follow from the first
	}
	module := ir.NewModule(ir.FileLoc(part.Name).At(1, 1))
	f := &frontEnd{Builder: ir.AtEnd(module.Body(), module.Loc), files: files, number: satOf(ir.Int(16))}
	f.main = fn.NewFunc(f.Builder, "main", nil, []ir.Type{ir.I32})
	f.functions = map[string]*ir.Op{}
	f.SetEnd(f.main.Region(0).AddBlock())
	for _, statement := range file.Decls[0].(*ast.FuncDecl).Body.List {
		f.statement(statement)
	}
	fn.NewReturn(f.Builder, arith.NewInt(f.Builder, ir.I32, 0))
	if f.errors == nil {
		_, _ = fmt.Fprintln(part, module)
	}
	return verifydiag.Errors(f.errors...)
}

// errorf records an error, and returns a value with which to go on.
func (f *frontEnd) errorf(at ast.Node, format string, args ...any) *ir.Value {
	f.errors = append(f.errors, fmt.Errorf("%v: %s", f.files.Position(at.Pos()), fmt.Sprintf(format, args...)))
	return newNumber(f.Builder, f.number, 0)
}

// A statement is name(parameters) = expression, or an expression to print.
func (f *frontEnd) statement(statement ast.Stmt) {
	position := f.files.Position(statement.Pos())
	f.Loc = f.Loc.At(position.Line, position.Column)
	if s, ok := statement.(*ast.ExprStmt); ok {
		vector.NewPrint(f.Builder, f.NewAs(To, ir.I64, f.expression(s.X)))
		return
	}
	if s, ok := statement.(*ast.AssignStmt); ok && s.Tok == token.ASSIGN && len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		if head, ok := s.Lhs[0].(*ast.CallExpr); ok {
			f.function(head, s.Rhs[0])
			return
		}
	}
	f.errorf(statement, "expected a definition or an expression")
}

func (f *frontEnd) function(head *ast.CallExpr, result ast.Expr) {
	name := types.ExprString(head.Fun)
	if f.functions[name] != nil || name == "main" || name == "repeat" {
		f.errorf(head, "%s is already defined", name)
		return
	}
	inputs := slices.Repeat([]ir.Type{f.number}, len(head.Args))
	function := fn.NewFunc(ir.Before(f.main), name, inputs, []ir.Type{f.number})
	function.SetVisibility("private")
	body := function.Region(0).AddBlock(inputs...)
	f.variables = map[string]*ir.Value{}
	for i, parameter := range head.Args {
		f.variables[types.ExprString(parameter)] = body.Arg(i)
	}
	f.In(body, func() { fn.NewReturn(f.Builder, f.expression(result)) })
	f.functions[name] = function
	f.variables = nil
}

func (f *frontEnd) expression(e ast.Expr) *ir.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(e.Value, 0, 16); err == nil {
			return newNumber(f.Builder, f.number, n)
		}
		return f.errorf(e, "%s is not a 16-bit integer", e.Value)
	case *ast.Ident:
		if v := f.variables[e.Name]; v != nil {
			return v
		}
		return f.errorf(e, "%s is not a parameter", e.Name)
	case *ast.BinaryExpr:
		if def := map[token.Token]*ir.OpDef{token.ADD: Add, token.SUB: Sub, token.MUL: Mul}[e.Op]; def != nil {
			return f.New(def, f.expression(e.X), f.expression(e.Y))
		}
	case *ast.CallExpr:
		if types.ExprString(e.Fun) == "repeat" && len(e.Args) == 3 {
			return f.repeat(e.Args[0], e.Args[1], e.Args[2])
		}
		var args []*ir.Value
		for _, arg := range e.Args {
			args = append(args, f.expression(arg))
		}
		return f.call(e.Fun, args)
	}
	return f.errorf(e, "expected a number, a parameter, a call, +, - or *")
}

func (f *frontEnd) call(callee ast.Expr, args []*ir.Value) *ir.Value {
	name := types.ExprString(callee)
	function := f.functions[name]
	if function == nil || function.Body().NumArgs() != len(args) {
		return f.errorf(callee, "no function %s takes %d arguments", name, len(args))
	}
	return fn.NewCall(f.Builder, function, args...).Result(0)
}

// repeat(3, g, x) is g(g(g(x))).
func (f *frontEnd) repeat(times, callee, start ast.Expr) *ir.Value {
	count, first := f.NewAs(To, ir.I32, f.expression(times)), f.expression(start)
	zero, one := arith.NewInt(f.Builder, ir.I32, 0), arith.NewInt(f.Builder, ir.I32, 1)
	return scf.NewFor(f.Builder, zero, count, one, []*ir.Value{first}, func(_ *ir.Value, carried []*ir.Value) []*ir.Value {
		return []*ir.Value{f.call(callee, carried)}
	}).Result(0)
}
