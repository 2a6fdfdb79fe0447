package transform

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Inline replaces calls by the bodies of their callees.
var Inline = &pass.Def{
	Name:    "inline",
	Title:   "Inliner",
	Summary: "Replace calls by the bodies of their callees",
	Options: []pass.Option{
		{Name: "default-pipeline", Kind: pass.Steps, Default: "canonicalize", Help: "The passes that simplify a function before it is inlined"},
		{Name: "inlining-threshold", Kind: pass.Uint, Default: "4294967295", Help: "The largest callee to inline, in percent of its caller's size"},
		{Name: "max-iterations", Kind: pass.Uint, Default: "4", Help: "How often to simplify and inline within a cycle of calls"},
		{Name: "op-pipelines", Kind: pass.Nested, List: true, Help: "Pipelines to use instead for some kinds of function"},
	},
	Run: func(r *pass.Run, op *ir.Op) error { return (&inliner{Run: r}).inlineAll(op) },
}

// Inlining may copy copyAllowance operations, and copiesPerOp more for each one of its input.
// A chain of functions that each call the next twice doubles with every link, and would otherwise
// exhaust memory.
const (
	copyAllowance = 250_000
	copiesPerOp   = 100
)

// noThreshold is the threshold that allows every call to be inlined.
const noThreshold = math.MaxUint32

// inliner decides which calls to inline: callees first, each simplified before it is copied.
type inliner struct {
	*pass.Run
	graph     *analysis.CallGraph
	functions []functionUses // by CallNode.Index

	copied, copyLimit int
}

type functionUses struct {
	uses   int                        // how many references there are to it
	refs   map[*analysis.CallNode]int // how many it has to each other
	pinned bool                       // it stays even with no uses
	dead   bool
}

// callSite is a call that may be inlined.
type callSite struct {
	op             *ir.Op
	caller, callee *analysis.CallNode
	from           *callSite // the inlined call that brought this one here, if any
}

func (in *inliner) inlineAll(table *ir.Op) error {
	if !table.Has(ir.SymbolTable) {
		return table.Errorf(" was scheduled to run under the inliner, but does not define a symbol table")
	}
	in.graph = analysis.NewCallGraph(table)
	in.functions = make([]functionUses, len(in.graph.Nodes))
	in.copyLimit = copyAllowance + copiesPerOp*countOps(table.Region(0))
	in.countUses(table)
	for _, cycle := range in.graph.Cycles() {
		if err := in.inlineCycle(cycle); err != nil {
			return err
		}
	}
	for _, node := range slices.Backward(in.graph.Nodes) {
		if in.of(node).dead {
			node.Op.Erase()
		}
	}
	return nil
}

func (in *inliner) of(node *analysis.CallNode) *functionUses { return &in.functions[node.Index] }

func (in *inliner) countUses(table *ir.Op) {
	unknown := false
	for op := range table.All() {
		unknown = unknown || op.MayBeSymbolTable()
	}
	for _, node := range in.graph.Nodes {
		in.of(node).pinned = unknown || !node.Private
		in.recount(node)
	}
	table.WalkDown(func(op *ir.Op) bool {
		in.eachNamed(op, func(named *analysis.CallNode) { in.of(named).pinned = true })
		return in.graph.Node(op) == nil
	})
}

func (in *inliner) eachNamed(op *ir.Op, visit func(*analysis.CallNode)) {
	for ref := range op.SymbolRefs() {
		if named := in.graph.Lookup(op, ref); named != nil {
			visit(named)
		}
	}
}

func (in *inliner) addRefs(from, to *analysis.CallNode, n int) {
	if in.of(from).refs == nil {
		in.of(from).refs = map[*analysis.CallNode]int{}
	}
	in.of(from).refs[to] += n
	in.of(to).uses += n
}

func (in *inliner) dropRefs(from *analysis.CallNode) {
	for to, n := range in.of(from).refs {
		in.of(to).uses -= n
	}
	clear(in.of(from).refs)
}

func (in *inliner) recount(node *analysis.CallNode) {
	in.dropRefs(node)
	for op := range node.Ops() {
		in.eachNamed(op, func(named *analysis.CallNode) { in.addRefs(node, named, 1) })
	}
}

