package linalg

import (
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// function is a computation on elements that named operations are made of.
type function struct {
	name                  string
	floats, ints, boolean *ir.OpDef // for each kind of element; nil if it is refused
	refusal               string
}

// In the order of their enumerations.
var (
	unaryFunctions = [...]function{
		{name: "exp", floats: math.Exp}, {name: "log", floats: math.Log}, {name: "abs", floats: math.AbsF},
		{name: "ceil", floats: math.Ceil}, {name: "floor", floats: math.Floor}, {name: "negf", floats: arith.NegF},
		{name: "reciprocal", floats: arith.DivF}, {name: "round", floats: math.Round}, {name: "sqrt", floats: math.Sqrt},
		{name: "rsqrt", floats: math.RSqrt}, {name: "square", floats: arith.MulF}, {name: "tanh", floats: math.Tanh},
		{name: "erf", floats: math.Erf},
	}
	binaryFunctions = [...]function{
		{"add", arith.AddF, arith.AddI, arith.OrI, ""},
		{"sub", arith.SubF, arith.SubI, nil, "sub with bools"},
		{"mul", arith.MulF, arith.MulI, arith.AndI, ""},
		{"div", arith.DivF, arith.DivSI, nil, "div with bools"},
		{"div_unsigned", nil, arith.DivUI, nil, "unsigned div not on uint"},
		{"max_signed", arith.MaximumF, arith.MaxSI, arith.MaxSI, ""},
		{"min_signed", arith.MinimumF, arith.MinSI, arith.MinSI, ""},
		{"max_unsigned", nil, arith.MaxUI, nil, "unsigned max not on uint"},
		{"min_unsigned", nil, arith.MinUI, nil, "unsigned min not on uint"},
		{"powf", math.PowF, math.PowF, math.PowF, ""},
	}
)

func namesOf(functions []function) []string {
	names := make([]string, len(functions))
	for i, f := range functions {
		names[i] = f.name
	}
	return names
}

func lookup(functions []function, name string) *function {
	for i := range functions {
		if functions[i].name == name {
			return &functions[i]
		}
	}
	return nil
}

// body builds what a named operation yields, from an element of each operand.
type body func(s *scalars, args []*ir.Value) *ir.Value

// scalars builds the body of a named operation. After an error it goes on with stand-in values.
type scalars struct {
	*ir.Builder
	attr     func(name string) ir.Attr // of the operation
	warnings []error
	err      error
}

func (s *scalars) fail(standIn *ir.Value, err error) *ir.Value {
	if s.err == nil {
		s.err = err
	}
	return standIn
}

var errNotNumeric = errors.New("unsupported non numeric type")

// apply builds the function of that name, which takes its operands from the start of args.
func (s *scalars) apply(name string, args ...*ir.Value) *ir.Value {
	if f := lookup(unaryFunctions[:], name); f != nil {
		return s.unary(f, args[0])
	}
	if f := lookup(binaryFunctions[:], name); f != nil {
		return s.binary(f, args[0], args[1])
	}
	return s.NewAs(arith.Select, args[2].Type(), args[:3]...)
}

func (s *scalars) unary(f *function, x *ir.Value) *ir.Value {
	t := x.Type()
	switch {
	case !ir.IsFloat(t):
		return s.fail(x, errNotNumeric)
	case f.name == "reciprocal":
		return s.NewAs(f.floats, t, arith.NewFloat(s.Builder, t, 1), x)
	case f.name == "square":
		return s.NewAs(f.floats, t, x, x)
	}
	return s.NewAs(f.floats, t, x)
}

func (s *scalars) binary(f *function, x, y *ir.Value) *ir.Value {
	both := func(is func(ir.Type) bool) bool { return is(x.Type()) && is(y.Type()) }
	var def *ir.OpDef
	switch {
	case both(ir.IsFloat):
		def = f.floats
	case both(func(t ir.Type) bool { return ir.IsInt(t) && ir.BitWidth(t) == 1 }):
		def = f.boolean
	case both(ir.IsInt):
		def = f.ints
	case both(func(t ir.Type) bool { return ir.Is[*ir.ComplexType](t) }):
		switch f.name {
		case "add", "sub", "mul", "div":
			def = cmplx.Named(f.name)
		default:
			return s.fail(x, fmt.Errorf("unsupported operation: %s of complex numbers", f.name))
		}
	default:
		return s.fail(x, fmt.Errorf("%s: expects allComplex, allFloatingPoint, or allInteger, got '%v' and '%v'",
			"Cannot build binary Linalg operation", x.Type(), y.Type()))
	}
	if def == nil {
		return s.fail(x, errors.New("unsupported operation: "+f.refusal))
	}
	return s.NewAs(def, x.Type(), x, y)
}

// cast converts x to the type of like, as signed unless the operation's "cast" says otherwise.
func (s *scalars) cast(x, like *ir.Value) *ir.Value {
	return s.castAs(x, like, s.attr(castAttr) != typeFn.Attr(castUnsigned))
}

func (s *scalars) castAs(x, like *ir.Value, signed bool) *ir.Value {
	if converted := Convert(s.Builder, x, like.Type(), signed); converted != nil {
		return converted
	}
	s.warnings = append(s.warnings,
		ir.Errorf(x.Loc(), "could not cast operand of type '%v' to '%v'", x.Type(), like.Type()).WithSeverity(ir.Warning))
	return x
}

// Convert builds the one cast from a number to another type of number, or returns nil if there is none.
func Convert(b *ir.Builder, x *ir.Value, to ir.Type, signed bool) *ir.Value {
	pick := func(ifSigned, otherwise *ir.OpDef) *ir.Value {
		if signed {
			return b.NewAs(ifSigned, to, x)
		}
		return b.NewAs(otherwise, to, x)
	}
	switch from := x.Type(); {
	case from == to:
		return x
	case ir.Is[*ir.ComplexType](to):
		return convertToComplex(b, x, to.(*ir.ComplexType), signed)
	case ir.IsFloat(from) && ir.IsInt(to):
		return pick(arith.FPToSI, arith.FPToUI)
	case ir.IsInt(from) && ir.IsFloat(to):
		return pick(arith.SIToFP, arith.UIToFP)
	case ir.IsIndex(from) && ir.IsInt(to):
		return b.NewAs(arith.IndexCast, to, x)
	case !ir.IsIntOrFloat(from) || !ir.IsIntOrFloat(to) || ir.BitWidth(from) == ir.BitWidth(to):
		return nil
	case ir.IsInt(to):
		return arith.CastInt(b, x, to, signed)
	case ir.BitWidth(to) > ir.BitWidth(from):
		return b.NewAs(arith.ExtF, to, x)
	}
	return b.NewAs(arith.TruncF, to, x)
}

func convertToComplex(b *ir.Builder, x *ir.Value, to *ir.ComplexType, signed bool) *ir.Value {
	var re, im *ir.Value
	switch from, isComplex := x.Type().(*ir.ComplexType); {
	case !ir.IsFloat(to.Elem):
	case isComplex && ir.IsFloat(from.Elem):
		re, im = b.New(cmplx.Re, x), b.New(cmplx.Im, x)
		re, im = Convert(b, re, to.Elem, signed), Convert(b, im, to.Elem, signed)
	case ir.IsIntOrFloat(x.Type()):
		re, im = Convert(b, x, to.Elem, signed), arith.NewZero(b, to.Elem)
	}
	if re == nil {
		return nil
	}
	return b.NewAs(cmplx.Create, to, re, im)
}

// The bodies.

func firstInput(_ *scalars, args []*ir.Value) *ir.Value { return args[0] }

func castInput(s *scalars, args []*ir.Value) *ir.Value { return s.cast(args[0], args[1]) }

func applying(name string) body {
	return func(s *scalars, args []*ir.Value) *ir.Value { return s.apply(name, args...) }
}

// multiplyAdd is out + x * y. With two more inputs, those are subtracted from x and y first.
func multiplyAdd(s *scalars, args []*ir.Value) *ir.Value {
	out := args[len(args)-1]
	factor := func(i int) *ir.Value {
		x := s.cast(args[i], out)
		if len(args) > 3 {
			x = s.apply("sub", x, s.cast(args[i+2], out))
		}
		return x
	}
	return s.apply("add", out, s.apply("mul", factor(0), factor(1)))
}

// pooling combines the input with the output. The second operand only gives the window's shape.
func pooling(name string, signed bool) body {
	return func(s *scalars, args []*ir.Value) *ir.Value {
		return s.apply(name, args[2], s.castAs(args[0], args[2], signed))
	}
}

// randomElement is the body of fill_rng_2d: a linear congruential step for each counter, from a seed,
// scaled to lie between two bounds. The operations are in MLIR's order.
func randomElement(s *scalars, args []*ir.Value) *ir.Value {
	low, high, seed, out := args[0], args[1], args[2], args[3]
	integer := func(n int64, cast *ir.OpDef, t ir.Type) *ir.Value {
		return s.NewAs(cast, t, arith.NewInt(s.Builder, ir.I64, n))
	}
	counter := func(dim int) *ir.Value { return s.NewAs(arith.IndexCast, ir.I32, NewIndex(s.Builder, dim)) }
	step := func(counter, state *ir.Value) *ir.Value {
		product := s.apply("mul", s.apply("add", counter, state), integer(1103515245, arith.TruncI, ir.I32))
		return s.apply("add", product, integer(12345, arith.TruncI, ir.I32))
	}
	offset, column, row := integer(2147483647, arith.SIToFP, ir.F64), counter(1), counter(0)
	random := s.apply("add", offset, s.NewAs(arith.SIToFP, ir.F64, step(column, step(row, seed))))
	scale := s.apply("mul", s.apply("sub", high, low), arith.NewFloat(s.Builder, ir.F64, 2.3283064e-10))
	return s.castAs(s.apply("add", s.apply("mul", random, scale), low), out, true)
}
