package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var transferAttrs = []ir.AttrSlot{
	ir.Required("permutation_map", affinemap.MapAttrKind),
	ir.Required("in_bounds", ir.ArrayOfKind("1-bit boolean array attribute", ir.BoolKind)),
}

// TransferRead reads a box of a memref or a tensor as a vector. A lane that is masked off, or past
// the end of a dimension that is not promised to be in bounds, gets the padding.
var TransferRead = &ir.OpDef{
	Name:      "vector.transfer_read",
	Operands:  []ir.Slot{ir.One("base", ir.AnyShaped), indices, ir.One("padding", ir.AnyType), ir.Maybe("mask", maskWithDims)},
	Results:   []ir.Slot{ir.One("vector", anyVector)},
	Attrs:     transferAttrs,
	Traits:    ir.SizedOperands,
	Syntax:    &syntax.Hooks{Parse: parseTransferRead, Print: printTransferRead},
	Verify:    verifyTransferRead,
	Effects:   func(op *ir.Op) []ir.Effect { return effectOnBase(op, ir.Read) },
	Speculate: isHarmlessTransfer,
	Eval:      interp.Accesses(plainTransfer, interp.Do(runTransferRead)),
	Impls:     []any{&maskable{maskType: transferMaskType, passthru: true}, &interp.Reader{}},
}

// TransferWrite writes the lanes that a TransferRead would read. It gives a new tensor for a tensor.
var TransferWrite = &ir.OpDef{
	Name:      "vector.transfer_write",
	Operands:  []ir.Slot{ir.One("valueToStore", anyVector), ir.One("base", ir.AnyShaped), indices, ir.Maybe("mask", maskWithDims)},
	Results:   []ir.Slot{ir.Maybe("result", ir.AnyRankedTensor)},
	Attrs:     transferAttrs,
	Traits:    ir.SizedOperands,
	Syntax:    &syntax.Hooks{Parse: parseTransferWrite, Print: printTransferWrite},
	Verify:    verifyTransferWrite,
	Effects:   func(op *ir.Op) []ir.Effect { return effectOnBase(op, ir.Write) },
	Speculate: isHarmlessTransfer,
	Eval:      interp.Accesses(plainTransfer, interp.Do(runTransferWrite)),
	Impls:     []any{&maskable{maskType: transferMaskType}, &shaped.DestinationStyle{Slot: "base"}, &interp.Updater{Operand: 1}},
}

// Broadcasted stands, in Transfer.Dims, for a dimension along which a read repeats one element.
const Broadcasted = -1

// Transfer describes a TransferRead or a TransferWrite.
type Transfer struct {
	Base    *ir.Value
	Indices []*ir.Value
	Mask    *ir.Value // or nil; its dimensions are the vector's that MaskDims gives
	Vector  *ir.VectorType

	// Dims has the base's dimension that each of the vector's runs along. If the base's elements are
	// vectors, their dimensions are the vector's last, and have no entry.
	Dims     []int
	InBounds []bool // for each of Dims, whether all of its lanes are promised to be within the base
}

// TransferOf describes a TransferRead or a TransferWrite.
func TransferOf(op *ir.Op) Transfer {
	t := Transfer{
		Base: op.Get("base"), Indices: op.Group("indices"), Mask: op.Get("mask"), Vector: MovedType(op),
		Dims: mapDims(ir.AttrAs[*affinemap.Map](op, "permutation_map")),
	}
	for _, promised := range op.Ints("in_bounds") {
		t.InBounds = append(t.InBounds, promised != 0)
	}
	return t
}

// MaskDims returns the vector's dimension for each of the mask's. A mask has those that are not
// broadcast, in the base's order. If there are none, it has one lane.
func (t *Transfer) MaskDims() []int { return maskDims(t.Dims) }

func maskDims(dims []int) []int {
	order := slices.DeleteFunc(FirstNumbers(len(dims)), func(i int) bool { return dims[i] == Broadcasted })
	slices.SortStableFunc(order, func(a, b int) int { return dims[a] - dims[b] })
	return order
}

