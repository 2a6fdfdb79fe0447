package analysis

import (
	"iter"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// CallGraph records the direct calls among the functions with a body within an operation.
type CallGraph struct {
	Nodes []*CallNode // in the order of the text
	Size  int         // how many operations lie within the graph's operation

	// Opaque says that an unknown operation may be a symbol table, and so may hide references.
	Opaque bool

	root    *ir.Op
	byOp    map[*ir.Op]*CallNode
	symbols ir.Symbols
	callers [][]int // by the callee's Index: that of each caller, in order
}

// CallNode is a function with a body.
type CallNode struct {
	Op      *ir.Op
	Index   int         // in CallGraph.Nodes
	Callees []*CallNode // each once, in the order of the first call
	Nested  []*CallNode // the functions defined within it

	// Private says that every reference to it lies within the graph's operation.
	Private bool
}

// NewCallGraph returns the graph of the functions within root as they are now.
func NewCallGraph(root *ir.Op) *CallGraph {
	g := &CallGraph{root: root, byOp: map[*ir.Op]*CallNode{}}
	g.addNodes(root, nil, root.Block() == nil)
	g.callers = make([][]int, len(g.Nodes))
	for _, node := range g.Nodes {
		for op := range node.Ops() {
			if callee := g.Callee(op); callee != nil && !g.Calls(node, callee) {
				g.callers[callee.Index] = append(g.callers[callee.Index], node.Index)
				node.Callees = append(node.Callees, callee)
			}
		}
	}
	return g
}

// addNodes adds the functions within op. Sealed says that nothing outside the root can name op.
func (g *CallGraph) addNodes(op *ir.Op, outer *CallNode, sealed bool) {
	g.Opaque = g.Opaque || op.MayBeSymbolTable()
	sealed = sealed || !op.Has(ir.SymbolTable) || !op.IsSymbol() || op.Visibility() == "private"
	for _, region := range op.Regions() {
		for inner := range region.Ops() {
			g.Size++
			if len(inner.Regions()) == 0 {
				continue
			}
			if !inner.IsFunction() || inner.Region(0).Empty() {
				g.addNodes(inner, outer, sealed)
				continue
			}
			visibility := inner.Visibility()
			node := &CallNode{Op: inner, Index: len(g.Nodes), Private: visibility == "private" || sealed && visibility == "nested"}
			g.Nodes, g.byOp[inner] = append(g.Nodes, node), node
			if outer != nil {
				outer.Nested = append(outer.Nested, node)
			}
			g.addNodes(inner, node, true)
		}
	}
}

// Calls reports whether callee is among the caller's Callees.
func (g *CallGraph) Calls(caller, callee *CallNode) bool {
	_, found := slices.BinarySearch(g.callers[callee.Index], caller.Index)
	return found
}

// Node returns the node of a function, or nil.
func (g *CallGraph) Node(function *ir.Op) *CallNode { return g.byOp[function] }

// Lookup returns the function of the graph that a reference in an operation names, or nil.
func (g *CallGraph) Lookup(from *ir.Op, ref *ir.SymbolRefAttr) *CallNode {
	// Other goroutines may be changing what lies outside the root.
	table := g.symbols.Table(from)
	if table == nil || !g.root.Contains(table) {
		return nil
	}
	return g.byOp[g.symbols.Lookup(table, ref)]
}

// SameTable reports whether a function is in the symbol table that is nearest to op.
func (g *CallGraph) SameTable(op *ir.Op, function *CallNode) bool {
	return function.Op.Parent() == g.symbols.Table(op)
}

// Callee returns the function of the graph that op calls by name, or nil.
func (g *CallGraph) Callee(op *ir.Op) *CallNode {
	if call := ir.As[*ir.Call](op); call != nil {
		if ref, _ := call.Callee(op); ref != nil {
			return g.Lookup(op, ref)
		}
	}
	return nil
}

// Ops yields the operations of the function's body, without those of nested functions.
func (n *CallNode) Ops() iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		more := true
		n.Op.Region(0).WalkDown(func(op *ir.Op) bool {
			more = more && yield(op)
			return more && len(op.Regions()) > 0 && !op.IsFunction()
		})
	}
}

// Cycles returns the strongly connected components, each after those that it calls. It is Tarjan's
// algorithm with a stack of its own, since chains of calls can be long.
func (g *CallGraph) Cycles() (components [][]*CallNode) {
	type frame struct {
		node   *CallNode
		edges  []*CallNode
		height int // of open before the node was pushed
		low    int
	}
	done := len(g.Nodes) + 1
	number := make([]int, len(g.Nodes)) // 0 if unseen, and then its position in open, from 1
	var open []*CallNode
	path := []frame{{edges: g.Nodes}}
	for len(path) > 1 || len(path[0].edges) > 0 {
		top := &path[len(path)-1]
		if len(top.edges) > 0 {
			next := top.edges[0]
			top.edges = top.edges[1:]
			if number[next.Index] != 0 {
				top.low = min(top.low, number[next.Index])
				continue
			}
			open = append(open, next)
			number[next.Index] = len(open)
			path = append(path, frame{next, slices.Concat(next.Nested, next.Callees), len(open) - 1, len(open)})
			continue
		}
		path = path[:len(path)-1]
		caller := &path[len(path)-1]
		if top.low <= top.height {
			caller.low = min(caller.low, top.low)
			continue
		}
		component := slices.Clone(open[top.height:])
		slices.Reverse(component)
		for _, node := range component {
			number[node.Index] = done
		}
		components, open = append(components, component), open[:top.height]
	}
	return components
}
