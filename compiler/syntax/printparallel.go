package syntax

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/alias"
	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// printInParallel writes a block's operations if they are many and share no value's name, as a
// module's functions are, and reports whether it did.
func (p *Printer) printInParallel(b *ir.Block) bool {
	const many, parts = 128, 64
	if p.aliases == nil || p.isPart || b.Len() < many || b.Region() != p.namer.late || p.names.Len() > 0 || b.Last().Has(ir.Terminator) ||
		p.options.DebugInfo || p.options.ValueUsers {
		return false
	}
	groups := slices.Collect(slices.Chunk(slices.Collect(b.Ops()), 1+b.Len()/parts))
	forks := make([]*alias.Table, len(groups))
	parallel.For(len(groups), func(i int) {
		w := &ir.Writer{Options: p.Options}
		forks[i] = alias.Fork(w)
		part := &Printer{Writer: w, aliases: forks[i], isPart: true, options: p.options, indent: p.indent, dialect: p.dialect}
		part.namer = namer{Printer: part, nameCounters: p.namer.nameCounters, late: p.namer.late}
		for _, op := range groups[i] {
			part.op(op)
			part.Byte('\n')
		}
	})
	return p.aliases.Join(forks)
}
