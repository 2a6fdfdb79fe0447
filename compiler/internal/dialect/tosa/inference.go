package tosa

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// inference is one use of an operator's shape rule. Sizes that are not known are ir.Dynamic, and a
// shape whose rank is not known is nil. When the operation runs, all are known.
type inference struct {
	op      *ir.Op
	in      [][]int64       // the shapes of the operands
	arrays  []*interp.Array // their values, if the operation is running
	results [][]int64       // nil if the rule gives no answer
	err     error           // the first way in which the operands do not suit the operator
}

// ResultShapes returns the shapes of an operator's results when its operands have these types. A
// shape is nil if its rank is not known. The error says why such operands cannot go together.
func ResultShapes(op *ir.Op, operands []ir.Type) ([][]int64, error) {
	s := inference{op: op, in: make([][]int64, len(operands))}
	for i, t := range operands {
		s.in[i] = shapeOfType(t)
	}
	if o := ir.As[*operator](op); o != nil {
		o.shapes(&s)
	}
	return s.results, s.err
}

// fail notes that the operands do not suit the operator. The rule goes on as well as it can.
func (s *inference) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

// give adds the shape of the next result.
func (s *inference) give(shape []int64) {
	if ir.HasNegativeSize(shape) {
		s.fail("its result would have the shape [%s]", dimList(shape))
		return
	}
	s.results = append(s.results, shape)
}

// dims returns the shape of an operand that must have a certain rank.
func (s *inference) dims(operand, rank int) []int64 {
	shape := s.in[operand]
	if shape != nil && len(shape) == rank {
		return shape
	}
	if shape != nil {
		s.fail("operand #%d has rank %d, not %d", operand, len(shape), rank)
	}
	return unknownSizes(rank)
}

// same returns what is known about a size that two operands share.
func (s *inference) same(what string, a, b int64) int64 {
	if differ(a, b) {
		s.fail("its operands disagree on %s: %d and %d", what, a, b)
	}
	if a == ir.Dynamic {
		return b
	}
	return a
}

// axis returns the operation's axis, and whether the first operand is known to have it.
func (s *inference) axis() (int, bool) {
	axis, shape := s.op.Int("axis"), s.in[0]
	if shape != nil && (axis < 0 || axis >= int64(len(shape))) {
		s.fail("an operand of rank %d has no axis %d", len(shape), axis)
		return 0, false
	}
	return int(axis), shape != nil
}

// sizes returns the numbers in an operand of a shape type, and whether they are known.
func (s *inference) sizes(operand int) ([]int64, bool) {
	if s.arrays == nil {
		return ConstantSizes(s.op.Operand(operand))
	}
	return interp.Elements[int64](s.arrays[operand]), true
}

func unknownSizes(rank int) []int64 { return slices.Repeat([]int64{ir.Dynamic}, rank) }

// dimList writes a shape with commas, and a question mark for a size that is not known.
func dimList(shape []int64) string {
	w := new(ir.Writer)
	for i, size := range shape {
		w.Comma(i).Dim(size)
	}
	return w.String()
}

func shapeOfInput(s *inference) { s.give(s.in[0]) }

// steps returns how many positions there are from 0 to span, stride apart. The last must be at span.
func (s *inference) steps(span, stride int64) int64 {
	if span == ir.Dynamic {
		return ir.Dynamic
	}
	if span < 0 || span%stride != 0 {
		s.fail("steps of %d do not exactly cover a distance of %d", stride, span)
	}
	return span/stride + 1
}

// sum adds sizes, of which any may be unknown.
func sum(terms ...int64) int64 {
	total := int64(0)
	for _, term := range terms {
		total = shaped.Add(total, term)
	}
	return total
}

// spread returns the distance from the first to the last of so many positions, gap apart.
func spread(count, gap int64) int64 { return shaped.Mul(shaped.Add(count, -1), gap) }

// broadcast returns the shape that two stretch to, aligned at their ends, and false if there is none.
func broadcast(a, b []int64) ([]int64, bool) {
	if len(a) < len(b) {
		a, b = b, a
	}
	if slices.Equal(a, b) {
		return a, true
	}
	shape := slices.Clone(a)
	for i, size := range b {
		own := &shape[len(a)-len(b)+i]
		switch {
		case size == 1 || size == *own:
		case *own == 1 || *own == ir.Dynamic:
			*own = size
		case size != ir.Dynamic:
			return nil, false
		}
	}
	return shape, true
}

// broadcastOf returns the rule of an operator whose first operands stretch to one shape.
func broadcastOf(count int) func(s *inference) {
	return func(s *inference) {
		shape := s.in[0]
		for _, other := range s.in[:count] {
			if other == nil {
				s.give(nil)
				return
			}
			both, ok := broadcast(shape, other)
			if !ok || len(shape) != len(other) {
				s.fail("the shapes [%s] and [%s] cannot be broadcast together", dimList(shape), dimList(other))
				return
			}
			shape = both
		}
		s.give(shape)
	}
}

// inferTypes makes the verifier hold an operator's result to its shape rule.
func inferTypes(def *ir.OpDef) *ir.OpDef {
	def.Infer = func(op *ir.Op) ([]ir.Type, error) {
		if op.NumOperands() == 0 || !ir.IsTensor(op.Operand(0).Type()) {
			return nil, op.Errorf("needs a tensor as its first operand")
		}
		shapes, err := ResultShapes(op, op.OperandTypes())
		if len(shapes) == 0 {
			return nil, op.PlainErrorf("%v", err)
		}
		return []ir.Type{tensorType(shapes[0], elemOf(op.Operand(0)))}, nil
	}
	def.Impls = append(def.Impls, &ir.LooseInference{Compatible: func(inferred, actual []ir.Type) bool {
		return ir.ElemOrSelf(inferred[0]) == ir.ElemOrSelf(actual[0]) && ir.CompatibleShapes(inferred[0], actual[0])
	}})
	return def
}
