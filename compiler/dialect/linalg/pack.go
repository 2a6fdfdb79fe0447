package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Pack cuts some dimensions into tiles, and makes each tile's elements the innermost dimensions.
var Pack = &ir.OpDef{Name: "linalg.pack", Lazy: func(name string) *ir.OpDef {
	return relayout(name, true)
}}

// Unpack undoes a Pack, and drops the padding.
var Unpack = &ir.OpDef{Name: "linalg.unpack", Lazy: func(name string) *ir.OpDef {
	return relayout(name, false)
}}

func relayout(name string, packs bool) *ir.OpDef {
	def := &ir.OpDef{
		Name:     name,
		Operands: ir.Slots(ir.AnyRankedTensor, "source", "dest"),
		Results:  ir.Slots(ir.AnyRankedTensor, "result"),
		Attrs: []ir.AttrSlot{
			{Name: "outer_dims_perm", Kind: ir.I64ArrayKind, Optional: true, Default: func() ir.Attr { return ir.I64Array(nil) }},
			ir.Required("inner_dims_pos", ir.I64ArrayKind),
			ir.Required("static_inner_tiles", ir.I64ArrayKind),
		},
		Traits:    ir.NoEffects,
		Rules:     []ir.TypeRule{ir.Derived("result type matches type of dest", "dest", "result", nil)},
		Format:    "$source ",
		Syntax:    shaped.SliceSyntax,
		NameValue: ir.NameAll("unpack"),
		Speculate: isSureToFit,
		Verify:    verifyUnpack,
	}
	build := decomposeUnpack
	if packs {
		def.Operands = append(def.Operands, ir.Maybe("padding_value", ir.AnyType))
		def.Traits |= ir.SizedOperands
		def.Format += "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? "
		def.NameValue, def.Verify, build = ir.NameAll("pack"), verifyPack, decomposePack
	}
	def.Operands = append(def.Operands, ir.Many("inner_tiles", ir.OnlyIndex))
	def.Format += "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos " +
		"`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) " +
		"`into` $dest attr-dict `:` type($source) `->` type($dest)"
	def = composed(def, build)
	decomposed := def.Eval
	def.Eval = interp.Inline(func(c interp.Code) {
		c.Run(interp.Do(func(x interp.Step) { checkTiles(x, packs) }))
		c.Run(decomposed)
	})
	return def
}

// checkTiles stops a run unless the packed tensor has just the tiles that cover the plain one.
func checkTiles(x interp.Step, packs bool) {
	op, plain, packed := x.Op, x.Array(1).Shape, x.Array(0).Shape
	if packs {
		plain, packed = packed, plain
	}
	tiles := shaped.ReadList(x, op.Ints("static_inner_tiles"), "inner_tiles")
	outer := slices.Clone(plain)
	for i, dim := range op.Ints("inner_dims_pos") {
		if tiles[i] <= 0 || packs && op.Get("padding_value") == nil && plain[dim]%tiles[i] != 0 {
			x.Undefined("dimension #%d, of size %d, cannot be cut into tiles of %d", int(dim), plain[dim], tiles[i])
		}
		outer[dim] = plain[dim]/tiles[i] + min(plain[dim]%tiles[i], 1)
	}
	for dim, size := range slices.Concat(Permuted(outer, outerOrder(op, len(plain))), tiles) {
		if packed[dim] != size {
			x.Undefined("dimension #%d of the packed tensor has size %d, but the tiles need %d", dim, packed[dim], size)
		}
	}
}

// isSureToFit reports whether the verifier has seen every size of a Pack or an Unpack.
func isSureToFit(op *ir.Op) bool {
	return ir.HasStaticShape(op.Operand(0).Type()) && ir.HasStaticShape(op.Type())
}

// outerOrder returns, for each outer dimension of the packed tensor, the plain dimension that it is of.
func outerOrder(op *ir.Op, rank int) []int64 {
	if order := op.Ints("outer_dims_perm"); len(order) > 0 {
		return order
	}
	return Others(rank, nil)
}

// areDistinctDims reports whether a list names dimensions of that rank, each at most once.
func areDistinctDims(dims []int64, rank int) bool {
	seen := make([]bool, rank)
	for _, dim := range dims {
		if dim < 0 || dim >= int64(rank) || seen[dim] {
			return false
		}
		seen[dim] = true
	}
	return true
}

