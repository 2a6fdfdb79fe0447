package fn

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

var inliner = &rewrite.Inliner{
	CallLegal: func(call, callee *ir.Op) bool { return !call.FindFlag("no_inline") && !callee.FindFlag("no_inline") },
	Branch:    func(b *ir.Builder, to *ir.Block, args []*ir.Value) { cf.NewBr(b, to, args...) },
}
