package syntax

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/describe"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

func init() { describe.Node = describeNode }

func describeNode(node any) string {
	switch node := node.(type) {
	case *ir.Op:
		return string(Print(node, PrintOptions{LocalScope: true}))
	case *ir.Block:
		return describeBlock(node)
	}
	return describeValue(node.(*ir.Value))
}

func describeValue(v *ir.Value) string {
	owner := v.Op()
	if owner == nil {
		owner = v.Block().Parent()
	}
	p, root := newPrinter(owner, PrintOptions{LocalScope: true})
	defer p.names.Reset()
	p.nameValues(root, false)
	p.Print(v, " : ", v.Type())
	return p.String()
}

func describeBlock(b *ir.Block) string {
	p, root := newPrinter(b.Parent(), PrintOptions{LocalScope: true})
	defer p.names.Reset()
	p.nameValues(root, false)
	p.blockHeader(b)
	p.blockBody(b, true)
	return strings.TrimSpace(p.String())
}
