// Package rewrite changes IR in small steps: folds, patterns, and the greedy driver that applies
// both until nothing changes. It also declares the interfaces through which a dialect takes part in
// inlining ([Inliner]) and in promoting memory to values ([Allocator], [Access], [Promotable]).
//
// Start with the example, which runs one pattern with [Greedy].
// A pattern is a function that either changes nothing and returns false, or makes every change
// through its [Rewriter] and returns true. A dialect attaches it in its load function:
//
//	rewrite.Canonical(d, SubI, "SubISubILHSRHSLHS", subOfOwnDifference)
package rewrite
