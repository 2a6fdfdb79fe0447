package tohandshake

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// globals maps each memref.get_global to its global. That becomes a memory in each circuit that
// uses it, and so in each instance of such a circuit.
type globals map[*ir.Op]*ir.Op

// findGlobals leaves each function one get_global for each global that it uses. It refuses a global
// that may change unless there will be a single copy of it.
func findGlobals(functions []*ir.Op, callees map[*ir.Op]*ir.Op) (globals, error) {
	var symbols ir.Symbols
	found, latest, called := globals{}, map[*ir.Op]*ir.Op{}, map[*ir.Op]bool{}
	for _, callee := range callees {
		called[callee] = true
	}
	for _, function := range functions {
		for op := range function.Region(0).Ops() {
			if !op.Is(memref.GetGlobal) {
				continue
			}
			global := globalOf(op, &symbols)
			switch earlier, value := latest[global], global.Attr("initial_value"); {
			case op.Unused():
				op.Erase()
			case earlier != nil && earlier.Parent() == function:
				op.ReplaceUses(earlier.Result(0))
				op.Erase()
			case value != ir.Unit && !isNumbers(value):
				return nil, op.Errorf("has no circuit: its global must be uninitialized, or have dense numbers")
			case isVariable(global) && (earlier != nil || called[function]):
				return nil, op.Errorf("has no circuit: a global that is not constant must belong to one function, which nothing calls")
			default:
				if first := function.Body().First(); op != first {
					function.Body().Insert(op, first)
				}
				found[op], latest[global] = global, op
			}
		}
	}
	return found, nil
}

func globalOf(get *ir.Op, symbols *ir.Symbols) *ir.Op {
	return symbols.Lookup(get, ir.AttrAs[*ir.SymbolRefAttr](get, "name"))
}

func isVariable(global *ir.Op) bool { return global != nil && global.Attr("constant") == nil }

func isNumbers(value ir.Attr) bool {
	dense, ok := value.(*ir.DenseAttr)
	return ok && ir.IsIntOrIndexOrFloat(dense.ShapedType().Elem())
}
