package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

func hasMemRef(op *ir.Op) bool {
	return slices.ContainsFunc(op.OperandTypes(), ir.IsMemRef) || slices.ContainsFunc(op.ResultTypes(), ir.IsMemRef)
}

func lowerReturn(l *lowering, op *ir.Op) error {
	function := op.Parent()
	if !function.Is(llvm.Func) {
		function = nil
	}
	bare, values := l.usesBarePointers(function), l.r.In
	if !hasMemRef(op) && len(values) < 2 {
		return l.r.Rename(op, llvm.Return, ir.NamedAttr{})
	}
	for i, v := range values {
		var err error
		switch t := op.Operand(i).Type(); {
		case l.cStyle || !ir.IsMemRef(t):
		case bare && !ir.Is[*ir.MemRefType](t):
			err = noForm(t)
		case bare && isStatic(t):
			var field int64
			field, err = l.bareField(op, op.Operand(i))
			values[i] = l.extract(v, field)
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

// unusualCallee returns a call's function if that is variadic or asks for bare pointers. Few are, so
// it spares the rest a look-up among all the symbols.
func (l *lowering) unusualCallee(call *ir.Op) *ir.Op {
	table := call.NearestSymbolTable()
	if table == nil || !call.Is(fn.Call) {
		return nil
	}
	unusual, ok := l.unusual[table]
	if !ok {
		unusual = map[string]*ir.Op{}
		for op := range table.Body().Ops() {
			if op.IsFunction() && (isVariadic(op) || op.Discardable().Get(bareAttr) != nil) {
				unusual[op.SymbolName()] = op
			}
		}
		l.unusual[table] = unusual
	}
	return unusual[ir.FindAttrAs[*ir.SymbolRefAttr](call, "callee").Root]
}

func lowerCall(l *lowering, op *ir.Op) error {
	callee := l.unusualCallee(op)
	bare := l.usesBarePointers(callee)
	result, err := l.packedResults(op.ResultTypes(), bare)
	if err != nil {
		return err
	}
	variadic := callee != nil && isVariadic(callee)
	if !variadic && op.NumResults() < 2 && !hasMemRef(op) {
		return l.r.Rename(op, llvm.Call, ir.Named(ir.OperandSizesAttr, ir.I32Array([]int64{int64(len(l.r.In)), 0})))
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
	if variadic {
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
		to = l.descriptorRoom(op, size)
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