func verifyTiling(op *ir.Op, plain, packed *ir.Value) error {
	static, tiled, order := op.Ints("static_inner_tiles"), op.Ints("inner_dims_pos"), op.Ints("outer_dims_perm")
	if err := shaped.VerifyList(op, "tile", len(static), static, len(op.Group("inner_tiles"))); err != nil {
		return err
	}
	rank, shape := len(shapeOf(plain)), shapeOf(packed)
	isZero := func(tile ir.Mixed) bool { return shaped.Is(tile, 0) }
	switch {
	case slices.ContainsFunc(shaped.Join(static, op.Group("inner_tiles")), isZero):
		return op.PlainErrorf("invalid zero tile factor")
	case !areDistinctDims(tiled, rank):
		return op.PlainErrorf("invalid inner_dims_pos vector")
	case !areDistinctDims(order, rank):
		return op.PlainErrorf("invalid outer_dims_perm vector")
	case len(order) > 0 && len(order) != rank:
		return op.PlainErrorf("outer_dims_perm must be a permutation or empty")
	case len(static) > rank:
		return op.PlainErrorf("tiling factors must be less than or equal to the input rank for pack or output rank for unpack")
	case len(static) != len(tiled):
		return op.PlainErrorf("tiling factors must equal the number of dimensions to tile")
	case len(shape) != rank+len(static):
		return op.PlainErrorf("packed rank != (unpacked rank + num tiling factors), got %d != %d", len(shape), rank+len(static))
	case !slices.Equal(shape[rank:], static):
		return op.PlainErrorf("mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type")
	}
	outer := slices.Clone(shapeOf(plain))
	for i, dim := range tiled {
		if outer[dim] == ir.Dynamic || static[i] == ir.Dynamic {
			outer[dim] = ir.Dynamic
		} else if outer[dim] > 0 {
			outer[dim] = (outer[dim]-1)/static[i] + 1
		}
	}
	if want := slices.Concat(Permuted(outer, outerOrder(op, rank)), static); !ir.CompatibleDims(want, shape) {
		return op.PlainErrorf("expected '%v' for the packed domain value, got '%v'", ir.Must(ir.Tensor(want, elemOf(plain), nil)), packed.Type())
	}
	return nil
}

func verifyUnpack(op *ir.Op) error { return verifyTiling(op, op.Operand(1), op.Operand(0)) }

func verifyPack(op *ir.Op) error {
	source, dest := op.Operand(0), op.Operand(1)
	if err := verifyTiling(op, source, dest); err != nil {
		return err
	}
	if padding := op.Get("padding_value"); padding != nil {
		if padding.Type() != elemOf(source) {
			return op.Errorf("expected padding_value has '%v' but got: '%v'", elemOf(source), padding.Type())
		}
		return nil
	}
	plain := shapeOf(source)
	counts := Permuted(shapeOf(dest), Inverse(outerOrder(op, len(plain))))
	tiles := shaped.List(op, "inner_tiles", "static_inner_tiles")
	for i, dim := range op.Ints("inner_dims_pos") {
		factor, known := tiles[i].ConstInt()
		if !known {
			factor = counts[dim]
		}
		if plain[dim] != ir.Dynamic && factor > 0 && plain[dim]%factor != 0 {
			return op.Errorf("invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set")
		}
	}
	return nil
}

// tileSizes builds the size of each tile. The dynamic ones are the last of the operands.
func tileSizes(b *ir.Builder, op *ir.Op, operands []*ir.Value) []*ir.Value {
	first, _ := op.GroupSpan("inner_tiles")
	return arith.AsIndexes(b, shaped.Join(op.Ints("static_inner_tiles"), operands[first:]))
}

// byPosition builds the nest that sets each element of init from its position.
func byPosition(b *ir.Builder, init *ir.Value, element func(position []*ir.Value) *ir.Value) []*ir.Value {
	position := make([]*ir.Value, len(shapeOf(init)))
	return []*ir.Value{NewGeneric(b, []*affinemap.Map{affinemap.Identity(len(position))}, nil, init, func([]*ir.Value) *ir.Value {
		for i := range position {
			position[i] = NewIndex(b, i)
		}
		return element(position)
	})}
}

func checkSameElems(op *ir.Op) error {
	if elemOf(op.Operand(0)) != elemOf(op.Operand(1)) {
		return op.Errorf("has a meaning only if its source and its destination have one element type")
	}
	return nil
}

func decomposePack(b *ir.Builder, op *ir.Op, operands []*ir.Value) ([]*ir.Value, error) {
	if err := checkSameElems(op); err != nil {
		return nil, err
	}
	source, tiles, tiled := operands[0], tileSizes(b, op, operands), op.Ints("inner_dims_pos")
	rank := len(shapeOf(source))
	var sizes []*ir.Value
	if op.Get("padding_value") != nil {
		sizes = arith.AsIndexes(b, tensor.Sizes(b, source))
	}
	return byPosition(b, operands[1], func(position []*ir.Value) *ir.Value {
		from := Permuted(position, Inverse(outerOrder(op, rank)))
		for i, dim := range tiled {
			from[dim] = b.New(arith.AddI, b.New(arith.MulI, from[dim], tiles[i]), position[rank+i])
		}
		read := func() []*ir.Value { return []*ir.Value{b.New(tensor.Extract, append([]*ir.Value{source}, from...)...)} }
		if sizes == nil {
			return read()[0]
		}
		inside := arith.NewBool(b, true)
		for _, dim := range tiled {
			inside = b.New(arith.AndI, inside, arith.NewCmpI(b, num.SLT, from[dim], sizes[dim]))
		}
		return scf.NewIf(b, inside, []ir.Type{elemOf(source)}, read, func() []*ir.Value { return operands[2:3] }).Result(0)
	}), nil
}

func decomposeUnpack(b *ir.Builder, op *ir.Op, operands []*ir.Value) ([]*ir.Value, error) {
	if err := checkSameElems(op); err != nil {
		return nil, err
	}
	tiles := tileSizes(b, op, operands)
	return byPosition(b, operands[1], func(position []*ir.Value) *ir.Value {
		var within []*ir.Value
		for i, dim := range op.Ints("inner_dims_pos") {
			within = append(within, b.New(arith.RemUI, position[dim], tiles[i]))
			position[dim] = b.New(arith.DivUI, position[dim], tiles[i])
		}
		return b.New(tensor.Extract, slices.Concat(operands[:1], Permuted(position, outerOrder(op, len(position))), within)...)
	}), nil
}
