package execute

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// cInterface starts the name of a function that takes each memref as a pointer to its descriptor.
const cInterface = "_mlir_ciface_"

// memRefFunction returns the memref functions of MLIR's runner libraries.
func memRefFunction(name string) builtin {
	if name == "memrefCopy" {
		return copyMemRef
	}
	name = strings.TrimPrefix(name, cInterface)
	if suffix, ok := strings.CutPrefix(name, "verifyMemRef"); ok && elemNamed(suffix) != nil {
		return withOwnStack(func(c *call) interp.Value { return c.verifyMemRef(elemNamed(suffix)) })
	}
	suffix, ok := strings.CutPrefix(name, "printMemref")
	if !ok {
		return nil
	}
	suffix, shapeOnly := strings.CutPrefix(suffix, "Shape")
	rank := unranked
	if digits, rest, ok := strings.Cut(suffix, "d"); ok && rest != "" {
		rank, _ = strconv.Atoi(digits)
		suffix = rest
	} else if suffix == "Vector4x4xf32" {
		rank = 2
	}
	elem := elemNamed(suffix)
	if elem == nil {
		return nil
	}
	return withOwnStack(func(c *call) interp.Value {
		r, _ := c.memRef(0, rank, elem)
		return c.print(c.memRefText(r, rank == unranked, shapeOnly))
	})
}

// withOwnStack frees the stack memory that a function allocates when it returns.
func withOwnStack(function builtin) builtin {
	return func(c *call) (result interp.Value) {
		c.Scoped(func() { result = function(c) })
		return result
	}
}

const unranked = -1

func elemNamed(suffix string) ir.Type {
	switch suffix {
	case "C32":
		return ir.Must(ir.Complex(ir.F32))
	case "C64":
		return ir.Must(ir.Complex(ir.F64))
	case "Vector4x4xf32":
		return ir.Must(ir.Vector([]int64{4, 4}, ir.F32))
	}
	return map[string]ir.Type{
		"I8": ir.I8, "I16": ir.I16, "I32": ir.I32, "I64": ir.I64, "Ind": ir.Index,
		"F16": ir.F16, "BF16": ir.BF16, "F32": ir.F32, "F64": ir.F64,
	}[suffix]
}

// memRef reads the memref that starts at argument i, lowered or not, and returns the next position.
// For a tensor it gives the buffer that bufferization would pass.
func (c *call) memRef(i, rank int, elem ir.Type) (*interp.MemRef, int) {
	if tensor, ok := c.arg(i).Ref.(*interp.Array); ok { // the program is to be bufferized, callee and all
		buffer := c.NewMemRef(tensor.ElemType(), tensor.Shape, interp.Stack)
		c.WriteAll(buffer, tensor)
		buffer.Elem = elem
		return buffer, i + 1
	}
	r, ok := c.arg(i).Ref.(*interp.MemRef)
	if ir.IsTensor(c.types[i]) {
		tensor := c.arg(i).Ref.(*interp.Array)
		r, ok = c.NewMemRef(tensor.ElemType(), tensor.Shape, interp.Stack), true
		c.WriteAll(r, tensor)
	}
	switch {
	case ok:
		view := *r
		view.Elem = elem
		return &view, i + 1
	case rank != unranked:
		return c.descriptor(c.address(i), int64(rank), elem), i + 1
	case strings.HasPrefix(c.name, cInterface):
		return c.unrankedAt(c.address(i), elem), i + 1
	}
	return c.descriptor(c.address(i+1), c.int(i), elem), i + 2
}

func (c *call) unrankedAt(at interp.Address, elem ir.Type) *interp.MemRef {
	return c.descriptor(c.defined(at+8, ir.I64).Bits, int64(c.defined(at, ir.I64).Bits), elem)
}

func (c *call) descriptor(at interp.Address, rank int64, elem ir.Type) *interp.MemRef {
	field := func(i int64) uint64 { return c.defined(at+interp.Address(8*i), ir.I64).Bits }
	r := &interp.MemRef{Data: field(1), Offset: int64(field(2)), Elem: elem}
	for i := range rank {
		r.Sizes, r.Strides = append(r.Sizes, int64(field(3+i))), append(r.Strides, int64(field(3+rank+i)))
	}
	return r
}

