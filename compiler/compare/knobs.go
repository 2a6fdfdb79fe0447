package compare

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// knob is a number in an input that may decide whether a function is well defined: an integer argument,
// or a dynamic size.
type knob struct {
	t     ir.Type // nil for a size
	index int     // in the input's scalars or sizes
	// A size is this dimension of this argument. The dimension is -1 if the argument has no rank.
	argument, dim int
}

func knobsOf(inputs []ir.Type) (knobs []knob) {
	sizes := 0
	for i, t := range inputs {
		if isNumber(t) && (ir.IsIndex(t) || ir.IsInt(t) && ir.BitWidth(t) > 1 && ir.BitWidth(t) <= 64) {
			knobs = append(knobs, knob{t: t, index: i})
		}
		for _, dim := range dynamicDims(t) {
			knobs = append(knobs, knob{index: sizes, argument: i, dim: dim})
			sizes++
		}
	}
	return knobs
}

// dynamicDims returns the dimension that each of an argument's sizes is for.
func dynamicDims(t ir.Type) (dims []int) {
	if sizesOf(t) == 0 || !t.(ir.Shaped).Ranked() {
		return slices.Repeat([]int{-1}, sizesOf(t))
	}
	for dim, size := range ir.ShapeOf(t) {
		if size == ir.Dynamic {
			dims = append(dims, dim)
		}
	}
	return dims
}

func (k knob) isSize() bool { return k.t == nil }

func (s *search) get(in *input, k knob) int64 {
	if k.isSize() {
		return in.sizes[k.index]
	}
	return in.scalars[k.index].Int(s.before(plain).Width(k.t)).Int64()
}

func (s *search) set(in *input, k knob, n int64) {
	if k.isSize() {
		in.sizes[k.index] = min(max(n, 0), maxElements)
	} else {
		in.scalars[k.index] = s.before(plain).FromInt(k.t, n)
	}
}

// setAlike sets a knob, and each other that has its value and that also says yes to.
func (s *search) setAlike(in *input, k knob, n int64, also func(knob) bool) {
	old := s.get(in, k)
	for _, other := range s.knobs {
		if other == k || s.get(in, other) == old && also(other) {
			s.set(in, other, n)
		}
	}
}

// turn sets a knob, with none, some or all of those that have its value and so may have to agree with it.
func (s *search) turn(in *input, k knob, n int64) {
	kind := s.random.IntN(6)
	s.setAlike(in, k, n, func(other knob) bool {
		switch kind {
		case 0, 1:
			return k.isSize() && other.isSize() && other.dim == k.dim
		case 2:
			return s.random.IntN(2) == 0
		}
		return kind == 3
	})
}

// anySize returns a size that is small, just past a likely tile, or near a constant of the program.
func (s *search) anySize() int64 {
	switch kind := s.random.IntN(8); {
	case kind < 2 && len(s.constants.sizes) > 0:
		return pick(s.random, s.constants.sizes)*(1+s.random.Int64N(2)) + pick(s.random, []int64{-1, 0, 0, 1})
	case kind < 4:
		return pick(s.random, []int64{0, 1, 16, 17, 33, 64, 67, 130, 259, 1031})
	}
	return s.random.Int64N(10)
}

// inherit gives an input the sizes and indices of one that works, and then changes a few.
func (s *search) inherit(in, good *input) {
	keepsIntegers := s.random.IntN(2) == 0
	in.usualSize, in.zeroSingles = good.usualSize, good.zeroSingles
	for _, k := range s.knobs {
		if k.isSize() || ir.IsIndex(k.t) || keepsIntegers {
			s.set(in, k, s.get(good, k))
		}
	}
	for range min(s.random.IntN(3), len(s.knobs)) {
		s.turn(in, pick(s.random, s.knobs), s.anySize())
	}
}

