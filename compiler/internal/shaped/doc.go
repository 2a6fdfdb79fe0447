// Package shaped holds what the dialects over memrefs and tensors share, and has no operations of
// its own: lists of static and dynamic indexes, slices by offsets, sizes and strides, reshapes by
// groups of dimensions, casts, and the interfaces through which one dialect asks about another's
// operations.
package shaped
