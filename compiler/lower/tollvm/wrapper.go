package tollvm

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

const wrapperPrefix = "_mlir_ciface_"

// cWrapper is the function that C sees, which takes descriptors and a structured result by pointer.
type cWrapper struct {
	function *ir.Op
	inputs   []ir.Type   // of the original function
	params   [][]ir.Type // what those become
}

// newWrapper declares the wrapper of a function that is about to get type t.
func (l *lowering) newWrapper(original *ir.Op, t *llvm.FunctionType, params [][]ir.Type) cWrapper {
	inputs, results := original.Signature()
	var types []ir.Type
	var dicts []*ir.DictAttr
	attrs, returned := appendShared(nil, original), t.Result
	if ir.Is[*llvm.StructType](returned) {
		types, dicts, returned = append(types, llvm.Ptr), append(dicts, nil), llvm.Void
	} else if len(results) == 1 {
		attrs = append(attrs, ir.Named(ir.ResultAttrsAttr, original.Attr(ir.ResultAttrsAttr)))
	}
	for i, input := range inputs {
		dicts = append(dicts, original.DictAt(ir.ArgAttrsAttr, i))
		if ir.IsMemRef(input) {
			types = append(types, llvm.Ptr)
		} else {
			types = append(types, params[i][0])
		}
	}
	l.SetAfter(original)
	function := l.Create(llvm.Func, ir.Spec{Attrs: append(attrs,
		ir.Named(ir.VisibilityAttr, original.Attr(ir.VisibilityAttr)),
		ir.Named(ir.SymbolNameAttr, ir.Str(wrapperPrefix+original.SymbolName())),
		ir.Named(ir.FunctionTypeAttr, ir.TypeOf(ir.Must(llvm.Function(returned, types, false)))),
		ir.Named(ir.ArgAttrsAttr, ir.DictList(dicts)))})
	return cWrapper{function, inputs, params}
}

// connect makes a wrapper call its function, or if that is a declaration the other way round.
func (l *lowering) connect(lowered *ir.Op, w cWrapper) {
	if lowered.Body() != nil {
		l.callFromC(l.addBody(w.function), w.inputs, calleeOf(lowered))
		return
	}
	lowered.SetAttr("linkage", llvm.Linkage.Attr(llvm.Private))
	l.callIntoC(l.addBody(lowered), w, llvm.TypeOfFunc(lowered).Result)
}

// addBody gives a function an entry block, goes there, and returns its arguments.
func (l *lowering) addBody(function *ir.Op) []*ir.Value {
	body := function.Region(0).AddBlock()
	for _, t := range llvm.TypeOfFunc(function).Params.All() {
		body.AddArg(t, l.Loc)
	}
	l.SetEnd(body)
	return body.Args()
}

func (l *lowering) callFromC(given []*ir.Value, inputs []ir.Type, f callee) {
	byPointer := len(given) - len(inputs)
	var args []*ir.Value
	for i, t := range inputs {
		v := given[byPointer+i]
		if ir.IsMemRef(t) {
			args = append(args, l.unpack(l.load(l.convert(t), v), t)...)
		} else {
			args = append(args, v)
		}
	}
	result := l.call(f, args...)
	if byPointer > 0 {
		l.store(result[0], given[0])
		result = nil
	}
	l.Do(llvm.Return, result...)
}

func (l *lowering) callIntoC(given []*ir.Value, w cWrapper, result ir.Type) {
	var args []*ir.Value
	byPointer := ir.Is[*llvm.StructType](result)
	if byPointer {
		args = append(args, l.alloca(result, l.index(1)))
	}
	for i, t := range w.inputs {
		v := given[0]
		if ir.IsMemRef(t) {
			v = l.spill(l.pack(t, given[:len(w.params[i])]), l.indexType)
		}
		args, given = append(args, v), given[len(w.params[i]):]
	}
	returned := l.call(calleeOf(w.function), args...)
	if byPointer {
		returned = []*ir.Value{l.load(result, args[0])}
	}
	l.Do(llvm.Return, returned...)
}
