package tollvm

import (
	"errors"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The attributes of a func.func that direct its lowering.
const (
	wrapperAttr  = "llvm.emit_c_interface"
	bareAttr     = "llvm.bareptr"
	linkageAttr  = "llvm.linkage"
	readNoneAttr = "llvm.readnone"
	varargsAttr  = "func.varargs"
)

var funcPatterns = sync.OnceValue(func() patterns {
	return patterns{
		fn.Func:         lowerFunc,
		fn.Return:       lowerReturn,
		fn.Call:         lowerCall,
		fn.CallIndirect: lowerCall,
		fn.Constant: typed(func(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
			return l.with(llvm.AddressOf, t, append(slices.Clone(op.Discardable().All()), ir.Named("global_name", op.Attr("value"))))
		}),
	}
})

// usesBarePointers reports whether a function, which may be nil, takes each memref as one pointer.
func (l *lowering) usesBarePointers(function *ir.Op) bool {
	return l.barePointers || l.cStyle || function != nil && function.Attr(bareAttr) != nil
}

// signature returns the type that a func.func gets, and the parameters for each of its inputs.
func (l *lowering) signature(op *ir.Op) (t *llvm.FunctionType, params [][]ir.Type, err error) {
	inputs, results := op.Signature()
	bare := l.usesBarePointers(op)
	if params, err = l.parameters(inputs, bare); err != nil {
		return nil, nil, err
	}
	result, err := l.packedResults(results, bare)
	if err != nil {
		return nil, nil, err
	}
	for i, list := range params {
		if isPointedTo(op, i) && len(list) == 1 && !llvm.IsPointer(list[0]) {
			list[0] = llvm.Ptr
		}
	}
	t, err = llvm.Function(result, slices.Concat(params...), isVariadic(op))
	return t, params, err
}

// isPointedTo reports whether a function's input is marked to be passed by pointer.
func isPointedTo(op *ir.Op, input int) bool {
	dict := op.DictAt(ir.ArgAttrsAttr, input)
	return dict.Get("llvm.byval") != nil || dict.Get("llvm.byref") != nil
}

func lowerFunc(l *lowering, op *ir.Op) error {
	t, params, err := l.signature(op)
	if err != nil {
		return err
	}
	wrapped := !l.usesBarePointers(op) && (l.wrapAll || op.Attr(wrapperAttr) != nil)
	if fault := l.faultOf(op, wrapped); fault != "" {
		l.run.Emit(op.PlainErrorf("%s", fault))
		return errors.New(fault)
	}
	lowered := l.Create(llvm.Func, ir.Spec{Regions: op.Regions(), Attrs: l.functionAttrs(op, t, params)})
	l.r.Erase(op)
	if body := lowered.Body(); body != nil {
		args := l.r.SetSignature(body, params)
		l.SetStart(body)
		for i, arg := range args {
			if held := l.convert(arg.Type()); isPointedTo(op, i) && !ir.IsMemRef(arg.Type()) && held != params[i][0] {
				l.r.ReplaceValue(arg, l.load(held, l.r.Current(arg)[0]))
			}
		}
	}
	if wrapped {
		l.SetAfter(lowered)
		l.wrapForC(op, lowered, params)
	}
	return nil
}

// faultOf says what is wrong with the attributes that direct a function's lowering, or returns "".
func (l *lowering) faultOf(op *ir.Op, wrapped bool) string {
	given, readNone := op.Attr(linkageAttr), op.Attr(readNoneAttr)
	switch {
	case given != nil && !llvm.Linkage.Kind().Accepts(given):
		return "Contains llvm.linkage attribute not of type LLVM::LinkageAttr"
	case readNone != nil && !ir.Is[*ir.UnitAttr](readNone):
		return "Contains llvm.readnone attribute not of type UnitAttr"
	case wrapped && isVariadic(op):
		return "C interface for variadic functions is not supported yet."
	case wrapped && l.r.Symbols.Lookup(op, ir.SymbolRef(wrapperPrefix+op.SymbolName())) != nil:
		return "redefinition of symbol named '" + wrapperPrefix + op.SymbolName() + "'"
	}
	return ""
}

func isVariadic(function *ir.Op) bool {
	flag, ok := function.Attr(varargsAttr).(*ir.IntAttr)
	return ok && flag.Bool()
}

// sharedAttrs returns the attributes that a lowered function and its wrapper both keep.
func sharedAttrs(op *ir.Op) []ir.NamedAttr {
	attrs := slices.DeleteFunc(slices.Clone(op.Discardable().All()), func(a ir.NamedAttr) bool {
		return a.Name == linkageAttr || a.Name == readNoneAttr || a.Name == varargsAttr
	})
	return append(attrs, ir.Named(ir.VisibilityAttr, op.Attr(ir.VisibilityAttr)))
}

func (l *lowering) functionAttrs(op *ir.Op, t *llvm.FunctionType, params [][]ir.Type) []ir.NamedAttr {
	attrs := append(sharedAttrs(op),
		ir.Named(ir.SymbolNameAttr, op.Attr(ir.SymbolNameAttr)),
		ir.Named(ir.FunctionTypeAttr, ir.TypeOf(t)),
		ir.Named("linkage", op.Attr(linkageAttr)),
		ir.Named(ir.ArgAttrsAttr, l.parameterAttrs(op, params)))
	if _, results := op.Signature(); len(results) == 1 {
		attrs = append(attrs, ir.Named(ir.ResultAttrsAttr, op.Attr(ir.ResultAttrsAttr)))
	}
	if op.Attr(readNoneAttr) != nil {
		attrs = append(attrs, ir.Named("memory_effects", llvm.NoMemoryEffects()))
	}
	return attrs
}

// parameterAttrs returns the attributes of the lowered parameters. The fields of a descriptor get none.
func (l *lowering) parameterAttrs(op *ir.Op, params [][]ir.Type) ir.Attr {
	if op.Attr(ir.ArgAttrsAttr) == nil {
		return nil
	}
	var dicts []*ir.DictAttr
	for i, list := range params {
		dict := op.DictAt(ir.ArgAttrsAttr, i)
		if len(list) != 1 {
			dicts = append(dicts, make([]*ir.DictAttr, len(list))...)
			continue
		}
		for _, name := range [...]string{"llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.sret"} {
			if t, ok := dict.Get(name).(*ir.TypeAttr); ok && l.convert(t.Value) != nil {
				dict = dict.With(name, ir.TypeOf(l.convert(t.Value)))
			}
		}
		dicts = append(dicts, dict)
	}
	return ir.DictList(dicts)
}

func lowerReturn(l *lowering, op *ir.Op) error {
	function := op.Parent()
	if !function.Is(llvm.Func) {
		function = nil
	}
	bare, values := l.usesBarePointers(function), l.r.In
	if !slices.ContainsFunc(op.OperandTypes(), ir.IsMemRef) && len(values) < 2 {
		return l.r.Rename(op, llvm.Return, ir.NamedAttr{})
	}
	for i, v := range values {
		var err error
		switch t := op.Operand(i).Type(); {
		case l.cStyle || !ir.IsMemRef(t):
		case bare && !ir.Is[*ir.MemRefType](t):
			err = noForm(t)
		case bare && isStatic(t):
			values[i] = l.extract(v, allocatedField)
		case ir.Is[*ir.UnrankedMemRefType](t):
			values[i], err = l.moveUnranked(op, v, t, true)
		}
		if err != nil {
			return err
		}
	}
	if len(values) > 1 {
		t, err := l.packedResults(op.OperandTypes(), bare)
		if err != nil {
			return err
		}
		blank := llvm.Poison
		if l.cStyle {
			blank = llvm.Undef // as in Polygeist
		}
		all := l.NewAs(blank, t)
		for i, v := range values {
			all = l.insert(all, v, int64(i))
		}
		values = []*ir.Value{all}
	}
	l.Create(llvm.Return, ir.Spec{Operands: values, Attrs: op.Attrs()})
	return l.replace(op)
}

func lowerCall(l *lowering, op *ir.Op) error {
	var callee *ir.Op
	if op.Is(fn.Call) {
		callee = l.r.Symbols.Lookup(op, ir.AttrAs[*ir.SymbolRefAttr](op, "callee"))
	}
	bare := l.usesBarePointers(callee)
	result, err := l.packedResults(op.ResultTypes(), bare)
	if err != nil {
		return err
	}
	args, attrs := make([]*ir.Value, 0, len(l.r.In)), op.Attrs()
	for i, v := range l.r.In {
		switch t := op.Operand(i).Type(); {
		case l.cStyle || !ir.IsMemRef(t):
			args = append(args, v)
		case !bare:
			args = append(args, l.unpack(v, t)...)
		case isStatic(t):
			args = append(args, l.extract(v, alignedField))
		default:
			return noForm(t)
		}
	}
	attrs = slices.DeleteFunc(attrs, func(a ir.NamedAttr) bool {
		return a.Name == ir.ArgAttrsAttr && len(args) != len(l.r.In) || a.Name == ir.ResultAttrsAttr && op.NumResults() != 1
	})
	t, err := llvm.Function(result, ir.TypesOf(args), true)
	if err != nil {
		return err
	}
	if callee != nil && (isVariadic(callee) || callee.Is(llvm.Func) && llvm.TypeOfFunc(callee).Variadic) {
		attrs = append(attrs, ir.Named("var_callee_type", ir.TypeOf(t)))
	}
	call := l.Create(llvm.Call, ir.Spec{Groups: [][]*ir.Value{args, nil}, Types: t.Results(), Attrs: attrs, Exact: true})
	values := call.Results()
	if op.NumResults() > 1 {
		values = make([]*ir.Value, op.NumResults())
		for i := range values {
			values[i] = l.extract(call.Result(0), int64(i))
		}
	}
	for i, v := range values {
		switch t := op.Result(i).Type(); {
		case l.cStyle || !ir.IsMemRef(t):
		case bare:
			values[i] = l.describeStatic(t.(*ir.MemRefType), v, v)
		case ir.Is[*ir.UnrankedMemRefType](t):
			if values[i], err = l.moveUnranked(op, v, t, false); err != nil {
				return err
			}
		}
	}
	return l.replace(op, values...)
}

// moveUnranked copies what an unranked descriptor points to, so that it outlives a return: the
// callee moves it to the heap, and the caller to its own stack.
func (l *lowering) moveUnranked(op *ir.Op, v *ir.Value, t ir.Type, toHeap bool) (to *ir.Value, err error) {
	size := l.rankedSize(v, l.space(t))
	if !toHeap {
		to = l.alloca(ir.I8, size)
	} else if to, err = l.callRuntime(op, "malloc", llvm.Ptr, size); err != nil {
		return nil, err
	}
	from := l.extract(v, rankedField)
	l.memcpy(to, from, size)
	if !toHeap {
		if _, err := l.callRuntime(op, "free", llvm.Void, from); err != nil {
			return nil, err
		}
	}
	moved := l.poison(v.Type())
	return l.insert(l.insert(moved, l.extract(v, rankField), rankField), to, rankedField), nil
}
