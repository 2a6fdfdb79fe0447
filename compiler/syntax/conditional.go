package syntax

import "github.com/mlirtest/mlirtest/compiler/ir"

// ThenElse parses what follows the condition of an operation such as scf.if, into the slots
// results, thenRegion and elseRegion:
//
//	[-> types] region [else region] [attributes]
func (p *OpParser) ThenElse() {
	p.AddTypes("results", p.OptionalArrowTypes()...)
	p.SetRegion("thenRegion", p.Region(nil))
	if p.Accept("else") {
		p.SetRegion("elseRegion", p.Region(nil))
	}
	p.AttrDict()
}

// ThenElse prints a conditional's first region, and its second if that has a block.
func (p *Printer) ThenElse(op *ir.Op) {
	style := TerminatorIf(op.NumResults() > 0)
	p.Byte(' ')
	p.Region(op.Region(0), style)
	if !op.Region(1).Empty() {
		p.Str(" else ")
		p.Region(op.Region(1), style)
	}
}
