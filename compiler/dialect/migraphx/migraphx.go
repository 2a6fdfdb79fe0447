// Package migraphx is rocMLIR's MIGraphX dialect: the operations of a neural network, on values
// whose type says how they lie in memory.
package migraphx

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the migraphx dialect.
var Dialect = ir.NewDialect("migraphx", func(d *ir.Dialect) {
	d.Syntax = &syntax.DialectHooks{Types: map[string]syntax.TypeHook{"shaped": parseShaped}}
})
