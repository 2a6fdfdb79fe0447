package generate

import (
	"fmt"
	"slices"
)

// transfer moves a vector to or from a memref or a tensor.
func (g *generator) transfer() {
	source := g.someArray(pick(g, memrefKind, memrefKind, tensorKind), 1, 3)
	switch {
	case source.isEmpty() || g.elem == "i1": // memory has a byte for each i1, and a vector has a bit
	case g.oneIn(2):
		g.transferRead(source)
	default:
		g.transferWrite(g.someArray(vectorKind, 1, source.rank()), source)
	}
}

// transferOperands chooses where a vector lies in an array. It returns the indices, the attributes,
// and the shape that a mask would have.
func (g *generator) transferOperands(v, in array, mayBroadcast bool) (indices, attrs string, maskShape []int) {
	dims := upTo(in.rank())[in.rank()-v.rank():]
	if g.styled(withIrregularAccess) && g.oneIn(2) {
		dims = g.Perm(in.rank())[:v.rank()]
		if mayBroadcast && v.rank() > 1 && g.oneIn(3) {
			dims[g.IntN(len(dims))] = -1
		}
	}
	at, inBounds := mapped(in.shape, g.position), slices.Repeat([]string{"true"}, v.rank())
	for dim, size := range in.shape {
		lane := slices.Index(dims, dim)
		if lane < 0 {
			continue
		}
		maskShape = append(maskShape, v.shape[lane])
		if size >= v.shape[lane] && !g.oneIn(3) {
			at[dim] = g.position(size - v.shape[lane] + 1)
		} else {
			inBounds[lane] = "false"
		}
	}
	return commas(at), fmt.Sprintf("{in_bounds = [%s], permutation_map = %s}", commas(inBounds), dimensionMap(in.rank(), dims)), maskShape
}

// maskOperand returns nothing, or a comma and a mask.
func (g *generator) maskOperand(shape []int) string {
	if g.oneIn(4) {
		return ", " + g.mask(shape).name
	}
	return ""
}

func (g *generator) transferRead(source array) array {
	v := array{kind: vectorKind, elem: source.elem, shape: g.shape(vectorKind, 1+g.IntN(source.rank()))}
	indices, attrs, lanes := g.transferOperands(v, source, true)
	padding, mask := g.operand(v.elem), g.maskOperand(lanes)
	text := fmt.Sprintf("vector.transfer_read %s[%s], %s%s %s : %v, %v", source.name, indices, padding, mask, attrs, source, v)
	if mask == "" && g.oneIn(2) {
		text = g.maybeMasked(lanes, v.String(), "%s", text)
	}
	return g.defineArray(v, "%s", text)
}

// transferWrite returns the array that holds the vector afterwards.
func (g *generator) transferWrite(v, dest array) array {
	g.consumed[v.name] = true
	indices, attrs, lanes := g.transferOperands(v, dest, false)
	text := fmt.Sprintf("vector.transfer_write %s, %s[%s]%s %s : %v, %v", v.name, dest.name, indices, g.maskOperand(lanes), attrs, v, dest)
	if dest.kind == tensorKind {
		return g.defineArray(dest, "%s", text)
	}
	g.line("%s", text)
	return dest
}

// maskedAccess loads or stores the lanes of a vector of one dimension.
func (g *generator) maskedAccess(v array) {
	if g.elem == "i1" {
		return
	}
	const slack = 2
	lanes := v.shape[0]
	memory := g.arrayOf(array{kind: memrefKind, elem: v.elem, shape: append(g.shape(vectorKind, g.IntN(2)), lanes+slack)})
	at := fmt.Sprintf("%s[%s]", memory.name, g.positions(memory.withSize(memory.rank()-1, slack+1).shape))
	mask := g.mask(v.shape)
	offsets := func() string {
		return g.temp("arith.constant dense<[%s]> : vector<%dxi32>", numbers(g.Perm(lanes)), lanes)
	}
	switch g.IntN(6) {
	case 0:
		g.defineArray(v, "vector.load %s : %v, %v", at, memory, v)
	case 1:
		g.line("vector.store %s, %s : %v, %v", v.name, at, memory, v)
	case 2:
		g.defineArray(v, "vector.%s %s, %s, %s : %v, %v, %v into %[7]v",
			pick(g, "maskedload", "expandload"), at, mask.name, v.name, memory, mask, v)
	case 3:
		g.line("vector.%s %s, %s, %s : %v, %v, %v", pick(g, "maskedstore", "compressstore"), at, mask.name, v.name, memory, mask, v)
	case 4:
		g.defineArray(v, "vector.gather %s[%s], %s, %s : %v, vector<%dxi32>, %v, %v into %[8]v",
			at, offsets(), mask.name, v.name, memory, lanes, mask, v)
	default:
		g.line("vector.scatter %s[%s], %s, %s : %v, vector<%dxi32>, %v, %v", at, offsets(), mask.name, v.name, memory, lanes, mask, v)
	}
}
