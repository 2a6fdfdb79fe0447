package affine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// DMAStart starts a copy between two memrefs that a tag stands for, and DMAWait waits for it. Their
// operands are each memref followed by the inputs of its map, and then the counts.
var (
	DMAStart = &ir.OpDef{
		Name:     "affine.dma_start",
		Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
		Syntax:   &syntax.Hooks{Parse: parseDMA, Print: printDMA},
		Verify:   verifyDMA,
		Effects: func(op *ir.Op) []ir.Effect {
			at, _ := DMAOperands(op)
			return []ir.Effect{{Kind: ir.Read, On: at[0].MemRef}, {Kind: ir.Write, On: at[1].MemRef}, {Kind: ir.Read, On: at[2].MemRef}}
		},
		FoldAll: foldCasts,
		Eval:    interp.Inline(inlineDMA),
	}
	DMAWait = &ir.OpDef{
		Name:     dmaWaitName,
		Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
		Syntax:   &syntax.Hooks{Parse: parseDMA, Print: printDMA},
		Verify:   verifyDMA,
		FoldAll:  foldCasts,
		Eval:     interp.Nothing, // the interpreter's copies end at once
	}
)

const dmaWaitName = "affine.dma_wait"

// dmaPart describes one memref of a DMA operation.
type dmaPart struct{ attr, memref, index string }

var (
	startParts = []dmaPart{{"src_map", "source", "src index"}, {"dst_map", "destination", "dst index"}, {"tag_map", "tag", "tag index"}}
	waitParts  = []dmaPart{{"tag_map", "tag", "index"}}
)

func dmaParts(def *ir.OpDef) []dmaPart {
	if def.Name == dmaWaitName {
		return waitParts
	}
	return startParts
}

// Element is a place in a memref.
type Element struct {
	MemRef *ir.Value
	Binding
}

// DMAOperands returns the source, destination and tag of an affine.dma_start, or the tag of an
// affine.dma_wait. Counts has the number of elements, and then any stride and elements per stride.
func DMAOperands(op *ir.Op) (elements []Element, counts []*ir.Value) {
	counts = op.Operands()
	for _, part := range dmaParts(op.Def) {
		m := ir.FindAttrAs[*affinemap.Map](op, part.attr)
		end := 1 + m.NumInputs()
		elements, counts = append(elements, Element{counts[0], Binding{m, counts[1:end:end]}}), counts[end:]
	}
	return elements, counts
}

func parseDMA(p *syntax.OpParser) {
	parts := dmaParts(p.Def)
	memrefs, indexes := make([]syntax.Ref, len(parts)), make([][]syntax.Ref, len(parts))
	for i, part := range parts {
		memrefs[i], indexes[i] = parseElement(p, part.attr)
		p.Expect(",")
	}
	counts := []syntax.Ref{p.Operand()}
	var types []ir.Type
	if p.Def.Name == dmaWaitName {
		types = append(types, p.ColonType())
		if !ir.Is[*ir.MemRefType](types[0]) {
			p.Fail(p.NamePos, "expected tag to be of memref type")
		}
	} else {
		if p.Accept(",") {
			counts = append(counts, p.Operands(syntax.Bare)...)
		}
		if len(counts) != 1 && len(counts) != 3 {
			p.Fail(p.NamePos, "expected two stride related operands")
		}
		p.Expect(":")
		types = p.Types()
		if len(types) != len(parts) {
			p.Fail(p.NamePos, "expected three types")
		}
	}
	for i, t := range types {
		p.AddValues("operands", p.Resolve(memrefs[i], t))
		p.AddValues("operands", p.ResolveAs(indexes[i], ir.Index)...)
	}
	p.AddValues("operands", p.ResolveAs(counts, ir.Index)...)
}

func printDMA(p *syntax.Printer, op *ir.Op) {
	elements, counts := DMAOperands(op)
	var types []ir.Type
	for _, e := range elements {
		printElement(p, e.MemRef, e.Binding)
		p.Byte(',')
		types = append(types, e.MemRef.Type())
	}
	p.Print(" ", counts, " : ", types)
}

func verifyDMA(op *ir.Op) error {
	parts, next := dmaParts(op.Def), 0
	for _, part := range parts {
		m := ir.FindAttrAs[*affinemap.Map](op, part.attr)
		if m == nil {
			return op.Errorf("requires an affine map in attribute '%s'", part.attr)
		}
		if next < op.NumOperands() && !ir.Is[*ir.MemRefType](op.Operand(next).Type()) {
			return op.Errorf("expected DMA %s to be of memref type", part.memref)
		}
		next += 1 + m.NumInputs()
	}
	if counts := op.NumOperands() - next; counts != 1 && (counts != 3 || op.Name() == dmaWaitName) {
		return op.Errorf("incorrect number of operands")
	}
	elements, counts := DMAOperands(op)
	notIndex := func(v *ir.Value) bool { return !ir.IsIndex(v.Type()) }
	start := 1
	for i, e := range elements {
		if slices.ContainsFunc(e.Operands, notIndex) {
			return op.Errorf("%s to %s must have 'index' type", parts[i].index, op.Name()[len("affine."):])
		}
		if err := checkerOf(op).indexes(parts[i].index, start, len(e.Operands)); err != nil {
			return err
		}
		start += 1 + len(e.Operands)
	}
	if slices.ContainsFunc(counts, notIndex) {
		return op.Errorf("expected num elements and strides to be of index type")
	}
	return nil
}

func inlineDMA(c interp.Code) {
	elements, counts := DMAOperands(c.Op)
	destination, operands := 1+len(elements[0].Operands), c.Op.NumOperands()
	from, to := emitDefinedMap(c, elements[0].Map, 1), emitDefinedMap(c, elements[1].Map, destination+1)
	c.Run(interp.Do(func(x interp.Step) {
		source, dest := x.MemRef(0), x.MemRef(destination)
		if len(counts) > 1 || len(from) != len(source.Sizes) || len(to) != len(dest.Sizes) {
			x.Unsupported("a DMA with strides, or whose maps do not fit its memrefs")
		}
		indices := x.AppendInts(nil, operands, len(from)+len(to))
		shaped.CopyElements(x, x.Element(dest, indices[len(from):]), x.Element(source, indices[:len(from)]), source.Elem, x.Int(operands-1))
	}), slices.Concat(from, to)...)
}
