package expandvector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// transferOptions are those of ToSCF.
type transferOptions struct {
	unroll, tensors bool
	rank            int
}

// transfer is a transfer that is being split along its leading dimensions.
type transfer struct {
	vector.Transfer
	transferOptions
	b              *ir.Builder
	value, padding *ir.Value // a write has the first, and a read the second
}

func (o transferOptions) expand(op *ir.Op, r *rewrite.Rewriter) {
	t := transfer{Transfer: vector.TransferOf(op), transferOptions: o, b: r.Builder}
	if op.Parent().Is(vector.Mask) || ir.IsTensor(t.Base.Type()) && !o.tensors || !t.MovesElements() || t.leading() == 0 {
		return
	}
	if op.Is(vector.TransferRead) {
		t.padding = op.Get("padding")
	} else {
		t.value = op.Operand(0)
	}
	r.Replace(op, t.build()...)
}

// leading returns how many of the vector's dimensions become loops. If all do, the loops move scalars.
func (t *transfer) leading() int {
	rank, dims := t.Vector.Rank(), vector.DimsOf(t.Vector)
	if rank == 1 && len(t.Dims) == 1 {
		if t.rank == 0 || t.rank == 1 && !t.isAdjacent() {
			return 1
		}
		return 0
	}
	count := max(min(rank-max(t.rank, 1), len(t.Dims)), 0)
	if scalable := slices.IndexFunc(dims, func(d vector.Dim) bool { return d.Scalable }); scalable >= 0 {
		count = min(count, scalable)
	}
	return count
}

// isAdjacent reports whether the lanes of the last dimension are next to each other in the base.
func (t *transfer) isAdjacent() bool {
	last := len(t.Indices) - 1
	if last < 0 || t.Dims[len(t.Dims)-1] != last {
		return false
	}
	if base := memref.TypeOf(t.Base); base != nil {
		strides, _, ok := base.Strides()
		return ok && strides[last] == 1
	}
	return true
}

// build builds the transfer, with loops for any leading dimensions, and returns its results.
func (t *transfer) build() []*ir.Value {
	leading := t.leading()
	switch {
	case leading > 0:
		return t.split(leading)
	case t.value == nil:
		return []*ir.Value{t.NewRead(t.b, t.padding)}
	}
	return t.NewWrite(t.b, t.value)
}

func (t *transfer) split(leading int) []*ir.Value {
	b, dims := t.b, vector.DimsOf(t.Vector)[:leading]
	scalars := leading == t.Vector.Rank()
	sizes, unrolled := unrollable(dims)
	unrolled = unrolled && t.unroll && !scalars
	loop := func(inits []*ir.Value, body loopFunc) []*ir.Value {
		if unrolled {
			return unrollOver(sizes, inits, body)
		}
		return loopOver(b, dims, inits, body)
	}
	parts := t.partsOf(leading, !unrolled)
	if t.value != nil {
		value := partReader(b, t.value, leading, !unrolled)
		var tensors []*ir.Value
		if ir.IsTensor(t.Base.Type()) {
			tensors = append(tensors, t.Base)
		}
		return loop(tensors, func(position []ir.Mixed, tensors []*ir.Value) []*ir.Value {
			part, active := parts(position)
			if len(tensors) > 0 {
				part.Base = tensors[0]
			}
			return onlyIf(b, active, tensors, func() []*ir.Value { return part.write(value(position), scalars) })
		})
	}
	padded := b.NewAs(vector.Broadcast, t.Vector, t.padding)
	if unrolled || scalars {
		return loop([]*ir.Value{padded}, func(position []ir.Mixed, result []*ir.Value) []*ir.Value {
			part, active := parts(position)
			return onlyIf(b, active, result, func() []*ir.Value {
				return []*ir.Value{vector.NewInsert(b, part.read(scalars), result[0], position...)}
			})
		})
	}
	result := newBuffer(b, t.Vector, leading)
	memref.NewStore(b, padded, result.whole)
	loop(nil, func(position []ir.Mixed, _ []*ir.Value) []*ir.Value {
		part, active := parts(position)
		return onlyIf(b, active, nil, func() []*ir.Value {
			memref.NewStore(b, part.read(false), result.parts, arith.AsIndexes(b, position)...)
			return nil
		})
	})
	return []*ir.Value{memref.NewLoad(b, result.whole)}
}

