package shaped

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Groups is a reassociation: for each dimension of a collapsed shape, the consecutive dimensions of
// the expanded shape that it stands for.
type Groups [][]int64

// GroupsAttr is the "reassociation" attribute of an expand_shape or collapse_shape.
var GroupsAttr = ir.Required("reassociation", ir.ArrayOfKind("Array of 64-bit integer array attributes", ir.I64ListKind))

// GroupsOf returns an operation's reassociation.
func GroupsOf(op *ir.Op) Groups {
	lists := ir.AttrAs[*ir.ArrayAttr](op, GroupsAttr.Name).Elems
	groups := make(Groups, lists.Len())
	for i, list := range lists.All() {
		for _, dim := range list.(*ir.ArrayAttr).Elems.All() {
			groups[i] = append(groups[i], dim.(*ir.IntAttr).Int64())
		}
	}
	return groups
}

// attr returns the groups as GroupsAttr holds them.
func (g Groups) attr() ir.NamedAttr {
	lists := make([]ir.Attr, len(g))
	for i, group := range g {
		dims := make([]ir.Attr, len(group))
		for j, dim := range group {
			dims[j] = ir.IntOf(ir.I64, dim)
		}
		lists[i] = ir.Array(dims...)
	}
	return ir.Named(GroupsAttr.Name, ir.Array(lists...))
}

// Part returns the entries of a list that a valid group names.
func Part[T any](list []T, group []int64) []T {
	if len(group) == 0 {
		return nil
	}
	return list[group[0] : int(group[0])+len(group)]
}

// Product returns the number of elements in a shape, or ir.Dynamic if a size is or on overflow.
func Product(shape []int64) int64 {
	if n, ok := ir.ShapeProduct(shape); ok {
		return n
	}
	return ir.Dynamic
}

// Collapse returns the collapsed form of an expanded shape.
func (g Groups) Collapse(expanded []int64) []int64 {
	shape := make([]int64, len(g))
	for i, group := range g {
		shape[i] = Product(Part(expanded, group))
	}
	return shape
}

// groupsEndingAt returns consecutive groups, each of which stops just before its end.
func groupsEndingAt(ends []int) Groups {
	groups, dim := make(Groups, len(ends)), 0
	for i, end := range ends {
		for ; dim < end; dim++ {
			groups[i] = append(groups[i], int64(dim))
		}
	}
	return groups
}

// ends undoes groupsEndingAt.
func (g Groups) ends() []int {
	ends, end := make([]int, len(g)), 0
	for i, group := range g {
		end += len(group)
		ends[i] = end
	}
	return ends
}

// InferGroups finds how a shape collapses to one of lower rank. It reports false unless there is
// just one way, apart from where dimensions of size 1 go.
func InferGroups(expanded, collapsed []int64) (Groups, bool) {
	if len(expanded) <= len(collapsed) {
		return nil, false
	}
	if len(collapsed) == 0 {
		return nil, !slices.ContainsFunc(expanded, func(size int64) bool { return size != 1 && size != ir.Dynamic })
	}
	forward, backward := earliestEnds(expanded, collapsed), earliestEnds(reversed(expanded), reversed(collapsed))
	if forward == nil || backward == nil {
		return nil, false
	}
	for i, end := range forward[:len(forward)-1] {
		other := len(expanded) - backward[len(backward)-2-i]
		if Product(expanded[min(end, other):max(end, other)]) != 1 {
			return nil, false
		}
	}
	return groupsEndingAt(forward), true
}

func reversed(list []int64) []int64 {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// earliestEnds ends each group as early as it can, or returns nil. A dynamic group also takes what
// the static group after it, or the end of the shape, leaves over.
func earliestEnds(expanded, collapsed []int64) []int {
	ends, next, open := make([]int, len(collapsed)), 0, false
	for i, size := range collapsed {
		start, end := findRun(expanded, next, size)
		if end < 0 || start > next && !open {
			return nil
		}
		if start > next {
			ends[i-1] = start
		}
		ends[i], next, open = end, end, size == ir.Dynamic
	}
	if !open && Product(expanded[next:]) != 1 {
		return nil
	}
	ends[len(ends)-1] = len(expanded)
	return ends
}

// findRun returns the first run of dimensions, at or after from, that multiplies to size. If there is
// none, end is -1.
func findRun(shape []int64, from int, size int64) (start, end int) {
	start = from
	for end = from + 1; end <= len(shape); end++ {
		for size != ir.Dynamic && start < end {
			if n := Product(shape[start:end]); n != ir.Dynamic && n <= size {
				break
			}
			start++
		}
		if start < end && Product(shape[start:end]) == size {
			return start, end
		}
	}
	return 0, -1
}

// VerifyGroups checks the reassociation of a tensor reshape between two ranked types.
func VerifyGroups(op *ir.Op, expanded, collapsed ir.Type) error {
	groups, rank := GroupsOf(op), ir.Rank(expanded)
	if rank < ir.Rank(collapsed) {
		return op.Errorf("expected the expanded type, '%v' to have a higher (or same) rank than the collapsed type, '%v'.", expanded, collapsed)
	}
	if ir.Rank(collapsed) != len(groups) {
		return op.Errorf("expected collapsed rank (%d) to equal the number of reassociation maps (%d).", ir.Rank(collapsed), len(groups))
	}
	dims := slices.Concat(groups...)
	if named := slices.Max(append(dims, 0)) + 1; len(groups) > 0 && named != int64(rank) {
		return op.Errorf("expected reassociation map #0 to have size equal to the expanded rank (%d), but it is  %d.", rank, named)
	}
	next := int64(0)
	for i, group := range groups {
		valid := len(group) > 0
		for _, dim := range group {
			valid = valid && dim == next
			next++
		}
		if !valid {
			return op.Errorf("expected reassociation map #%d to be valid and contiguous.", i)
		}
	}
	for i, size := range ir.ShapeOf(collapsed) {
		part := Part(ir.ShapeOf(expanded), groups[i])
		switch dynamic := slices.Contains(part, ir.Dynamic); {
		case dynamic && size != ir.Dynamic:
			return op.Errorf("expected dimension %d of collapsed type to be dynamic since one or more of the "+
				"corresponding dimensions in the expanded type is dynamic", i)
		case !dynamic && (size != Product(part) || size == ir.Dynamic):
			return op.Errorf("expected dimension %d of collapsed type to be static value of %d", i, Product(part))
		}
	}
	return nil
}