func copyMemRef(c *call) interp.Value {
	size := c.int(0)
	from, to := c.unrankedAt(c.address(1), ir.I8), c.unrankedAt(c.address(2), ir.I8)
	if !slices.Equal(from.Sizes, to.Sizes) {
		c.Undefined("a copy between memrefs of the shapes %v and %v", from.Sizes, to.Sizes)
	}
	at := func(r *interp.MemRef, indices []int64) interp.Address {
		return r.Data + (c.AddressOf(r, indices)-r.Data)*interp.Address(size)
	}
	interp.EachIndex(from.Sizes, func(indices []int64) {
		c.Charge(1)
		c.Copy(at(to, indices), at(from, indices), size)
	})
	return interp.Value{}
}

func (c *call) memRefText(r *interp.MemRef, isUnranked, shapeOnly bool) string {
	var text strings.Builder
	if isUnranked {
		text.WriteString("Unranked ")
	}
	var w ir.Writer
	w.Str("sizes = [").Ints(r.Sizes).Str("] strides = [").Ints(r.Strides).Byte(']')
	fmt.Fprintf(&text, "Memref base@ = %#x rank = %d offset = %d %s", r.Data, len(r.Sizes), r.Offset, w.Buf)
	if shapeOnly {
		return text.String() + "\n"
	}
	if tooManyEmptyRows(r.Sizes) {
		c.Stop(interp.OverLimit, "the memref to print has more than the limit of %d empty rows", maxEmptyRows)
	}
	text.WriteString(" data = \n")
	elems, rank := c.ReadAll(r), len(r.Sizes)
	sizes := r.Sizes
	if rank == 0 {
		sizes = []int64{1}
	}
	nested(&text, sizes, "[", "]", func(depth int) string {
		if depth < rank-1 {
			return ", \n" + strings.Repeat(" ", depth+1)
		}
		return ", " + strings.Repeat(" ", rank)
	}, func(i int) string { return c.streamed(elems.At(i), r.Elem) })
	return text.String() + "\n"
}

// streamed is an element as C++ writes it to a stream.
func (c *call) streamed(v interp.Value, t ir.Type) string {
	if v.Poison {
		return "poison"
	}
	switch t := t.(type) {
	case *ir.ComplexType:
		return "(" + c.streamed(v.Elem(0), t.Elem) + "," + c.streamed(v.Elem(1), t.Elem) + ")"
	case *ir.VectorType:
		var text strings.Builder
		nested(&text, t.Shape(), "(", ")", commas, func(i int) string { return c.streamed(v.Elem(i), t.Elem()) })
		return text.String()
	}
	if t == ir.Type(ir.I8) {
		return string([]byte{byte(v.Bits)})
	}
	return Printed(c.Machine, v, t)
}

func (c *call) verifyMemRef(elem ir.Type) interp.Value {
	got, next := c.memRef(0, unranked, elem)
	want, _ := c.memRef(next, unranked, elem)
	if !slices.Equal(got.Sizes, want.Sizes) || !slices.Equal(got.Strides, want.Strides) || got.Offset != want.Offset {
		c.complain("%s%s", c.memRefText(got, false, true), c.memRefText(want, false, true))
		return interp.Value{Bits: math.MaxUint64}
	}
	const shown = 10
	var wrong uint64
	interp.EachIndex(got.Sizes, func(indices []int64) {
		c.Charge(1)
		a, b := c.Load(c.AddressOf(got, indices), elem), c.Load(c.AddressOf(want, indices), elem)
		if withinThousandth(a, b, elem) {
			return
		}
		wrong++
		if wrong <= shown {
			offset := int64(c.AddressOf(got, indices)-got.Data) / c.SizeOf(elem)
			c.complain("%s != %s offset = %d\n", c.streamed(a, elem), c.streamed(b, elem), offset)
		}
	})
	return interp.Value{Bits: wrong}
}

func withinThousandth(a, b interp.Value, t ir.Type) bool {
	switch t := t.(type) {
	case *ir.ComplexType:
		return withinThousandth(a.Elem(0), b.Elem(0), t.Elem) && withinThousandth(a.Elem(1), b.Elem(1), t.Elem)
	case *ir.FloatType:
		return !a.Poison && !b.Poison && near(a.Float(t.Format).Float64(), b.Float(t.Format).Float64(), 1e-3)
	}
	return !a.Poison && a == b
}

// near reports whether two finite numbers agree to a relative tolerance.
func near(a, b, tolerance float64) bool {
	return !math.IsInf(a, 0) && !math.IsInf(b, 0) && math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b))
}