func (in *inliner) inlineCycle(cycle []*analysis.CallNode) error {
	for range max(in.Int("max-iterations"), 1) {
		for _, node := range cycle {
			if len(node.Nested) > 0 || !node.Op.Has(ir.Isolated) {
				continue
			}
			if err := in.simplify(node.Op); err != nil {
				return err
			}
			in.recount(node)
		}
		if changed, err := in.inlineCalls(cycle); !changed || err != nil {
			return err
		}
		cycle = slices.DeleteFunc(cycle, func(node *analysis.CallNode) bool { return in.of(node).dead })
	}
	return nil
}

func (in *inliner) simplify(function *ir.Op) error {
	pipeline := in.Pipeline("default-pipeline")
	for _, p := range in.Pipelines("op-pipelines") {
		if p.Anchor == function.Name() {
			pipeline = p
		}
	}
	if pipeline == nil || pipeline.Len() == 0 {
		return nil
	}
	return in.RunPipeline(pipeline, function)
}

func (in *inliner) inlineCalls(cycle []*analysis.CallNode) (changed bool, err error) {
	var sites []*callSite
	for _, node := range cycle {
		if f := in.of(node); !f.pinned && f.uses == 0 {
			f.dead = true
		} else {
			sites = in.appendCalls(sites, slices.Collect(node.Op.Region(0).Blocks()), node, nil)
		}
	}
	for i := 0; i < len(sites); i++ {
		site := sites[i]
		if in.of(site.caller).dead || !in.worthwhile(site) || !canInline(site.op, site.callee.Op) {
			continue
		}
		callee := in.of(site.callee)
		last := !callee.pinned && callee.uses == 1
		if !last {
			in.copied += countOps(site.callee.Op.Region(0))
		}
		if in.copied > in.copyLimit {
			return false, site.op.PlainErrorf("inlining would copy more than %d operations; set inlining-threshold to inline less", in.copyLimit)
		}
		if err := in.Context.Err(); err != nil {
			return false, err
		}
		found := func(blocks []*ir.Block) { sites = in.appendCalls(sites, blocks, site.caller, site) }
		if !inlineCall(site.op, site.callee.Op, last, found) {
			continue
		}
		changed = true
		in.addRefs(site.caller, site.callee, -1)
		for to, n := range callee.refs {
			in.addRefs(site.caller, to, n)
		}
		if last {
			in.dropRefs(site.callee)
			callee.dead = true
		}
	}
	return changed, nil
}

// appendCalls finds the calls within blocks in MLIR's order, which is from the last block.
func (in *inliner) appendCalls(sites []*callSite, blocks []*ir.Block, caller *analysis.CallNode, from *callSite) []*callSite {
	for stack := slices.Clone(blocks); len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for op := range b.Ops() {
			// A callee in another table would bring references that mean something else here.
			if callee := in.graph.Callee(op); callee != nil && callee.Op.Parent() == op.NearestSymbolTable() {
				sites = append(sites, &callSite{op, caller, callee, from})
			} else if len(op.Regions()) > 0 && !op.IsFunction() {
				for _, region := range op.Regions() {
					stack = slices.AppendSeq(stack, region.Blocks())
				}
			}
		}
	}
	return sites
}

// worthwhile rules out recursion, and callees that are too large.
func (in *inliner) worthwhile(site *callSite) bool {
	for from := site.from; from != nil; from = from.from {
		if from.callee == site.callee {
			return false
		}
	}
	callee := site.callee
	if callee.Op.Contains(site.op) || slices.Contains(callee.Callees, callee) || slices.Contains(callee.Callees, site.caller) {
		return false
	}
	threshold := int64(in.Int("inlining-threshold"))
	if threshold == 0 || threshold == noThreshold {
		return threshold != 0
	}
	return int64(countOps(callee.Op.Region(0)))*100/int64(countOps(site.caller.Op.Region(0))) <= threshold
}

func countOps(region *ir.Region) (n int) {
	for range region.All() {
		n++
	}
	return n
}
