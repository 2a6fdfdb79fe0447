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
	return l.barePointers || l.cStyle || function != nil && function.Discardable().Get(bareAttr) != nil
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
	for block := range op.Region(0).Blocks() {
		if last := block.Last(); last.Is(llvm.Return) && !slices.Equal(last.OperandTypes(), t.Results()) {
			return last.Errorf("does not return the types that its function is lowered to")
		}
	}
	wrapped := !l.usesBarePointers(op) && (l.wrapAll || op.Attr(wrapperAttr) != nil)
	if fault := l.faultOf(op, wrapped); fault != "" {
		l.run.Emit(op.PlainErrorf("%s", fault))
		return errors.New(fault)
	}
	var loaded []int // the inputs that have become pointers to what they were
	inputs, _ := op.Signature()
	for i, input := range inputs {
		if isPointedTo(op, i) && !ir.IsMemRef(input) && l.convert(input) != params[i][0] {
			loaded = append(loaded, i)
		}
	}
	var wrapper cWrapper
	if wrapped {
		wrapper = l.newWrapper(op, t, params)
	}
	// It changes in place, which is much cheaper. Nothing folds by looking at a function.
	var buffer [8]ir.NamedAttr
	attrs := l.appendFunctionAttrs(buffer[:0], op, t, params)
	op.SetDiscardable(nil)
	op.SetAttr("no_inline", nil) // as in MLIR
	op.Morph(llvm.Func)
	for _, a := range attrs {
		op.SetAttr(a.Name, a.Value)
	}
	if body := op.Body(); body != nil {
		args := l.r.SetSignature(body, params)
		l.SetStart(body)
		for _, i := range loaded {
			l.r.ReplaceValue(args[i], l.load(l.convert(args[i].Type()), l.r.Current(args[i])[0]))
		}
	}
	if wrapped {
		l.connect(op, wrapper)
	}
	if op.Attr(ir.ArgAttrsAttr) != nil || op.Attr(ir.ResultAttrsAttr) != nil {
		return ir.As[*ir.Function](op).Check(op) // an attribute may not suit its value's new type
	}
	return nil
}

// faultOf says what is wrong with the attributes that direct a function's lowering, or returns "".
func (l *lowering) faultOf(op *ir.Op, wrapped bool) string {
	given, readNone := op.FindAttr(linkageAttr), op.FindAttr(readNoneAttr)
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
	if function.Is(llvm.Func) {
		return llvm.TypeOfFunc(function).Variadic
	}
	flag, ok := function.Discardable().Get(varargsAttr).(*ir.IntAttr)
	return ok && flag.Bool()
}

// appendShared appends the attributes that a lowered function and its wrapper both keep.
func appendShared(attrs []ir.NamedAttr, op *ir.Op) []ir.NamedAttr {
	for _, a := range op.Discardable().All() {
		if a.Name != linkageAttr && a.Name != readNoneAttr && a.Name != varargsAttr {
			attrs = append(attrs, a)
		}
	}
	return attrs
}

// appendFunctionAttrs appends the attributes that a function gains or changes. A nil value removes one.
func (l *lowering) appendFunctionAttrs(attrs []ir.NamedAttr, op *ir.Op, t *llvm.FunctionType, params [][]ir.Type) []ir.NamedAttr {
	attrs = append(appendShared(attrs, op),
		ir.Named(ir.FunctionTypeAttr, ir.TypeOf(t)), ir.Named(ir.ArgAttrsAttr, l.parameterAttrs(op, params)))
	if _, results := op.Signature(); len(results) > 1 {
		attrs = append(attrs, ir.Named(ir.ResultAttrsAttr, nil))
	}
	if linkage := op.FindAttr(linkageAttr); linkage != nil {
		attrs = append(attrs, ir.Named("linkage", linkage))
	}
	if op.FindAttr(readNoneAttr) != nil {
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