// onlyIf builds code that runs if a condition holds or is nil, and otherwise gives the old values.
func onlyIf(b *ir.Builder, condition *ir.Value, old []*ir.Value, build func() []*ir.Value) []*ir.Value {
	if condition == nil {
		return build()
	}
	var otherwise func() []*ir.Value
	if len(old) > 0 {
		otherwise = func() []*ir.Value { return old }
	}
	return scf.NewIf(b, condition, ir.TypesOf(old), build, otherwise).Results()
}

// partsOf returns a function that builds, for a position in the leading dimensions, the transfer of
// the rest and the condition on which it runs, which may be nil.
func (t *transfer) partsOf(leading int, dynamic bool) func(position []ir.Mixed) (*transfer, *ir.Value) {
	b := t.b
	ends := make([]*ir.Value, leading)
	for i, dim := range t.Dims[:leading] {
		if t.MayOverrun(i) {
			ends[i] = arith.AsIndex(b, sizeOf(b, t.Base, dim))
		}
	}
	maskAt := t.maskParts(leading, dynamic)
	return func(position []ir.Mixed) (*transfer, *ir.Value) {
		part := *t
		part.Vector = vector.TypeOf(vector.DimsOf(t.Vector)[leading:], t.Vector.Elem())
		part.Indices, part.Dims, part.InBounds = slices.Clone(t.Indices), t.Dims[leading:], t.InBounds[leading:]
		var active *ir.Value
		part.Mask, active = maskAt(position)
		for i, dim := range t.Dims[:leading] {
			if dim == vector.Broadcasted {
				continue
			}
			part.Indices[dim] = rewrite.NewOrFold(b, arith.AddI, t.Indices[dim], arith.AsIndex(b, position[i]))
			if ends[i] == nil {
				continue
			}
			// The start is compared too, in case the sum has wrapped around.
			within := arith.NewCmpI(b, num.SLT, b.New(arith.MaxSI, part.Indices[dim], t.Indices[dim]), ends[i])
			if active != nil {
				within = b.New(arith.AndI, active, within)
			}
			active = within
		}
		return &part, active
	}
}

func sizeOf(b *ir.Builder, base *ir.Value, dim int) ir.Mixed {
	if ir.IsTensor(base.Type()) {
		return tensor.Sizes(b, base)[dim]
	}
	return memref.NewDim(b, base, dim)
}

// maskParts returns a function that builds what the mask says of a position in the leading dimensions:
// a mask for the rest if it has any of their dimensions, and otherwise a condition.
func (t *transfer) maskParts(leading int, dynamic bool) func(position []ir.Mixed) (mask, active *ir.Value) {
	if t.Mask == nil {
		return func([]ir.Mixed) (mask, active *ir.Value) { return nil, nil }
	}
	var outer, inner []int // the mask's dimensions among the vector's leading ones, and the others
	dims := t.MaskDims()
	for i, dim := range dims {
		if dim < leading {
			outer = append(outer, i)
		} else {
			inner = append(inner, i)
		}
	}
	at := func(position []ir.Mixed) []ir.Mixed { return vector.Select(position, vector.Select(dims, outer)) }
	whole := vector.NewTranspose(t.b, t.Mask, slices.Concat(outer, inner))
	if len(inner) > 0 {
		read := partReader(t.b, whole, len(outer), dynamic)
		return func(position []ir.Mixed) (mask, active *ir.Value) { return read(at(position)), nil }
	}
	read := partReader(t.b, whole, max(len(outer)-1, 0), dynamic)
	return func(position []ir.Mixed) (mask, active *ir.Value) {
		indices := at(position)
		if len(indices) == 0 {
			indices = append(indices, ir.KnownIndex(0))
		}
		last := len(indices) - 1
		return nil, vector.NewExtract(t.b, read(indices[:last]), indices[last])
	}
}

// read builds a part's vector, or its one scalar.
func (t *transfer) read(scalar bool) *ir.Value {
	switch {
	case !scalar:
		return t.build()[0]
	case ir.IsTensor(t.Base.Type()):
		return t.b.New(tensor.Extract, append([]*ir.Value{t.Base}, t.Indices...)...)
	}
	return memref.NewLoad(t.b, t.Base, t.Indices...)
}

// write writes a part's vector, or its one scalar, and returns the new tensor if there is one.
func (t *transfer) write(value *ir.Value, scalar bool) []*ir.Value {
	switch {
	case !scalar:
		t.value = value
		return t.build()
	case ir.IsTensor(t.Base.Type()):
		return []*ir.Value{t.b.New(tensor.Insert, append([]*ir.Value{value, t.Base}, t.Indices...)...)}
	}
	memref.NewStore(t.b, value, t.Base, t.Indices...)
	return nil
}
