package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func matrixOps() []*ir.OpDef {
	matrix, vector := anyOfKind[*MatrixType]("matrix"), vectors(oneIEEE)
	scalable := ir.AnyOf("", matrix, coopMatrices(oneIEEE))
	ofFloats := scalars("Matrix of 16/32/64-bit float values", func(t ir.Type) bool { return matrix.Match(t) && isIEEE(storedScalar(t)) })
	row := func(name string, opcode uint32, result *ir.Constraint, verify func(*ir.Op) error, eval ir.Meaning, operands ...ir.Slot) *ir.OpDef {
		types := "type($" + operands[0].Name + ")"
		if len(operands) > 1 {
			types += " `,` type($" + operands[1].Name + ")"
		}
		def := &ir.OpDef{
			Operands: operands, Results: ir.Slots(result, "result"), Traits: ir.Pure, Verify: verify, Eval: eval,
			Format: "operands attr-dict `:` " + types,
		}
		if result == scalable {
			def.Rules = []ir.TypeRule{ir.AllMatch("matrix", "result")}
		} else {
			def.Format += " `->` type($result)"
		}
		if at, ok := map[string]int{"spirv.VectorTimesMatrix": 0, "spirv.MatrixTimesVector": 1}[name]; ok {
			def.Rules = []ir.TypeRule{sameElemTypes("vector, result", at)}
		}
		return needing("Matrix", core(name, opcode, 0, def))
	}
	return []*ir.OpDef{
		row("spirv.Transpose", 84, matrix, verifyTranspose, onScalars(transpose), ir.One("matrix", matrix)),
		row("spirv.MatrixTimesScalar", 143, scalable, verifyScaling, onVectors(scaled), ir.One("matrix", scalable), ir.One("scalar", oneIEEE)),
		row("spirv.VectorTimesMatrix", 144, vector, verifyVectorTimesMatrix, product, ir.One("vector", vector), ir.One("matrix", ofFloats)),
		row("spirv.MatrixTimesVector", 145, vector, verifyMatrixTimesVector, product, ir.One("matrix", ofFloats), ir.One("vector", vector)),
		row("spirv.MatrixTimesMatrix", 146, matrix, verifyMatrixTimesMatrix, product, ir.Slots(matrix, "leftmatrix", "rightmatrix")...),
	}
}

func rows(t ir.Type) int64 { return NumElements(ElemType(t, 0)) }

func transpose(op *ir.Op, in [][]num.Int) []num.Int {
	out, height, width := make([]num.Int, len(in[0])), int(rows(op.Type())), int(NumElements(op.Type()))
	for i := range out {
		out[i] = in[0][i%height*width+i/height]
	}
	return out
}

// product multiplies matrices. A vector is one row on the left, and one column on the right.
var product = interp.Prepare(func(op *ir.Op) interp.Do {
	depth := int(NumElements(op.Operand(0).Type()))
	return onVectors(func(in [][]num.Float) []num.Float {
		height, width := len(in[0])/depth, len(in[1])/depth
		return each(height*width, func(i int) num.Float {
			row := each(depth, func(k int) num.Float { return in[0][k*height+i%height] })
			return dot(row, in[1][i/height*depth:])
		})
	})
})

func verifyTranspose(op *ir.Op) error {
	switch from, to := op.Operand(0).Type(), op.Type(); {
	case rows(from) != NumElements(to):
		return op.PlainErrorf("input matrix rows count must be equal to output matrix columns count")
	case NumElements(from) != rows(to):
		return op.PlainErrorf("input matrix columns count must be equal to output matrix rows count")
	case storedScalar(from) != storedScalar(to):
		return op.PlainErrorf("input and output matrices must have the same component type")
	}
	return nil
}

func verifyScaling(op *ir.Op) error {
	if storedScalar(op.Type()) != op.Operand(1).Type() {
		return op.Errorf("input matrix components' type and scaling value must have the same type")
	}
	return nil
}

func verifyVectorTimesMatrix(op *ir.Op) error {
	switch vector, matrix := op.Operand(0).Type(), op.Operand(1).Type(); {
	case rows(matrix) != NumElements(vector):
		return op.Errorf("number of components in vector must equal the number of components in each column in matrix")
	case NumElements(matrix) != NumElements(op.Type()):
		return op.Errorf("number of columns in matrix must equal the number of components in result")
	case storedScalar(matrix) != storedScalar(op.Type()):
		return op.Errorf("matrix must be a matrix with the same component type as the component type in result")
	}
	return nil
}

func verifyMatrixTimesVector(op *ir.Op) error {
	switch matrix, vector := op.Operand(0).Type(), op.Operand(1).Type(); {
	case NumElements(matrix) != NumElements(vector):
		return op.Errorf("matrix columns (%d) must match vector operand size (%d)", NumElements(matrix), NumElements(vector))
	case rows(matrix) != NumElements(op.Type()):
		return op.Errorf("result size (%d) must match the matrix rows (%d)", NumElements(op.Type()), rows(matrix))
	case storedScalar(matrix) != storedScalar(op.Type()):
		return op.Errorf("matrix and result element types must match")
	}
	return nil
}

func verifyMatrixTimesMatrix(op *ir.Op) error {
	switch left, right, result := op.Operand(0).Type(), op.Operand(1).Type(), op.Type(); {
	case NumElements(left) != rows(right):
		return op.PlainErrorf("left matrix columns' count must be equal to the right matrix rows' count")
	case NumElements(right) != NumElements(result):
		return op.PlainErrorf("right and result matrices must have equal columns' count")
	case storedScalar(right) != storedScalar(result):
		return op.PlainErrorf("right and result matrices' component type must be the same")
	case storedScalar(left) != storedScalar(result):
		return op.PlainErrorf("left and result matrices' component type must be the same")
	case rows(left) != rows(result):
		return op.PlainErrorf("left and result matrices must have equal rows' count")
	}
	return nil
}
