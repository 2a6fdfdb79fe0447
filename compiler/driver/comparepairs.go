package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/comparison"
)

// suiteBudget is the steps that each function gets. In a whole suite, the few large ones would
// otherwise take most of the time.
const suiteBudget = 250_000

// Compare is the tool for a harness.Host's field of that name. It runs the programs of a suite before
// and after their passes, for the runner's --verify-execution. Only the runner is meant to call it.
func (c Compiler) Compare(ctx context.Context, call *tool.Call) int {
	var request comparison.Request
	if err := json.NewDecoder(call.Stdin).Decode(&request); err != nil {
		return Fail(call.Stderr, fmt.Errorf("error: cannot read the request: %w", err))
	}
	replies := json.NewEncoder(call.Stdout)
	for _, pair := range request.Pairs {
		reply, err := c.comparePair(ctx, &request, pair)
		if err == nil {
			err = replies.Encode(reply)
		}
		if err != nil {
			return Fail(call.Stderr, err)
		}
	}
	return 0
}

func (c Compiler) comparePair(ctx context.Context, request *comparison.Request, pair comparison.Pair) (reply comparison.Reply, _ error) {
	before, after := c.loadSide("input", pair.Before, request), c.loadSide("output", pair.After, request)
	reply.BeforeUnreadable, reply.AfterUnreadable = before.problem, after.problem
	if before.problem != "" || after.problem != "" {
		return reply, nil
	}
	prefixes := prefixesOf(request.Passes)
	options := c.comparisonOptions(request.Settings, prefixes)
	options.ForeignOps = before.hasForeignOps || after.hasForeignOps
	report, err := compare.New(before.module, options).Compare(ctx, after.module)
	for _, f := range report.Functions {
		result := comparison.Function{Name: f.Name, Cause: string(f.Cause), Reason: f.Reason}
		if f.Outcome == compare.Different {
			result = judgeDifference(f, before, after)
		}
		reply.Functions = append(reply.Functions, result)
	}
	reply.Functions = append(reply.Functions, unknownFunctions(before.module)...)
	if report.FirstDifferent() != nil {
		for _, p := range prefixes {
			reply.Prefixes = append(reply.Prefixes, comparison.Prefix{Last: p.last.Name, Passes: p.flags})
		}
	}
	return reply, err
}

func (c Compiler) comparisonOptions(settings comparison.Settings, prefixes []passPrefix) compare.Options {
	options := compare.Options{
		Seed: uint64(settings.Seed), Effort: settings.Effort, Budget: suiteBudget,
		Aliasing: settings.Aliasing, Poison: settings.Poison,
	}
	for _, p := range prefixes {
		if def := c.Passes.Find(p.last.Name); def != nil && def.CopiesResults {
			options.CopiedResults = true
		}
		if width := c.Passes.IndexWidth(p.last.Name, p.last.Options); width != 0 {
			options.IndexWidth = min(width, cmp.Or(options.IndexWidth, width))
		}
	}
	return options
}

// A side is the program before or after the passes.
type side struct {
	module        *ir.Op
	problem       string   // why it cannot be used
	dialects      []string // of the passes' tool; nil if they are not known
	hasForeignOps bool
}

func (c Compiler) loadSide(name string, text comparison.Text, request *comparison.Request) side {
	file, err := c.Load(&Input{Name: name, Text: text.IR}, true)
	if err != nil {
		message, _, _ := strings.Cut(err.Error(), "\n")
		return side{problem: message}
	}
	s := side{module: file.Op, dialects: request.Dialects}
	for op := range s.module.All() {
		s.hasForeignOps = s.hasForeignOps || s.isForeign(op)
	}
	if s.hasForeignOps && !text.Generic {
		// The tool may fill in such an operation's defaults, which would look like a change.
		s.problem = "it has operations of another compiler"
	}
	return s
}

// isForeign reports whether we lack an operation that the passes' tool may know.
func (s side) isForeign(op *ir.Op) bool {
	dialect, _, _ := strings.Cut(op.Name(), ".")
	return op.Has(ir.Unregistered) && (s.dialects == nil || slices.Contains(s.dialects, dialect))
}

// foreignUses counts, for each foreign operation in the functions of that name, the uses of its results.
func (s side) foreignUses(function string) map[string]int {
	uses := map[string]int{}
	for f := range s.module.All() {
		if !f.IsFunction() || f.SymbolName() != function {
			continue
		}
		for op := range f.All() {
			for i := range op.NumOperands() {
				if source := s.foreignSource(op.Operand(i)); source != nil {
					uses[source.Name()]++
				}
			}
		}
	}
	return uses
}

// foreignSource returns the foreign operation whose result a value is, or is a size or a stride of. Or else nil.
func (s side) foreignSource(v *ir.Value) *ir.Op {
	source := v.Op()
	if source == nil || s.isForeign(source) {
		return source
	}
	if !ir.IsIndex(v.Type()) || source.NumOperands() == 0 {
		return nil
	}
	measured := source.Operand(0)
	if ir.Is[ir.Shaped](measured.Type()) && measured.Op() != nil && s.isForeign(measured.Op()) {
		return measured.Op()
	}
	return nil
}

// judgeDifference does not trust a difference where a pass has done without a foreign result. We give
// that any value, but the pass may know its bounds or its shape.
func judgeDifference(f compare.Function, before, after side) comparison.Function {
	was, now := before.foreignUses(f.Name), after.foreignUses(f.Name)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if now[name] < was[name] {
			reason := fmt.Sprintf("a use of '%s' is gone, and the pass may know more of its result than we do", name)
			return comparison.Function{Name: f.Name, Cause: string(compare.UnknownRewritten), Reason: reason}
		}
	}
	return comparison.Function{Name: f.Name, Difference: f.String()}
}

// unknownFunctions returns the functions of dialects that we lack, which a comparison does not see.
func unknownFunctions(module *ir.Op) (functions []comparison.Function) {
	for op := range module.All() {
		if !op.Has(ir.Unregistered) || !strings.HasSuffix(op.Name(), "func") || len(op.Regions()) == 0 || op.Body() == nil {
			continue
		}
		name, _ := op.FindAttr("sym_name").(*ir.StringAttr)
		if properties, ok := op.OpaqueProps().(*ir.DictAttr); ok && name == nil {
			name, _ = properties.Get("sym_name").(*ir.StringAttr)
		}
		if name != nil {
			reason := "it is a '" + op.Name() + "', which cannot be called"
			functions = append(functions, comparison.Function{Name: name.Value, Cause: string(compare.CannotRunBefore), Reason: reason})
		}
	}
	return functions
}

// A passPrefix is the flags that run a command's passes up to one of them.
type passPrefix struct {
	last  pass.Mention
	flags []comparison.Pass
}

func prefixesOf(flags []comparison.Pass) (prefixes []passPrefix) {
	for i, flag := range flags {
		mentions, err := pass.Outline(strings.Join(strings.Fields(flag.Value), " "))
		if !flag.IsPipeline || err != nil || len(mentions) == 0 {
			prefixes = append(prefixes, passPrefix{pass.Mention{Name: flag.Name, Options: flag.Value}, flags[:i+1]})
			continue
		}
		for n, mention := range mentions {
			flag.Value = pass.Join(mentions[:n+1])
			prefixes = append(prefixes, passPrefix{mention, append(slices.Clone(flags[:i]), flag)})
		}
	}
	return prefixes
}