// adjust returns an input like one that failed with a message that mentions some sizes.
func (s *search) adjust(failed *input, shapes [][]int64) *input {
	in := failed.clone()
	if n := len(shapes); n > 2 && len(shapes[n-2]) == 1 && s.random.IntN(2) == 0 && s.factor(in, shapes[n-2][0], shapes[n-1]) {
		return in
	}
	mentioned := slices.DeleteFunc(slices.Concat(shapes...), func(size int64) bool { return size == ir.Dynamic })
	suspects := slices.DeleteFunc(slices.Clone(s.knobs), func(k knob) bool { return !slices.Contains(mentioned, s.get(in, k)) })
	if len(suspects) == 0 || s.random.IntN(4) == 0 {
		suspects = s.knobs
	}
	k := pick(s.random, suspects)
	switch kind := s.random.IntN(12); {
	case kind == 0: // the fault may lie with the elements
		in.zeroSingles = true
		in.seed, in.style, in.bound = s.random.Uint64(), pick(s.random, []style{zeros, ones, small}), 2
	case kind == 1:
		s.setAll(in, false, func(int64) int64 { return s.random.Int64N(2) })
	case kind == 2:
		s.setAll(in, true, func(size int64) int64 { return max(2*size, 1) })
	case kind == 3 || len(mentioned) == 0:
		s.turn(in, k, s.anySize())
	case kind < 8 && k.isSize() && len(mentioned) > len(shapes):
		s.reshape(in, k.argument, pick(s.random, shapes))
	default:
		s.turn(in, k, s.towards(s.get(in, k), mentioned))
	}
	return in
}

// factor makes a size the product of some factors, and reports whether it could. It solves for a factor
// that is an integer argument. If the other factors do not divide the size, it first changes each knob
// that has that value.
func (s *search) factor(in *input, size int64, factors []int64) bool {
	unknowns := slices.DeleteFunc(slices.Clone(s.knobs), func(k knob) bool { return k.isSize() || !slices.Contains(factors, s.get(in, k)) })
	if len(unknowns) == 0 || size < 1 || size > maxElements {
		return false
	}
	unknown := pick(s.random, unknowns)
	i := slices.Index(factors, s.get(in, unknown))
	others, ok := ir.ShapeProduct(slices.Concat(factors[:i], factors[i+1:]))
	if !ok || others < 1 || others > maxSize {
		return false
	}
	multiple := others
	if size%others == 0 || s.random.IntN(3) == 0 { // the size may already suit other factors
		for multiple%size != 0 {
			multiple += others
		}
	}
	for _, k := range s.knobs {
		if s.get(in, k) == size {
			s.set(in, k, multiple)
		}
	}
	s.set(in, unknown, multiple/others)
	return true
}

// reshape gives an argument a shape, and usually the others that had its sizes too. If that has a higher
// rank, neighbouring dimensions are joined.
func (s *search) reshape(in *input, argument int, shape []int64) {
	t := s.inputs[argument].(ir.Shaped)
	if !t.Ranked() || len(shape) < ir.Rank(t) {
		return
	}
	shape = slices.Clone(shape)
	for len(shape) > ir.Rank(t) {
		i := s.random.IntN(len(shape) - 1)
		shape = slices.Replace(shape, i, i+2, min(max(shape[i], 1), maxSize)*min(max(shape[i+1], 1), maxSize))
	}
	isAlone := s.random.IntN(3) == 0
	for _, k := range s.knobs {
		if k.isSize() && k.argument == argument && shape[k.dim] != ir.Dynamic {
			s.setAlike(in, k, shape[k.dim], func(other knob) bool { return !isAlone && other.isSize() && other.dim == k.dim })
		}
	}
}

// setAll changes every size, or every integer argument.
func (s *search) setAll(in *input, sizes bool, change func(int64) int64) {
	for _, k := range s.knobs {
		if k.isSize() == sizes {
			s.set(in, k, change(s.get(in, k)))
		}
	}
}

// towards returns a value for a knob that might bring two of the mentioned sizes into agreement.
func (s *search) towards(now int64, mentioned []int64) int64 {
	from, to := pick(s.random, mentioned), pick(s.random, mentioned)
	for range mentioned {
		if to == now || to == from {
			to = pick(s.random, mentioned)
		}
	}
	switch kind := s.random.IntN(8); {
	case kind == 0:
		return to + 1
	case kind == 1:
		return max(now+to-from, 0)
	case kind == 2 && from > 0:
		return (now*to + from - 1) / from
	case kind == 3:
		return now * to
	case kind == 4:
		return s.random.Int64N(2)
	}
	return to
}