// MovesElements reports whether the vector is made of the base's elements. MLIR also accepts a
// transfer between other types whose sizes suit, and gives it no meaning.
func (t *Transfer) MovesElements() bool {
	return ir.ElemOrSelf(t.Base.Type()) == typeOrScalar(DimsOf(t.Vector)[len(t.Dims):], t.Vector.Elem())
}

// MayOverrun reports whether one of Dims may have lanes past the end of the base.
func (t *Transfer) MayOverrun(i int) bool {
	return t.Dims[i] != Broadcasted && !t.InBounds[i] && !t.fits(t.Dims[i], DimOf(t.Vector, i))
}

// fits reports whether lanes along a dimension of the base are known to be within it.
func (t *Transfer) fits(dim int, lanes Dim) bool {
	start, known := t.Indices[dim].ConstInt()
	size := ir.ShapeOf(t.Base.Type())[dim]
	return known && start >= 0 && size != ir.Dynamic && !lanes.Scalable && lanes.Size <= size-start
}

// NewRead builds the TransferRead that t describes.
func (t *Transfer) NewRead(b *ir.Builder, padding *ir.Value) *ir.Value {
	groups := [][]*ir.Value{{t.Base}, t.Indices, {padding}, t.masks()}
	return b.Create(TransferRead, ir.Spec{Groups: groups, Types: []ir.Type{t.Vector}, Attrs: t.attrs()}).Result(0)
}

// NewWrite builds the TransferWrite that t describes, and returns the new tensor if there is one.
func (t *Transfer) NewWrite(b *ir.Builder, value *ir.Value) []*ir.Value {
	spec := ir.Spec{Groups: [][]*ir.Value{{value}, {t.Base}, t.Indices, t.masks()}, Attrs: t.attrs()}
	if ir.IsTensor(t.Base.Type()) {
		spec.Types = []ir.Type{t.Base.Type()}
	}
	return b.Create(TransferWrite, spec).Results()
}

func (t *Transfer) masks() []*ir.Value {
	if t.Mask == nil {
		return nil
	}
	return []*ir.Value{t.Mask}
}

func (t *Transfer) attrs() []ir.NamedAttr {
	results, inBounds := make([]*affinemap.Expr, len(t.Dims)), make([]ir.Attr, len(t.Dims))
	for i, dim := range t.Dims {
		results[i], inBounds[i] = affinemap.Const(0), ir.Bool(t.InBounds[i])
		if dim != Broadcasted {
			results[i] = affinemap.Dim(dim)
		}
	}
	return []ir.NamedAttr{
		ir.Named("permutation_map", affinemap.New(len(t.Indices), 0, results...)), ir.Named("in_bounds", ir.Array(inBounds...)),
	}
}

func transferMaskType(op *ir.Op) ir.Type {
	return maskTypeFor(MovedType(op), ir.AttrAs[*affinemap.Map](op, "permutation_map"))
}

// maskTypeFor returns the type of a transfer's mask. The map has at most a result for each dimension.
func maskTypeFor(vector ir.Type, m *affinemap.Map) ir.Type {
	dims := Select(DimsOf(vector), maskDims(mapDims(m)))
	if len(dims) == 0 {
		dims = []Dim{{Size: 1}}
	}
	return TypeOf(dims, ir.I1)
}

func effectOnBase(op *ir.Op, kind ir.EffectKind) []ir.Effect {
	if base := op.Get("base"); ir.IsMemRef(base.Type()) {
		return []ir.Effect{{Kind: kind, On: base}}
	}
	return nil
}

