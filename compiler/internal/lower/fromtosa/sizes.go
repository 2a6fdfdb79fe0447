package fromtosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func known(n int64) ir.Mixed { return ir.KnownIndex(n) }

func isNegative(size ir.Mixed) bool {
	n, isKnown := size.ConstInt()
	return isKnown && n < 0
}

func (l *lowering) value(size ir.Mixed) *ir.Value { return arith.AsIndex(l.Builder, size) }

// sizes returns a tensor's sizes, in a new list. It builds each dynamic one once for an operation, so
// equal sizes can be told by being one value. Call it outside any body that is being built.
func (l *lowering) sizes(v *ir.Value) []ir.Mixed {
	if sizes, ok := l.knownSizes[v]; ok {
		return slices.Clone(sizes)
	}
	sizes := tensor.Sizes(l.Builder, v)
	l.sized(v, sizes)
	return sizes
}

// sized records the sizes of a tensor, and returns it.
func (l *lowering) sized(v *ir.Value, sizes []ir.Mixed) *ir.Value {
	if sizes != nil && !ir.HasStaticShape(v.Type()) {
		l.knownSizes[v] = slices.Clone(sizes)
	}
	return v
}

// resultSizes returns the sizes of the result. It calls dynamic for those that the shape rule leaves open.
func (l *lowering) resultSizes(dynamic func(dim int) ir.Mixed) []ir.Mixed {
	sizes := make([]ir.Mixed, len(l.shape))
	for dim, size := range l.shape {
		if size == ir.Dynamic {
			sizes[dim] = dynamic(dim)
		} else {
			sizes[dim] = known(size)
		}
	}
	return sizes
}

// calculate applies an arith operation to two sizes, and folds it if it can.
func (l *lowering) calculate(def *ir.OpDef, x, y ir.Mixed) ir.Mixed {
	a, aKnown := x.ConstInt()
	b, bKnown := y.ConstInt()
	switch adds, multiplies := def == arith.AddI || def == arith.SubI, def == arith.MulI || def == arith.DivSI; {
	case bKnown && (adds && b == 0 || multiplies && b == 1):
		return x
	case aKnown && (def == arith.AddI && a == 0 || def == arith.MulI && a == 1):
		return y
	case aKnown && bKnown && def == arith.AddI:
		return known(a + b)
	case aKnown && bKnown && def == arith.SubI:
		return known(a - b)
	case aKnown && bKnown && def == arith.MulI:
		if a != 0 && a*b/a != b {
			l.refuse("a size overflows 64 bits")
			return known(1)
		}
		return known(a * b)
	}
	return l.New(def, l.value(x), l.value(y)).Mixed()
}

func (l *lowering) sum(first ir.Mixed, others ...ir.Mixed) ir.Mixed {
	for _, other := range others {
		first = l.calculate(arith.AddI, first, other)
	}
	return first
}

func (l *lowering) product(factors ...ir.Mixed) ir.Mixed {
	total := known(1)
	for _, factor := range factors {
		total = l.calculate(arith.MulI, total, factor)
	}
	return total
}

// spread returns the distance from the first to the last of so many positions, gap apart.
func (l *lowering) spread(count, gap ir.Mixed) ir.Mixed {
	return l.product(l.calculate(arith.SubI, count, known(1)), gap)
}

// steps returns how many positions there are from 0 to span, stride apart.
func (l *lowering) steps(span, stride ir.Mixed) ir.Mixed {
	return l.sum(l.calculate(arith.DivSI, span, stride), known(1))
}

