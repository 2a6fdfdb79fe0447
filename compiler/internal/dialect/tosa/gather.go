package tosa

import "github.com/mlirtest/mlirtest/compiler/ir"

// gatherOps declares the operators that move rows by index. In the specification's letters, values
// are [N, K, C], indices are [N, W], and the rows that are read or written are [N, W, C].
func gatherOps(c *constraints) []*ir.OpDef {
	indices := unrankedOr("tosa-conformant unranked tensor of number values or 2D tensor of 32-bit signless integer or 64-bit signless integer values",
		c.tensor, tensorOf("", signless(32, 64), hasRank(2)))
	return []*ir.OpDef{
		declare(&ir.OpDef{
			Name:     "tosa.gather",
			Operands: []ir.Slot{ir.One("values", c.ofRank[3]), ir.One("indices", indices)},
			Results:  ir.Slots(c.ofRank[3], "output"),
			Verify:   verifyGather,
		}, operator{shapes: gatherShape, run: runGather}),
		declare(&ir.OpDef{
			Name:     "tosa.scatter",
			Operands: []ir.Slot{ir.One("values_in", c.ofRank[3]), ir.One("indices", indices), ir.One("input", c.ofRank[3])},
			Results:  ir.Slots(c.ofRank[3], "values_out"),
			Verify:   verifyScatter,
		}, operator{shapes: scatterShape, run: runScatter}),
	}
}

// letters has the sizes that are known so far, by the specification's letter for each.
type letters map[rune]int64

// match checks a tensor's sizes against those known for its letters, and learns the others.
func (known letters) match(op *ir.Op, name string, v *ir.Value, dims string) error {
	shape := shapeOf(v)
	if shape == nil {
		return nil
	}
	for dim, letter := range dims {
		if want, ok := known[letter]; ok && differ(want, shape[dim]) {
			return op.Errorf("requires %s dimension %d to have size %d, got %d", name, dim, want, shape[dim])
		}
		if shape[dim] != ir.Dynamic {
			known[letter] = shape[dim]
		}
	}
	return nil
}

func verifyGather(op *ir.Op) error {
	known := letters{}
	return firstError(verifyKeepsElements(op, 0),
		known.match(op, "values", op.Operand(0), "NKC"),
		known.match(op, "indices", op.Operand(1), "NW"),
		known.match(op, "output", op.Result(0), "NWC"))
}

func verifyScatter(op *ir.Op) error {
	known := letters{}
	err := firstError(verifyKeepsElements(op, 0, 2),
		known.match(op, "values_in", op.Operand(0), "NKC"),
		known.match(op, "indices", op.Operand(1), "NW"),
		known.match(op, "input", op.Operand(2), "NWC"),
		known.match(op, "values_out", op.Result(0), "NKC"))
	if rows, ok := known['K']; err == nil && ok && rows < known['W'] {
		return op.Errorf("requires dimensions K >= W, got K=%d and W=%d", rows, known['W'])
	}
	return err
}

func gatherShape(s *inference) {
	values, indices := s.dims(0, 3), s.dims(1, 2)
	s.give([]int64{s.same("the batch size", values[0], indices[0]), indices[1], values[2]})
}

func scatterShape(s *inference) {
	values, indices, rows := s.dims(0, 3), s.dims(1, 2), s.dims(2, 3)
	s.same("the number of rows", indices[1], rows[1])
	batch := s.same("the batch size", s.same("the batch size", values[0], indices[0]), rows[0])
	s.give([]int64{batch, values[1], s.same("the length of a row", values[2], rows[2])})
}

// indexedRow returns the row, among those of all batches of the values, that index i names.
func indexedRow(r *run, i int) int {
	indices, rows := r.in[1], r.in[0].Shape[1]
	if r.operand(1).isFloat() {
		r.unsupported(r.operand(1).t)
	}
	if indices.IsPoison(i) {
		r.Undefined("an index of '%s' is poison", r.op.Name())
	}
	index := r.operand(1).value(indices.Bits(i))
	if index < 0 || index >= rows {
		r.Undefined("'%s' has the index %d, which is out of bounds for %d rows", r.op.Name(), index, rows)
	}
	return int(int64(i)/indices.Shape[1]*rows + index)
}

func runGather(r *run) {
	r.needSameElements(0)
	out := r.result()
	length := int(out.Shape[2])
	for i := range r.in[1].Len() {
		out.CopyFrom(i*length, r.in[0], indexedRow(r, i)*length, length)
	}
}

// A row that is written twice is poison, as the specification does not allow it.
func runScatter(r *run) {
	r.needSameElements(0, 2)
	out := r.CopyArray(r.in[0])
	length := int(out.Shape[2])
	written := make([]bool, out.Len()/length)
	for i := range r.in[1].Len() {
		row := indexedRow(r, i)
		if !written[row] {
			out.CopyFrom(row*length, r.in[2], i*length, length)
			written[row] = true
			continue
		}
		for at := range length {
			out.SetPoison(row*length + at)
		}
	}
	r.give(out)
}
