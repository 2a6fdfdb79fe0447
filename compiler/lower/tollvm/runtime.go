package tollvm

import (
	"errors"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// module returns the symbol table that op's declarations go to.
func (l *lowering) module(op *ir.Op) (*ir.Op, error) {
	if table := op.ParentWith(ir.SymbolTable); table != nil && l.root.Contains(table) {
		return table, nil
	}
	return nil, errors.New("it needs a declaration, so the pass must run on its module")
}

// firstIn returns a builder for a symbol that goes first in a module, and stays there even if the
// pattern then declines.
func firstIn(module *ir.Op) *ir.Builder {
	b := &ir.Builder{Loc: module.Loc}
	b.SetStart(module.Body())
	return b
}

// declare returns a function of the C library or of MLIR's runtime, and declares it if the module
// does not.
func (l *lowering) declare(op *ir.Op, name string, result ir.Type, params ...ir.Type) (callee, error) {
	want := callee{name, ir.Must(llvm.Function(result, params, false))}
	module, err := l.module(op)
	if err != nil {
		return want, err
	}
	switch found := l.r.Symbols.In(module, name); {
	case found == nil:
		l.r.Symbols.Add(llvm.NewFunc(firstIn(module), name, want.t))
	case l.loweredType(found) != want.t:
		var has any = found.Name()
		if found.IsFunction() {
			has = found.TypeAttr(ir.FunctionTypeAttr)
		}
		l.run.Emit(found.PlainErrorf("redefinition of reserved function '%s' of different type '%v' is prohibited", name, has))
		return want, errors.New("the module has another @" + name)
	case !found.Is(llvm.Func) && l.find(found.Def) == nil:
		return want, errors.New("the module's @" + name + " must be lowered first")
	}
	return want, nil
}

// loweredType returns the type that a function has or will have, or nil.
func (l *lowering) loweredType(symbol *ir.Op) *llvm.FunctionType {
	switch symbol.Def {
	case llvm.Func:
		return llvm.TypeOfFunc(symbol)
	case fn.Func:
		t, _, _ := l.signature(symbol)
		return t
	}
	return nil
}

// callRuntime declares a function with the types of the arguments, and calls it. It returns nil for
// a result of type void.
func (l *lowering) callRuntime(op *ir.Op, name string, result ir.Type, args ...*ir.Value) (*ir.Value, error) {
	function, err := l.declare(op, name, result, ir.TypesOf(args)...)
	if err != nil {
		return nil, err
	}
	return append(l.call(function, args...), nil)[0], nil
}

// stringGlobal defines a C string, with a name that starts with prefix.
func (l *lowering) stringGlobal(op *ir.Op, prefix, text string) (*ir.Op, error) {
	module, err := l.module(op)
	if err != nil {
		return nil, err
	}
	name := prefix
	for l.r.Symbols.In(module, name) != nil {
		name = prefix + "_" + strconv.Itoa(l.nextString[prefix])
		l.nextString[prefix]++
	}
	shape := []int64{int64(len(text) + 1)}
	bytes := ir.Must(ir.Dense(ir.Must(ir.Tensor(shape, ir.I8, nil)), text+"\x00"))
	global := llvm.NewGlobal(firstIn(module), name, nestedArrays(shape, ir.I8), llvm.Private, true, bytes)
	l.r.Symbols.Add(global)
	return global, nil
}

// stringAddress returns a pointer to the text of a stringGlobal.
func (l *lowering) stringAddress(global *ir.Op) *ir.Value {
	return l.gep(llvm.NewAddressOf(l.Builder, llvm.Ptr, global.SymbolName()), global.TypeAttr("global_type"), ir.KnownIndex(0))
}
