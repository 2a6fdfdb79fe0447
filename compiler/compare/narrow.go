package compare

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// narrowedIndex returns the width that a lowering seems to have given to index, from the types that
// stand for an index or a memref in the module's signatures and the function's casts.
func narrowedIndex(s *subject, after *program, reach []*ir.Op) int {
	if after.indexWidth == 0 {
		after.indexWidth = ir.IndexWidth
		eachFunction(after.module, func(key functionKey, function *ir.Op) {
			if original := after.reference.original.function(key); original != nil {
				wasInputs, wasResults := original.Signature()
				inputs, results := function.Signature()
				if isPacked(results, wasResults) {
					results = fieldTypes(results[0].(layout.Aggregate))
				}
				after.indexWidth = min(after.indexWidth, indexWidthInList(wasInputs, inputs), indexWidthInList(wasResults, results))
			}
		})
	}
	if castsIndexTo(s.reach) < ir.IndexWidth { // they were there before
		return after.indexWidth
	}
	return min(after.indexWidth, castsIndexTo(reach))
}

func fieldTypes(t layout.Aggregate) []ir.Type {
	fields := make([]ir.Type, t.NumFields())
	for i := range fields {
		fields[i] = t.Field(i)
	}
	return fields
}

// indexWidthInList is indexWidthIn for all the arguments or results of a function.
func indexWidthInList(was, now []ir.Type) int {
	width, rest := ir.IndexWidth, now
	for _, t := range was {
		if len(rest) == 0 {
			return ir.IndexWidth // some were dropped, so the others do not correspond
		}
		n := 1
		if len(now) > len(was) {
			n = max(fieldsOf(t, rest), 1)
		}
		width, rest = min(width, indexWidthIn(t, rest[:n])), rest[n:]
	}
	return width
}

func castsIndexTo(reach []*ir.Op) int {
	width := ir.IndexWidth
	for _, symbol := range reach {
		for op := range symbol.All() {
			if op.Is(ir.UnrealizedCast) && op.NumOperands() == 1 && op.NumResults() == 1 {
				width = min(width, indexWidthIn(op.Operand(0).Type(), op.ResultTypes()), indexWidthIn(op.Type(), op.OperandTypes()))
			}
		}
	}
	return width
}

// indexWidthIn returns the width of index that some types show, if they are the lowered form of t.
func indexWidthIn(t ir.Type, lowered []ir.Type) int {
	const leastWidth = 16
	const offsetField = 2
	var index ir.Type
	switch descriptor, isStruct := lowered[0].(layout.Aggregate); {
	case ir.IsIndex(t):
		index = lowered[0]
	case !ir.Is[*ir.MemRefType](t):
	case len(lowered) > offsetField:
		index = lowered[offsetField]
	case isStruct && descriptor.NumFields() > offsetField && isPointer(descriptor.Field(0)):
		index = descriptor.Field(offsetField)
	}
	if index == nil || !ir.IsInt(index) || ir.BitWidth(index) < leastWidth {
		return ir.IndexWidth
	}
	return min(ir.BitWidth(index), ir.IndexWidth)
}

// The interpreter's addresses need 64 bits. A program for a narrower machine may still turn a pointer
// into an index and back, so it then gets the allocation's place in a list, above the offset.
const (
	narrowWidth      = 32
	narrowOffsetBits = 22
)

// narrowPointerCast returns the meaning of a cast between a pointer and a narrow index, or nil.
func (r *runner) narrowPointerCast(op *ir.Op) ir.Meaning {
	_, isElementwise := op.Def.Eval.(interp.Elementwise)
	if r.indexWidth != narrowWidth || !isElementwise || op.NumOperands() != 1 || op.NumResults() != 1 {
		return nil
	}
	convert := func(cast func(uint64) uint64) ir.Meaning {
		return interp.Do(func(x interp.Step) { x.Out(0, interp.Value{Bits: cast(x.In(0).Bits), Poison: x.In(0).Poison}) })
	}
	switch from, to := op.Operand(0).Type(), op.Type(); {
	case isPointer(from) && to == ir.Type(ir.I32):
		return convert(r.narrowAddress)
	case from == ir.Type(ir.I32) && isPointer(to):
		return convert(r.wideAddress)
	}
	return nil
}

func (r *runner) narrowAddress(address interp.Address) uint64 {
	block, ok := r.BlockOf(address)
	if !ok {
		return uint64(uint32(address))
	}
	if !slices.Contains(r.exposed, block.Start) {
		r.exposed = append(r.exposed, block.Start)
	}
	if block.Size >= 1<<narrowOffsetBits || len(r.exposed) >= 1<<(narrowWidth-narrowOffsetBits) {
		r.Unsupported("it needs more addresses than can be run in %d bits", narrowWidth)
	}
	place := uint64(slices.Index(r.exposed, block.Start) + 1)
	return uint64(uint32(place<<narrowOffsetBits + address - block.Start))
}

func (r *runner) wideAddress(narrow uint64) interp.Address {
	place := int(narrow >> narrowOffsetBits)
	if place == 0 || place > len(r.exposed) {
		return narrow
	}
	return r.exposed[place-1] + narrow%(1<<narrowOffsetBits)
}

// guardNarrowCall keeps a lowered program from being blamed for the runtime library, whose descriptors
// have 64-bit fields whatever the width of index.
func (r *runner) guardNarrowCall(function execute.Function) interp.External {
	if r.indexWidth == ir.IndexWidth || !function.ReadsDescriptors {
		return function.Run
	}
	return func(x interp.Step, args []interp.Value) []interp.Value {
		if slices.ContainsFunc(x.Op.OperandTypes(), isPointer) {
			x.Unsupported("the runtime library cannot read a memref whose index has %d bits", r.indexWidth)
		}
		return function.Run(x, args)
	}
}
