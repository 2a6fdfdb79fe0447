package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// inFunction returns a builder at the end of a function from an i32 to nothing, and its argument.
func inFunction() (*ir.Builder, *ir.Value) {
	b := ir.AtEnd(ir.NewModule(ir.Loc{}).Body(), ir.Loc{})
	b.SetEnd(fn.NewFunc(b, "f", []ir.Type{ir.I32}, nil).Region(0).AddBlock(ir.I32))
	return b, b.Block.Arg(0)
}

func TestDraftRefusesAndLeavesNothing(t *testing.T) {
	b, x := inFunction()
	b.Inserted = func(op *ir.Op) { t.Errorf("the listener heard of %s", op.Name()) }
	for want, draft := range map[string]*ir.Draft{
		"operand 'rhs' takes one value, but got 0": b.Draft(arith.AddI).Operand("lhs", x),
		"operand 'lhs' is nil":                     b.Draft(arith.AddI).Operand("lhs", nil),
		"result 'out' is nil":                      b.Draft(arith.ExtSI).Result("out", nil),
		"successor 'dest' is nil":                  b.Draft(cf.Br).Successor("dest", nil),
		"has no region 'body'; it has none":        b.Draft(arith.AddI).Region("body", nil, nil),
		"has no attribute 'predicat'":              b.Draft(arith.CmpI).Attr("predicat", ir.Unit),
		"requires attribute 'predicate'":           b.Draft(arith.CmpI).Operand("lhs", x).Operand("rhs", x),
		"needs the types of its results":           b.Draft(arith.ExtSI).Operand("in", x),
		"cast incompatible":                        b.Draft(arith.ExtSI).Operand("in", x).Result("out", ir.I8),
		"region 'body' is given twice":             b.Draft(fn.Func).Region("body", nil, nil).Region("body", nil, nil),
		"no terminator, has 'arith.addi'":          b.Draft(scf.ExecuteRegion).Region("region", nil, func([]*ir.Value) { b.New(arith.AddI, x, x) }),
	} {
		if _, err := draft.Build(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if b.Block.Len() != 0 || !x.Unused() {
			t.Fatalf("%q left something behind:\n%v", want, b.Block)
		}
	}
}

func TestNamedBuildersRefuseWrongTypes(t *testing.T) {
	b, x := inFunction()
	dynamic := ir.Must(ir.Tensor([]int64{ir.Dynamic}, ir.I32, nil))
	half := arith.NewFloat(b, ir.F32, 0.5)
	cell := memref.NewAlloc(b, memref.Alloca, ir.Must(ir.MemRef(nil, ir.I32, nil, nil)))
	for want, build := range map[string]func(){
		"NewInt: 'f32' is not an integer":           func() { arith.NewInt(b, ir.F32, 1) },
		"NewInt: 'tensor<?xi32>' is not":            func() { arith.NewInt(b, dynamic, 1) },
		"NewFloat: 'i32' is not a float":            func() { arith.NewFloat(b, ir.I32, 1) },
		"NewZero: 'none' is not":                    func() { arith.NewZero(b, ir.None) },
		"integer 1 cannot have type 'f32'":          func() { arith.IntLike(ir.F32, 1) },
		"'arith.cmpi' op operand #0 must be":        func() { arith.NewCmpI(b, num.EQ, half, half) },
		"'arith.cmpf' op operand #0 must be":        func() { arith.NewCmpF(b, 1, x, x) },
		"'scf.if' op operand #0 must be":            func() { scf.NewIf(b, x, nil, nil, nil) },
		"'scf.for' op failed to verify that all of": func() { scf.NewFor(b, x, arith.NewIndex(b, 1), x, nil, nil) },
		"type of 'value' matches element type":      func() { memref.NewStore(b, half, cell) },
		"@f takes ('i32'), not ('f32')":             func() { fn.NewCall(b, b.Block.Parent(), half) },
		"enclosing function (@f) returns 0":         func() { fn.NewReturn(b, x) },
		"must be 1-bit signless integer, but":       func() { cf.NewAssert(b, x, "no") },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %q", got, want)
				}
			}()
			build()
		}()
	}
}

func TestUnfinishedIRPrints(t *testing.T) {
	b, x := inFunction()
	sum := b.New(arith.AddI, x, x)
	detached := ir.NewOp(arith.MulI, ir.Loc{}, ir.Spec{Operands: []*ir.Value{x, sum}})
	for want, node := range map[string]any{
		`%0 = "arith.addi"(%arg0, %arg0)`:  sum.Op(),
		"%arg0 : i32":                      x.Mixed(),
		"7 : index":                        ir.KnownIndex(7),
		"arith.muli <<UNKNOWN SSA VALUE>>": detached,
		"%0 : i32":                         detached.Result(0),
		"<<UNKNOWN SSA VALUE>> : i8":       ir.Placeholder(ir.I8, ir.Loc{}),
		"<<NULL OPERATION>>":               x.Op(),
		"<<UNLINKED BLOCK>>":               ir.NewBlock(),
		"i32, f32":                         ir.Func([]ir.Type{ir.I32, ir.F32}, nil).Inputs,
	} {
		if got := fmt.Sprint(node); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNamedBuildersMakeValidIR(t *testing.T) {
	b, x := inFunction()
	function := b.Block.Parent()
	cell := ir.Must(ir.MemRef(nil, ir.I32, nil, nil))
	memory := memref.NewGetGlobal(b, memref.NewGlobal(ir.Before(function), "last", cell, ir.Unit))
	memref.NewStore(b, x, memory)
	isValid := fn.NewDeclaration(ir.Before(function), "isValid", []ir.Type{ir.I32}, []ir.Type{ir.I1})
	cf.NewAssert(b, fn.NewCall(b, isValid, x).Result(0), "invalid")
	vector.NewPrint(b, x)
	fn.NewReturn(b)
	const want = `module {
  memref.global "private" @last : memref<i32> = uninitialized
  func.func private @isValid(i32) -> i1
  func.func @f(%arg0: i32) {
    %0 = memref.get_global @last : memref<i32>
    memref.store %arg0, %0[] : memref<i32>
    %1 = call @isValid(%arg0) : (i32) -> i1
    cf.assert %1, "invalid"
    vector.print %arg0 : i32
    return
  }
}`
	if diff := cmp.Diff(want, function.Parent().String()); diff != "" {
		t.Error(diff)
	}
}
