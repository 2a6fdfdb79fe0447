package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

const wrapperPrefix = "_mlir_ciface_"

// wrapForC adds the function that C sees, which takes descriptors and a structured result by
// pointer. A definition is called by it, and a declaration gets a body that calls it.
func (l *lowering) wrapForC(original, lowered *ir.Op, params [][]ir.Type) {
	inputs, results := original.Signature()
	result := llvm.TypeOfFunc(lowered).Result
	var types []ir.Type
	var dicts []*ir.DictAttr
	attrs, returned := sharedAttrs(original), result
	if ir.Is[*llvm.StructType](result) {
		types, dicts, returned = append(types, llvm.Ptr), append(dicts, nil), llvm.Void
	} else if len(results) == 1 {
		attrs = append(attrs, ir.Named(ir.ResultAttrsAttr, original.Attr(ir.ResultAttrsAttr)))
	}
	for i, t := range inputs {
		if dicts = append(dicts, original.DictAt(ir.ArgAttrsAttr, i)); ir.IsMemRef(t) {
			types = append(types, llvm.Ptr)
		} else {
			types = append(types, params[i][0])
		}
	}
	wrapper := l.Create(llvm.Func, ir.Spec{Attrs: append(attrs,
		ir.Named(ir.SymbolNameAttr, ir.Str(wrapperPrefix+original.SymbolName())),
		ir.Named(ir.FunctionTypeAttr, ir.TypeOf(ir.Must(llvm.Function(returned, types, false)))),
		ir.Named(ir.ArgAttrsAttr, ir.DictList(dicts)))})
	if lowered.Body() != nil {
		l.callFromC(l.addBody(wrapper, types), inputs, calleeOf(lowered))
		return
	}
	lowered.SetAttr("linkage", llvm.Linkage.Attr(llvm.Private))
	l.callIntoC(l.addBody(lowered, slices.Concat(params...)), inputs, params, result, calleeOf(wrapper))
}

// addBody gives a function an entry block, goes there, and returns its arguments.
func (l *lowering) addBody(function *ir.Op, params []ir.Type) []*ir.Value {
	body := function.Region(0).AddBlock()
	for _, t := range params {
		body.AddArg(t, l.Loc)
	}
	l.SetEnd(body)
	return body.Args()
}

func (l *lowering) callFromC(given []*ir.Value, inputs []ir.Type, f callee) {
	byPointer := len(given) - len(inputs)
	var args []*ir.Value
	for i, t := range inputs {
		if v := given[byPointer+i]; ir.IsMemRef(t) {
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

func (l *lowering) callIntoC(given []*ir.Value, inputs []ir.Type, params [][]ir.Type, result ir.Type, f callee) {
	var args []*ir.Value
	byPointer := ir.Is[*llvm.StructType](result)
	if byPointer {
		args = append(args, l.alloca(result, l.index(1)))
	}
	for i, t := range inputs {
		v := given[0]
		if ir.IsMemRef(t) {
			v = l.spill(l.pack(t, given[:len(params[i])]), l.indexType)
		}
		args, given = append(args, v), given[len(params[i]):]
	}
	returned := l.call(f, args...)
	if byPointer {
		returned = []*ir.Value{l.load(result, args[0])}
	}
	l.Do(llvm.Return, returned...)
}