// isHarmlessTransfer reports whether a transfer is on a tensor and cannot be out of bounds. MLIR
// speculates every transfer on a tensor.
func isHarmlessTransfer(op *ir.Op) bool {
	t := TransferOf(op)
	if !ir.IsTensor(t.Base.Type()) || t.Mask != nil || op.Parent().Is(Mask) {
		return false
	}
	for dim, index := range t.Indices {
		var harmless bool
		switch along := slices.Index(t.Dims, dim); {
		case along < 0:
			harmless = t.fits(dim, Dim{Size: 1})
		case t.InBounds[along]:
			harmless = t.fits(dim, DimOf(t.Vector, along))
		default:
			start, known := index.ConstInt()
			harmless = known && start >= 0
		}
		if !harmless {
			return false
		}
	}
	return true
}

// transferRun is one run of a transfer.
type transferRun struct {
	Transfer
	x           interp.Step
	base        storage
	shape       []int64 // of the vector's dimensions that Dims has
	mask        *interp.Array
	outer       masking
	maskStrides []int64 // for each of shape
}

func newTransferRun(x interp.Step, open func(x interp.Step, operand int) storage) *transferRun {
	r := &transferRun{Transfer: TransferOf(x.Op), x: x, outer: enclosing(x)}
	if !r.MovesElements() {
		x.Unsupported("a transfer between '%v' and '%v' has no meaning", r.Base.Type(), r.Vector)
	}
	r.base, r.shape = open(x, optionalOperand(x.Op, "base")), x.ShapeOf(r.Vector)[:len(r.Dims)]
	if r.Mask != nil {
		r.mask = x.Array(x.Op.NumOperands() - 1)
	}
	r.maskStrides = make([]int64, len(r.shape))
	dims := r.MaskDims()
	for i, stride := range ir.RowMajorStrides(Select(r.shape, dims)) {
		r.maskStrides[dims[i]] = stride
	}
	return r
}

// laneState says what a transfer does about one element.
type laneState uint8

const (
	moved     laneState = iota
	padded              // it is past the end, or off in the transfer's own mask
	maskedOff           // by the Mask around the transfer
)

// each visits every element that the vector has room for, with its indices in the base.
func (r *transferRun) each(visit func(element int, at []int64, state laneState)) {
	start := r.x.Ints("indices")
	if isDisputed(r.x, start) {
		r.x.Undefined("the indices %v need more than 32 bits", start)
	}
	at, element := slices.Clone(start), 0
	interp.EachIndex(r.shape, func(position []int64) {
		state := moved
		for i, dim := range r.Dims {
			if dim == Broadcasted {
				continue
			}
			at[dim] = start[dim] + position[i]
			if !r.InBounds[i] && max(at[dim], start[dim]) >= r.base.sizes[dim] {
				state = padded
			}
		}
		if lane := Offset(position, r.maskStrides); !isActive(r.x, r.outer.mask, lane) {
			state = maskedOff
		} else if state == moved && !isActive(r.x, r.mask, lane) {
			state = padded
		}
		visit(element, at, state)
		element++
	})
}

func runTransferRead(x interp.Step) {
	r, result := newTransferRun(x, readable), newResult(x, 0)
	padding, width := x.In(optionalOperand(x.Op, "padding")), product(result.Shape[len(r.Dims):])
	ofVectors := ir.IsVector(ir.ElemOrSelf(r.Base.Type()))
	r.each(func(element int, at []int64, state laneState) {
		value := padding
		switch {
		case state == maskedOff && r.outer.passthru != nil:
			result.CopyFrom(element*width, r.outer.passthru, element*width, width)
			return
		case state == moved:
			value = r.base.load(at)
		}
		if !ofVectors {
			result.Set(element, value)
			return
		}
		for i := range width {
			result.Set(element*width+i, value.Elem(i))
		}
	})
}

func runTransferWrite(x interp.Step) {
	r, vector := newTransferRun(x, writable), x.Array(0)
	inner := vector.Shape[len(r.Dims):]
	r.each(func(element int, at []int64, state laneState) {
		switch {
		case state != moved:
		case len(inner) == 0:
			r.base.store(at, vector.At(element))
		default:
			part := x.NewZeros(r.Vector.Elem(), inner)
			part.CopyFrom(0, vector, element*part.Len(), part.Len())
			r.base.store(at, part.Value())
		}
	})
}
