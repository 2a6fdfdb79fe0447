package execute

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// signature is the type that a function had at first.
type signature struct{ inputs, results []ir.Type }

// invoke calls a function through its original signature, which a lowering may have changed.
func (s signature) invoke(m *interp.Machine, function *ir.Op, args []interp.Value) []interp.Value {
	inputs, results := function.Signature()
	given := args
	var lowered []interp.Value
	if globals := boundGlobals(function, len(args)); globals != nil {
		args = s.bind(m, globals, args)
	} else {
		lowered = s.lowerArgs(m, args, inputs)
	}
	values, err := m.Call(function, lowered...)
	if err != nil {
		panic(err) // to the caller's Protect
	}
	for i, arg := range args {
		if copied, ok := arg.Ref.(*interp.MemRef); ok && arg.Ref != given[i].Ref {
			m.WriteAll(given[i].Ref.(*interp.MemRef), m.ReadAll(copied))
		}
	}
	// A circuit ends with its done token, and LLVM packs several results into one.
	for len(results) > len(s.results) && results[len(results)-1] == ir.Type(ir.None) {
		results = results[:len(results)-1]
	}
	if len(results) == 1 && len(s.results) > 1 {
		if packed, ok := results[0].(layout.Aggregate); ok {
			whole := values[0]
			results, values = make([]ir.Type, packed.NumFields()), make([]interp.Value, packed.NumFields())
			for i := range results {
				results[i] = packed.Field(i)
				values[i] = whole.Elem(i)
			}
		}
	}
	if len(results) != len(s.results) {
		m.Unsupported("its results have changed in number")
	}
	for i, t := range s.results {
		if ir.IsMemRef(t) && !ir.HasStaticShape(t) && !ir.IsMemRef(results[i]) && !ir.Is[layout.Aggregate](results[i]) {
			m.Unsupported("it returns a '%v' without its sizes", t)
		}
		if isBufferized(t, results[i]) && !values[i].Poison {
			buffer := m.Convert(values[i], results[i], bufferOf(t))
			values[i] = m.ReadAll(buffer.Ref.(*interp.MemRef)).Value()
			continue
		}
		values[i] = m.Convert(values[i], results[i], t)
	}
	return values[:len(s.results)]
}

// isBufferized reports whether a ranked tensor has become a memref, or the descriptor of one.
func isBufferized(was, now ir.Type) bool {
	if !ir.Is[*ir.TensorType](was) || !ir.IsMemRefElement(ir.StorageOf(ir.ElemOrSelf(was))) {
		return false
	}
	return ir.IsMemRef(now) || strings.HasPrefix(now.String(), "!llvm.")
}

// bufferOf returns the type that every buffer of a tensor has.
func bufferOf(tensor ir.Type) ir.Type {
	layout := ir.Strided(slices.Repeat([]int64{ir.Dynamic}, ir.Rank(tensor)), ir.Dynamic)
	return ir.Must(ir.MemRef(ir.ShapeOf(tensor), ir.StorageOf(ir.ElemOrSelf(tensor)), layout, nil))
}

// boundGlobals returns the variables that stand for the n arguments of a shader's entry point, or nil.
func boundGlobals(function *ir.Op, n int) (globals []*ir.Op) {
	if inputs, _ := function.Signature(); len(inputs) > 0 {
		return nil
	}
	var symbols ir.Symbols
	for i := range n {
		global := symbols.In(function.Parent(), fmt.Sprintf("%s_arg_%d", function.SymbolName(), i))
		if global == nil || global.FindAttr("binding") == nil || global.TypeAttr("type") == nil {
			return nil
		}
		globals = append(globals, global)
	}
	return globals
}

// bind fills each global with a memref argument's bytes, and returns memrefs that view them there.
func (s signature) bind(m *interp.Machine, globals []*ir.Op, args []interp.Value) []interp.Value {
	args = slices.Clone(args)
	for i, global := range globals {
		r, ok := args[i].Ref.(*interp.MemRef)
		if !ok {
			m.Unsupported("its arguments have changed in number")
		}
		from := m.Convert(args[i], s.inputs[i], global.TypeAttr("type")).Bits
		bound, size := *r, m.Remaining(from)
		bound.Data = m.Global(global, size, interp.Static, func(to interp.Address) { m.Copy(to, from, size) })
		bound.Base, args[i] = bound.Data, interp.Value{Ref: &bound}
	}
	return args
}

func (s signature) lowerArgs(m *interp.Machine, args []interp.Value, to []ir.Type) (lowered []interp.Value) {
	lowered = make([]interp.Value, 0, len(to))
	tokens := 0
	for len(to) > len(args) && to[len(to)-1] == ir.Type(ir.None) {
		to, tokens = to[:len(to)-1], tokens+1
	}
	for i, arg := range args {
		if elements, ok := arg.Ref.(*interp.Array); ok && len(lowered) < len(to) && isBufferized(s.inputs[i], to[len(lowered)]) {
			buffer := m.NewMemRef(elements.ElemType(), elements.Shape, interp.Static)
			m.WriteAll(buffer, elements)
			arg = interp.Value{Ref: buffer}
		}
		r, isMemRef := arg.Ref.(*interp.MemRef)
		switch next := len(lowered); {
		case next >= len(to):
			m.Unsupported("its arguments have changed in number")
		case isMemRef && ir.IsMemRef(to[next]):
			lowered = append(lowered, reshaped(r, to[next]))
		case isMemRef && len(to) > len(args): // the fields of its descriptor
			lowered = append(lowered, interp.Value{Bits: r.Base}, interp.Value{Bits: r.Data})
			for _, n := range slices.Concat([]int64{r.Offset}, r.Sizes, r.Strides) {
				lowered = append(lowered, m.FromInt(to[min(next+2, len(to)-1)], n))
			}
		default:
			lowered = append(lowered, m.Convert(arg, s.inputs[i], to[next]))
		}
	}
	if len(lowered) != len(to) {
		m.Unsupported("its arguments have changed in number")
	}
	return append(lowered, make([]interp.Value, tokens)...)
}

// reshaped views a memref with the rank that a pass has flattened it to.
func reshaped(r *interp.MemRef, t ir.Type) interp.Value {
	if ir.Rank(t) != len(r.Sizes) && ir.HasStaticShape(t) {
		flat := *r
		flat.Sizes, flat.Strides = ir.ShapeOf(t), ir.RowMajorStrides(ir.ShapeOf(t))
		r = &flat
	}
	return interp.Value{Ref: r}
}
