// Package pass declares passes, and runs pipelines of them.
//
// Start with the example. To offer a pass on a command line, list it in a driver.Compiler.
// A pass is one value:
//
//	var Unroll = &pass.Def{
//		Name:    "unroll",
//		Summary: "Unroll loops",
//		On:      "func.func",
//		Options: []pass.Option{{Name: "factor", Kind: pass.Int, Default: "4", Help: "How many times"}},
//		Run:     func(r *pass.Run, op *ir.Op) error { return unroll(r.Context, op, r.Int("factor")) },
//	}
//
// A pipeline is written as for mlir-opt's --pass-pipeline:
//
//	pipeline = anchor "(" steps ")"
//	anchor   = operation-name | "any"
//	steps    = [ step { "," step } ]
//	step     = pipeline | pass-name [ "{" { option-name [ "=" value ] } "}" ]
//
// Spaces separate options, and commas the elements of a list. Quotes or braces around a value
// protect both.
package pass
