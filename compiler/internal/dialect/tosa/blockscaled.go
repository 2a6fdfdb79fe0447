package tosa

import (
	"fmt"
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// blockScaledOps declares the operators on micro-scaling formats, in which each block of elements
// along the last dimension shares a scale that is a power of two.
func blockScaledOps(c *constraints) []*ir.OpDef {
	isData := func(t ir.Type) bool {
		return isFloatOf(t, num.F8E4M3FN, num.F8E5M2, num.F4E2M1FN, num.F6E2M3FN, num.F6E3M2FN) || mxint8Type.Declares(t)
	}
	isScale := func(t ir.Type) bool { return isFloatOf(t, num.F8E8M0FNU) }
	ofRank3 := func(summary string, elem func(ir.Type) bool) *ir.Constraint {
		return tensorOf(fmt.Sprintf("tosa-conformant unranked tensor of %s values or 3D tensor of %[1]s values", summary), elem, hasRank(3))
	}
	data, scales := tensorOf(atLeast1DSummary, isData, hasDimension), tensorOf(atLeast1DSummary, isScale, hasDimension)
	matrices, matrixScales := ofRank3("micro-scaling format number", isData), ofRank3("micro-scaling format scale number", isScale)
	attrs, sizeSyntax := []ir.AttrSlot{ir.Required("block_size", blockSize.Kind())}, enumSyntax("block_size", blockSize, "block_size")
	return []*ir.OpDef{
		declare(&ir.OpDef{
			Name:     "tosa.cast_from_block_scaled",
			Operands: []ir.Slot{ir.One("input_data", data), ir.One("input_scale", scales)},
			Results:  ir.Slots(c.atLeast1D, "output_data"),
			Attrs:    attrs,
			Syntax:   sizeSyntax,
			Verify:   func(op *ir.Op) error { return verifyBlockCast(op, "input", op.Operand(0), op.Operand(1)) },
		}, operator{shapes: fromBlocksShape, run: runFromBlocks}),
		declare(&ir.OpDef{
			Name:      "tosa.cast_to_block_scaled",
			Operands:  ir.Slots(c.atLeast1D, "input_data"),
			Results:   []ir.Slot{ir.One("output_data", data), ir.One("output_scale", scales)},
			Attrs:     attrs,
			Syntax:    sizeSyntax,
			NameValue: ir.NameBySlot,
			Verify:    func(op *ir.Op) error { return verifyBlockCast(op, "output", op.Result(0), op.Result(1)) },
		}, operator{shapes: toBlocksShape, run: runToBlocks}),
		declare(&ir.OpDef{
			Name: "tosa.matmul_t_block_scaled",
			Operands: []ir.Slot{
				ir.One("a_data", matrices), ir.One("a_scale", matrixScales), ir.One("b_data", matrices), ir.One("b_scale", matrixScales),
			},
			Results: ir.Slots(c.ofRank[3], "output_data"),
			Attrs:   attrs,
			Syntax:  sizeSyntax,
			Verify:  verifyBlockMatmul,
		}, operator{shapes: blockMatmulShape, run: runBlockMatmul}),
	}
}

// verifyBlockCast checks either cast. Side says whether the data and the scales are its input or its output.
func verifyBlockCast(op *ir.Op, side string, data, scales *ir.Value) error {
	in, size := shapeOf(op.Operand(0)), op.Int("block_size")
	if !compatible(in, shapeOf(op.Result(0))) {
		return op.Errorf("require compatible shapes for input_data ('%v') and output_data ('%v')", op.Operand(0).Type(), op.Result(0).Type())
	}
	if in != nil && in[len(in)-1] != ir.Dynamic && in[len(in)-1]%size != 0 {
		return op.Errorf("expect last dimension of input_data (%d) to be divisible by block_size (%d)", in[len(in)-1], size)
	}
	elements, blocks := shapeOf(data), shapeOf(scales)
	if elements == nil || blocks == nil {
		return nil
	}
	last := len(elements) - 1
	if len(elements) != len(blocks) || !ir.CompatibleDims(elements[:last], blocks[:last]) {
		return op.Errorf("require compatible shapes for %s_data ('%v') and %[1]s_scale ('%[3]v') except for the last dimension",
			side, data.Type(), scales.Type())
	}
	if elements[last] != ir.Dynamic && differ(blocks[last], elements[last]/size) {
		return op.Errorf("expect last dimension of %s_scale (%d) to be equal to last dimension of %[1]s_data / block_size (%[3]d)",
			side, blocks[last], elements[last]/size)
	}
	return nil
}

// scalesShape returns the shape of the scales for data of a shape.
func scalesShape(s *inference, data []int64) []int64 {
	if data == nil {
		return nil
	}
	if len(data) == 0 {
		s.fail("a tensor of rank 0 has no blocks")
		return nil
	}
	shape, last, size := slices.Clone(data), len(data)-1, s.op.Int("block_size")
	if data[last] != ir.Dynamic {
		if data[last]%size != 0 {
			s.fail("%d elements do not make blocks of %d", data[last], size)
		}
		shape[last] /= size
	}
	return shape
}

// checkScales checks an operand against the one after it, which has its scales.
func checkScales(s *inference, operand int) {
	if !compatible(scalesShape(s, s.in[operand]), s.in[operand+1]) {
		s.fail("data of the shape [%s] cannot have scales of the shape [%s]", dimList(s.in[operand]), dimList(s.in[operand+1]))
	}
}

func fromBlocksShape(s *inference) {
	checkScales(s, 0)
	s.give(s.in[0])
}

func toBlocksShape(s *inference) {
	s.give(s.in[0])
	s.give(scalesShape(s, s.in[0]))
}

// mxint8Unit is what 1 stands for in an mxint8.
const mxint8Unit = 1.0 / 64

// asFloats returns an operand in a micro-scaling format as floats of type n.
func asFloats(r *run, operand int, n number) *interp.Array {
	if !n.isFloat() {
		r.unsupported(n.t)
	}
	in := r.in[operand]
	if !mxint8Type.Declares(elemOf(r.op.Operand(operand))) {
		return r.converted(in, r.operand(operand), n, 0)
	}
	return r.mapped(n.t, in.Shape, interp.Kernel{Word: func(x, _, _ uint64) (uint64, num.Fault) {
		return n.fromFloat(float64(int8(x)) * mxint8Unit), num.OK
	}}, in)
}

func runFromBlocks(r *run) {
	n := r.output()
	data, scales := asFloats(r, 0, n), asFloats(r, 1, n)
	blocks := []int64{int64(scales.Len()), r.op.Int("block_size")}
	out := r.mapped(n.t, blocks, interp.Kernel{Word: n.multiply()}, data.Reshaped(blocks), scales.Reshaped([]int64{blocks[0], 1}))
	r.give(out.Reshaped(r.shapes[0]))
}

// A block's scale is the least power of two that brings its greatest magnitude below the largest
// number of the format. For f8E4M3FN it may bring it to that number as well.
func runToBlocks(r *run) {
	n, t, size := r.operand(0), elemOf(r.op.Result(0)), int(r.op.Int("block_size"))
	if !n.isFloat() {
		r.unsupported(n.t)
	}
	largest := 127 * mxint8Unit
	encode := func(v float64) uint64 { return uint64(uint8(int8(math.RoundToEven(v / mxint8Unit)))) }
	if ir.IsFloat(t) {
		largest, encode = ir.FloatFormat(t).Largest(false).Float64(), r.output().fromFloat
	}
	in, data, scales := r.in[0], r.result(), r.result()
	for block := range scales.Len() {
		magnitude, poison := 0.0, false
		for i := block * size; i < (block+1)*size; i++ {
			magnitude, poison = max(magnitude, math.Abs(n.float(in.Bits(i)))), poison || in.IsPoison(i)
		}
		fraction, exponent := math.Frexp(magnitude / largest)
		if fraction == 0.5 && isFloatOf(t, num.F8E4M3FN) {
			exponent--
		}
		const leastExponent, greatestExponent = -127, 127
		scale := math.Ldexp(1, min(max(choose(magnitude == 0, leastExponent, exponent), leastExponent), greatestExponent))
		finite := !math.IsNaN(magnitude) && !math.IsInf(magnitude, 0)
		if !finite {
			scale = math.NaN()
		}
		store(scales, block, num.FromFloat64(num.F8E8M0FNU, scale).Word(), poison)
		for i := block * size; i < (block+1)*size; i++ {
			// Under a scale that is a NaN the elements do not count, and not every format has a NaN.
			store(data, i, encode(choose(finite, n.float(in.Bits(i))/scale, 0)), poison)
		}
	}
}

func verifyBlockMatmul(op *ir.Op) error {
	if err := verifySameElements(op, op.Operand(0), op.Operand(2), "A_data and B_data"); err != nil {
		return err
	}
	// The sizes by the specification's letters; B stands for C / block_size.
	known := map[rune]int64{'N': ir.Dynamic, 'D': ir.Dynamic, 'H': ir.Dynamic, 'W': ir.Dynamic, 'C': ir.Dynamic, 'B': ir.Dynamic}
	names := map[rune]string{'N': "batch", 'D': "batch", 'H': "height", 'W': "width", 'C': "channels", 'B': "C/block_size"}
	for i, dims := range []string{"NHC", "NHB", "DWC", "DWB"} {
		for dim, size := range shapeOf(op.Operand(i)) {
			letter := rune(dims[dim])
			if differ(known[letter], size) {
				return op.Errorf("expected %s of %s to match size %d, got %d", names[letter], op.Def.Operands[i].Name, known[letter], size)
			}
			if size != ir.Dynamic {
				known[letter] = size
			}
		}
	}
	if differ(known['N'], known['D']) && known['D'] != 1 {
		return op.Errorf("expect B matrix batch size to be broadcast compatible with A, got D=%d vs N=%d", known['D'], known['N'])
	}
	if channels, size := known['C'], op.Int("block_size"); channels != ir.Dynamic && channels%size != 0 {
		return op.Errorf("expect C to be a multiple of block size, got C=%d, block_size=%d", channels, size)
	} else if channels != ir.Dynamic && differ(known['B'], channels/size) {
		return op.Errorf("expect scale operands dimension 2 to equal C/block_size (%d/%d), got %d", channels, size, known['B'])
	}
	want := []int64{choose(known['N'] == ir.Dynamic, known['D'], known['N']), known['H'], known['W']}
	if out := shapeOf(op.Result(0)); !compatible(out, want) {
		return op.Errorf("expected output shape %s to be compatible with expected output shape %s", dimList(out), dimList(want))
	}
	return nil
}

func blockMatmulShape(s *inference) {
	checkScales(s, 0)
	checkScales(s, 2)
	a, aScales, b, bScales := s.dims(0, 3), s.dims(1, 3), s.dims(2, 3), s.dims(3, 3)
	s.same("the length of a row", a[2], b[2])
	batch := s.same("the batch size", a[0], aScales[0])
	if other := s.same("the batch size", b[0], bScales[0]); other != 1 {
		batch = s.same("the batch size", batch, other)
	}
	s.give([]int64{batch, s.same("the height", a[1], aScales[1]), s.same("the width", b[1], bScales[1])})
}

// The products of each block are summed, and that sum is scaled and added to the result.
func runBlockMatmul(r *run) {
	n, size := r.output(), int(r.op.Int("block_size"))
	a, aScales, b, bScales := asFloats(r, 0, n), asFloats(r, 1, n), asFloats(r, 2, n), asFloats(r, 3, n)
	out := r.result()
	height, width, blocks := int(out.Shape[1]), int(out.Shape[2]), int(aScales.Shape[2])
	multiplyAdd := func(total, x, y uint64) uint64 { return num.FAdd.Word(total, num.FMul.Word(x, y, n.format), n.format) }
	r.Parallel(out.Len(), int64(blocks*size), func(start, end int) {
		for i := start; i < end; i++ {
			aRow, bRow := i/width, i/width/height%int(b.Shape[0])*width+i%width
			total, poison := uint64(0), false
			for block := range blocks {
				x, y, part := aRow*blocks+block, bRow*blocks+block, uint64(0)
				for k := range size {
					part = multiplyAdd(part, a.Bits(x*size+k), b.Bits(y*size+k))
					poison = poison || a.IsPoison(x*size+k) || b.IsPoison(y*size+k)
				}
				total = multiplyAdd(total, part, num.FMul.Word(aScales.Bits(x), bScales.Bits(y), n.format))
				poison = poison || aScales.IsPoison(x) || bScales.IsPoison(y)
			}
			store(out, i, total, poison)
		}
	})
}
