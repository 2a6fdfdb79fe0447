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

// longChain is how many functions in a row, each with one caller, are inlined from the last. Each
// step simplifies again all that the others have gathered, so the rest of a longer chain is inlined
// from its first function, and simplified once.
const longChain = 256

// noThreshold is the threshold that allows every call to be inlined.
const noThreshold = math.MaxUint32

// inliner decides which calls to inline: callees first, each simplified before it is copied.
type inliner struct {
	*pass.Run
	graph     *analysis.CallGraph
	functions []functionUses // by CallNode.Index

	threshold         int
	copied, copyLimit int
	explained         map[*ir.OpDef]bool // the operations that a remark has named
}

type functionUses struct {
	uses   int                        // how many references there are to it
	refs   map[*analysis.CallNode]int // how many it has to each other
	pinned bool                       // it stays even with no uses
	dead   bool

	chain   int    // the length of the longest chain of functions with one use that starts at it
	size    int    // how many operations it has, or 0 if they have not been counted since it changed
	refused *ir.Op // for canInline
}

// callSite is a call that may be inlined.
type callSite struct {
	op             *ir.Op
	caller, callee *analysis.CallNode
	from           *callSite // the newest copied call that brought this one here, if any
}

func (in *inliner) inlineAll(table *ir.Op) error {
	if !table.Has(ir.SymbolTable) {
		return table.Errorf(" was scheduled to run under the inliner, but does not define a symbol table")
	}
	in.graph = analysis.NewCallGraph(table)
	in.functions = make([]functionUses, len(in.graph.Nodes))
	in.threshold = in.Int("inlining-threshold")
	in.copyLimit = copyAllowance + copiesPerOp*in.graph.Size
	in.countUses(table)
	var waiting [][]*analysis.CallNode
	for _, cycle := range in.graph.Cycles() {
		inline := in.inlineCycle
		if in.extendsLongChain(cycle) {
			waiting, inline = append(waiting, cycle), in.simplifyCycle
		}
		if err := inline(cycle); err != nil {
			return err
		}
	}
	for _, cycle := range slices.Backward(waiting) {
		if in.of(cycle[0]).dead {
			continue
		}
		if err := in.inlineCycle(cycle); err != nil { // its caller has not taken it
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

// extendsLongChain reports whether the cycle is one function whose calls should wait until its only
// caller has taken its body.
func (in *inliner) extendsLongChain(cycle []*analysis.CallNode) bool {
	node, f := cycle[0], in.of(cycle[0])
	if len(cycle) > 1 || f.pinned || f.uses != 1 || in.graph.Calls(node, node) || in.threshold != noThreshold {
		return false
	}
	for _, callee := range node.Callees {
		f.chain = max(f.chain, in.of(callee).chain)
	}
	f.chain++
	return f.chain > longChain
}

func (in *inliner) countUses(table *ir.Op) {
	for _, node := range in.graph.Nodes {
		in.of(node).pinned = in.graph.Opaque || !node.Private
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
		if err := in.simplifyCycle(cycle); err != nil {
			return err
		}
		if changed, err := in.inlineCalls(cycle); !changed || err != nil {
			return err
		}
		cycle = slices.DeleteFunc(cycle, func(node *analysis.CallNode) bool { return in.of(node).dead })
	}
	return nil
}

func (in *inliner) simplifyCycle(cycle []*analysis.CallNode) error {
	for _, node := range cycle {
		if len(node.Nested) > 0 || !node.Op.Has(ir.Isolated) {
			continue
		}
		if err := in.simplify(node.Op); err != nil {
			return err
		}
		in.of(node).size = 0
		in.recount(node)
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
		site, callee := sites[i], in.of(sites[i].callee)
		if in.of(site.caller).dead || !in.worthwhile(site) {
			continue
		}
		if !canInline(site.op, site.callee.Op, &callee.refused) {
			in.explainDefault(site)
			continue
		}
		last, from := !callee.pinned && callee.uses == 1, site.from
		if !last { // a function that is gone cannot come round again
			in.copied, from = in.copied+in.size(site.callee, math.MaxInt), site
		}
		if in.copied > in.copyLimit {
			return false, site.op.PlainErrorf("inlining would copy more than %d operations; set inlining-threshold to inline less", in.copyLimit)
		}
		if err := in.Context.Err(); err != nil {
			return false, err
		}
		found := func(blocks []*ir.Block) { sites = in.appendCalls(sites, blocks, site.caller, from) }
		if !inlineCall(site.op, site.callee.Op, last, found) {
			continue
		}
		changed, in.of(site.caller).size = true, 0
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
			if callee := in.graph.Callee(op); callee != nil && in.graph.SameTable(op, callee) {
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
	if callee.Op.Contains(site.caller.Op) || in.graph.Calls(callee, callee) || in.graph.Calls(callee, site.caller) {
		return false
	}
	if in.threshold == 0 || in.threshold == noThreshold {
		return in.threshold != 0
	}
	smallestCaller := in.size(callee, math.MaxInt)*100/(in.threshold+1) + 1
	return in.size(site.caller, smallestCaller) >= smallestCaller
}

// size returns how many operations a function has, but may stop counting at enough.
func (in *inliner) size(node *analysis.CallNode, enough int) int {
	f := in.of(node)
	if f.size > 0 {
		return f.size
	}
	n := countOps(node.Op.Region(0), enough)
	if n < enough && len(node.Nested) == 0 { // nested functions change unnoticed
		f.size = n
	}
	return n
}

func countOps(region *ir.Region, enough int) (n int) {
	for range region.All() {
		n++
		if n == enough {
			break
		}
	}
	return n
}
