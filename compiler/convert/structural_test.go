package convert_test

import (
	"math"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// carriers passes a complex number through each kind of structural operation.
const carriers = `
!z = complex<f64>
func.func private @declared(!z {test.first}, i1 {test.second}) -> !z
func.func @add(%a: !z, %b: !z) -> !z {
  %sum = complex.add %a, %b : !z
  return %sum : !z
}
func.func @test(%z: !z, %n: index, %flag: i1) -> !z {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = call @add(%z, %z) : (!z, !z) -> !z
  %add = func.constant @add : (!z, !z) -> !z
  %chosen = arith.select %flag, %add, %add : (!z, !z) -> !z
  %b = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> !z {
    %next = func.call_indirect %chosen(%x, %z) : (!z, !z) -> !z
    scf.yield %next : !z
  }
  %c = scf.if %flag -> !z {
    scf.yield %b : !z
  } else {
    %poison = ub.poison : !z
    scf.yield %poison : !z
  }
  %d:2 = scf.while (%x = %c, %i = %c0) : (!z, index) -> (index, !z) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %x : index, !z
  } do {
  ^bb0(%i: index, %x: !z):
    %next = complex.add %x, %z : !z
    %j = arith.addi %i, %c1 : index
    scf.yield %next, %j : !z, index
  }
  %e = affine.for %i = 0 to %n iter_args(%x = %d#1) -> !z {
    %next = complex.add %x, %z : !z
    affine.yield %next : !z
  }
  %f = scf.index_switch %n -> !z
  case 3 { scf.yield %e : !z }
  default { scf.yield %z : !z }
  %g = arith.select %flag, %f, %z : !z
  cf.cond_br %flag, ^switch(%g : !z), ^switch(%z : !z)
^switch(%x: !z):
  %k = arith.index_cast %n : index to i32
  cf.switch %k : i32, [default: ^end(%z : !z), 1: ^end(%a : !z), 3: ^jump(%flag, %x : i1, !z)]
^jump(%unused: i1, %y: !z):
  cf.br ^end(%y : !z)
^unreachable(%dead: !z):
  cf.br ^end(%dead : !z)
^end(%result: !z):
  return %result : !z
}`

const reduction = `
func.func @reduce(%z: complex<f64>, %n: index) -> complex<f64> {
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%z) -> complex<f64> {
    scf.reduce(%z : complex<f64>) {
    ^bb0(%x: complex<f64>, %y: complex<f64>):
      scf.reduce.return %y : complex<f64>
    }
  }
  return %sum : complex<f64>
}`

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	registry := ir.NewRegistry(affine.Dialect, arith.Dialect, cf.Dialect, cmplx.Dialect, fn.Dialect, scf.Dialect, ub.Dialect)
	file, err := syntax.Parse([]byte(text), syntax.Config{Registry: registry})
	testenv.Check(t, err)
	return file.Op
}

// converted applies a conversion to root, and returns the text of the module, which must be valid.
func converted(t *testing.T, c *convert.Conversion, module, root *ir.Op) string {
	t.Helper()
	testenv.Check(t, c.Apply(t.Context(), root))
	if err := ir.Verify(module); err != nil {
		t.Fatalf("%v\n%v", err, module)
	}
	return module.String()
}

// replacing returns the structural conversion that turns one type into another.
func replacing(from, to ir.Type) *convert.Conversion {
	c := &convert.Conversion{Types: convert.Types{Convert: func(t ir.Type) ir.Type {
		if t == from {
			return to
		}
		return t
	}}}
	c.AddStructural()
	return c
}

func TestStructuralSplitsAType(t *testing.T) {
	module := parse(t, carriers)
	text := converted(t, splitComplex(), module, module)
	if strings.Contains(text, "complex") || strings.Contains(text, "unrealized") ||
		!strings.Contains(text, "@declared(f64 {test.first}, f64 {test.first}, i1 {test.second}) -> (f64, f64)") {
		t.Errorf("it is not wholly converted:\n%s", text)
	}
	float := func(x float64) interp.Value { return interp.Value{Bits: math.Float64bits(x)} }
	results, err := interp.New(t.Context(), interp.Options{}).Call(module.Body().Last(), float(1), float(10), interp.Value{Bits: 3}, interp.FromBool(true))
	testenv.Check(t, err)
	if results[0] != float(11) || results[1] != float(110) {
		t.Errorf("11 times 1+10i is %v", results)
	}
}

func TestStructuralKeepsWhatSteers(t *testing.T) {
	for _, from := range []ir.Type{ir.Index, ir.I1, ir.I32} {
		module := parse(t, carriers+reduction)
		text := converted(t, replacing(from, ir.I64), module, module)
		if from == ir.Type(ir.Index) && !strings.Contains(text, "(complex<f64>, i64) -> (i64, complex<f64>)") {
			t.Errorf("the loop's index is not converted:\n%s", text)
		}
	}
}

func TestStructuralConvertsAReduction(t *testing.T) {
	module := parse(t, reduction)
	from := module.Body().First().Body().Arg(0).Type()
	if text := converted(t, replacing(from, ir.I64), module, module); strings.Contains(text, "complex") {
		t.Errorf("it is not wholly converted:\n%s", text)
	}
}

func TestStructuralInOneFunctionKeepsItsSignature(t *testing.T) {
	module := parse(t, carriers)
	text := converted(t, splitComplex(), module, module.Body().Last())
	if !strings.Contains(text, "@test(%arg0: complex<f64>") || !strings.Contains(text, "-> (f64, f64) {") {
		t.Errorf("want the old signature around new loops:\n%s", text)
	}
}

func TestStructuralSaysWhatItCannotConvert(t *testing.T) {
	for want, c := range map[string]*convert.Conversion{
		"'func.func' that was explicitly marked illegal: the type 'index' has no converted form": replacing(ir.Index, nil),
		"cannot become 2 values": splitComplex(),
	} {
		if err := c.Apply(t.Context(), parse(t, reduction)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
