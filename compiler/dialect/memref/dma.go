package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// DMAStart begins a copy that a DMAWait on the same tag awaits. Its operands are the source and the
// destination, each with indices, the number of elements, the tag with indices, and optionally a
// stride and the number of elements for each stride.
var DMAStart = &ir.OpDef{
	Name:     "memref.dma_start",
	Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
	Syntax:   &syntax.Hooks{Parse: parseDMAStart, Print: printDMAStart},
	Verify:   verifyDMAStart,
	Eval:     interp.Do(runDMAStart),
}

// DMAWait blocks until the DMAStart with its tag has finished.
var DMAWait = &ir.OpDef{
	Name:     "memref.dma_wait",
	Operands: []ir.Slot{ir.One("tagMemRef", ir.AnyMemRef), ir.Many("tagIndices", ir.OnlyIndex), ir.One("numElements", ir.OnlyIndex)},
	Format:   "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
	Verify: func(op *ir.Op) error {
		if rank, given := TypeOf(op.Operand(0)).Rank(), op.NumOperands()-2; given != rank {
			return op.Errorf("expected tagIndices to have the same number of elements as the tagMemRef rank, expected %d, but got %d", rank, given)
		}
		return nil
	},
	Eval: interp.Do(func(interp.Step) {}),
}

// dmaOperands returns the positions of a valid DMAStart's operands. The source is operand 0, and the
// number of elements is just before the tag.
func dmaOperands(op *ir.Op) (destination, tag, stride int) {
	after := func(memref int) int { return memref + 1 + TypeOf(op.Operand(memref)).Rank() }
	destination = after(0)
	tag = after(destination) + 1
	return destination, tag, after(tag)
}

func parseDMAStart(p *syntax.OpParser) {
	var memrefs [3]syntax.Ref
	var after [3][]syntax.Ref // the index operands up to the next memref
	for i := range memrefs {
		if i > 0 {
			p.Expect(",")
		}
		memrefs[i], after[i] = p.Operand(), p.Operands(syntax.Squares)
		if i == 1 {
			p.Expect(",")
			after[i] = append(after[i], p.Operand())
		}
	}
	if p.Accept(",") {
		stride := p.Operands(syntax.Bare)
		if len(stride) != 2 {
			p.Fail(p.NamePos, "expected two stride related operands")
		}
		after[2] = append(after[2], stride...)
	}
	p.AttrDict()
	p.Expect(":")
	types := p.Types()
	if len(types) != len(memrefs) {
		p.Fail(p.NamePos, "fewer/more types expected")
	}
	for i, memref := range memrefs {
		p.AddValues("operands", p.Resolve(memref, types[i]))
		p.AddValues("operands", p.ResolveAs(after[i], ir.Index)...)
	}
}

func printDMAStart(p *syntax.Printer, op *ir.Op) {
	all := op.Operands()
	destination, tag, stride := dmaOperands(op)
	p.Print(" ", all[0], "[", all[1:destination], "], ", all[destination], "[", all[destination+1:tag-1], "], ",
		all[tag-1], ", ", all[tag], "[", all[tag+1:stride], "]")
	if stride < len(all) {
		p.Print(", ", all[stride:])
	}
	p.AttrDict(op)
	p.Print(" : ", all[0].Type(), ", ", all[destination].Type(), ", ", all[tag].Type())
}

func verifyDMAStart(op *ir.Op) error {
	types, needed, next := op.OperandTypes(), 4, 0
	if len(types) < needed {
		return op.Errorf("expected at least %d operands", needed)
	}
	notIndex := func(t ir.Type) bool { return !ir.IsIndex(t) }
	for _, role := range [...]string{"source", "destination", "tag"} {
		if role == "tag" {
			if notIndex(types[next]) {
				return op.Errorf("expected num elements to be of index type")
			}
			next++
		}
		memref, ok := types[next].(*ir.MemRefType)
		if !ok {
			return op.Errorf("expected %s to be of memref type", role)
		}
		needed += memref.Rank()
		if len(types) < needed {
			return op.Errorf("expected at least %d operands", needed)
		}
		next++
		if slices.ContainsFunc(types[next:next+memref.Rank()], notIndex) {
			return op.Errorf("expected %s indices to be of index type", role)
		}
		next += memref.Rank()
	}
	if len(types) != needed && len(types) != needed+2 {
		return op.Errorf("incorrect number of operands")
	}
	if slices.ContainsFunc(types[needed:], notIndex) {
		return op.Errorf("expected stride and num elements per stride to be of type index")
	}
	return nil
}

func runDMAStart(x interp.Step) {
	destination, tag, stride := dmaOperands(x.Op)
	if stride < x.Op.NumOperands() {
		x.Unsupported("a strided 'memref.dma_start' cannot be run")
	}
	from, t := element(x, 0)
	to, _ := element(x, destination)
	shaped.CopyElements(x, to, from, t, x.Int(tag-1))
}