// shapeOperand returns the sizes in an operand of a shape type, in a new list.
func (l *lowering) shapeOperand(i int) []ir.Mixed {
	// The definitions come first, with a stack of our own since their chain may be long.
	for pending := []*ir.Value{l.op.Operand(i)}; len(pending) > 0; {
		v := pending[len(pending)-1]
		missing := slices.IndexFunc(v.Op().Operands(), func(operand *ir.Value) bool {
			_, done := l.shapeValues[operand]
			return tosa.IsShape(operand.Type()) && !done
		})
		if missing >= 0 {
			pending = append(pending, v.Op().Operand(missing))
			continue
		}
		if _, done := l.shapeValues[v]; !done {
			l.SetBefore(v.Op()) // where they serve every user
			l.shapeValues[v] = l.buildShape(v.Op())
			l.SetBefore(l.op)
		}
		pending = pending[:len(pending)-1]
	}
	return slices.Clone(l.shapeValues[l.op.Operand(i)])
}

// buildShape builds the sizes that an operation gives. If it refuses, they are as many ones.
func (l *lowering) buildShape(op *ir.Op) []ir.Mixed {
	if constant, ok := tosa.ConstantSizes(op.Result(0)); ok {
		return shaped.Indexes(constant...)
	}
	var sizes []ir.Mixed
	switch op.Name() {
	case "tosa.dim":
		return []ir.Mixed{l.New(tensor.Dim, op.Operand(0), l.index(op.Int("axis"))).Mixed()}
	case "tosa.concat_shape":
		for _, part := range op.Operands() {
			sizes = append(sizes, l.shapeValues[part]...)
		}
		return sizes
	case "tosa.slice_shape":
		all, length := l.shapeValues[op.Operand(0)], tosa.LengthOf(op.Result(0))
		start, ok := arith.SplatInt(op.Operand(1).Constant())
		if ok && int(start.Int64())+length <= len(all) {
			return all[start.Int64():][:length]
		}
		l.refuse("a 'tosa.slice_shape' that it uses has no constant start within its operand")
		return shaped.Repeat(1, length)
	case "tosa.const_shape":
		l.refuse("a shape that it uses has too many sizes")
		return nil
	}
	others := l.shapeValues[op.Operand(op.NumOperands()-1)]
	for i, size := range l.shapeValues[op.Operand(0)] {
		sizes = append(sizes, l.buildSize(op.Name(), size, others[i]))
	}
	return sizes
}

func (l *lowering) buildSize(name string, x, y ir.Mixed) ir.Mixed {
	bitLength := func(size ir.Mixed) ir.Mixed {
		zeros := l.New(math.CtLz, l.NewAs(arith.IndexCast, ir.I64, l.value(size)))
		return l.calculate(arith.SubI, known(64), l.NewAs(arith.IndexCast, ir.Index, zeros).Mixed())
	}
	switch name {
	case "tosa.add_shape":
		return l.sum(x, y)
	case "tosa.sub_shape":
		return l.calculate(arith.SubI, x, y)
	case "tosa.mul_shape":
		return l.product(x, y)
	case "tosa.max_shape":
		return l.calculate(arith.MaxSI, x, y)
	case "tosa.min_shape":
		return l.calculate(arith.MinSI, x, y)
	case "tosa.mod_shape":
		return l.calculate(arith.RemSI, x, y)
	case "tosa.div_floor_shape":
		return l.calculate(arith.DivSI, x, y)
	case "tosa.div_ceil_shape":
		return l.calculate(arith.DivSI, l.sum(x, y, known(-1)), y)
	case "tosa.exp2_shape":
		return l.calculate(arith.ShLI, known(1), x)
	case "tosa.log2_ceil_shape":
		return bitLength(l.sum(x, known(-1)))
	}
	return l.sum(bitLength(x), known(-1)) // log2_floor_shape
}

// orInferred returns a size, or what stands for it if it is -1.
func (l *lowering) orInferred(size ir.Mixed, inferred func() ir.Mixed) ir.Mixed {
	if n, ok := size.ConstInt(); ok && n == tosa.Inferred {
		return inferred()
	} else if ok {
		return size
	}
	return l.New(arith.Select, l.compare(num.EQ, l.value(size), l.index(tosa.Inferred)), l.value(inferred()), l.value(size)).Mixed()
}
