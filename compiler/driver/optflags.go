package driver

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// optFlags is what mlir-opt's command line asks for.
type optFlags struct {
	parts *verifydiag.Driver // splits the input, verifies diagnostics and writes the output

	parse           syntax.Config
	print           syntax.PrintOptions
	trustInput      bool
	verifyRoundTrip bool

	showOps    bool
	hideNotes  bool
	verbosity  string
	forceColor *bool

	pipeline        *string
	passes          []Step
	runReproducer   bool
	dumpPipeline    bool
	verifyEach      bool
	verifyExecution bool
	execution       comparisonFlags
	sequential      bool
	dumps           dumpFlags
	timing          timingFlags
	reproducers     reproducerFlags
}

func (f *optFlags) declare(c Compiler) *llvmflag.Set {
	*f = optFlags{showOps: true, verifyEach: true}
	set := &llvmflag.Set{Overview: "MLIR modular optimizer driver", Usage: "<input file>", MaxArgs: 1}
	f.declareFiles(set)
	f.declareDiagnostics(set)
	f.declarePasses(set, c.Passes)
	f.dumps.declare(set, c.Passes)
	f.timing.declare(set)
	f.reproducers.declare(set)
	declarePrinting(set, &f.print)
	declareListings(set, c)
	return set
}

// oneAtATime reports whether threads are off, by request or because the passes write shared files.
func (f *optFlags) oneAtATime() bool {
	return f.sequential || f.verifyExecution || f.dumps.treeDir != "" || f.reproducers.always != "" || f.reproducers.onFailure != ""
}

func (f *optFlags) declareFiles(set *llvmflag.Set) {
	f.parts = verifydiag.NewDriver(set)
	set.Bool(&f.parse.AllowUnregistered, "allow-unregistered-dialect", "Accept operations, types and attributes of unknown dialects")
	set.Bool(&f.parse.NoImplicitModule, "no-implicit-module", "Do not put a module around the input")
	set.Bool(&f.trustInput, "mlir-very-unsafe-disable-verifier-on-parsing", "Do not verify the input").Hidden = true
	set.Bool(&f.verifyRoundTrip, "verify-roundtrip", "Check that the input prints and parses back to the same IR")
}

func (f *optFlags) declareDiagnostics(set *llvmflag.Set) {
	set.Bool(&f.showOps, "mlir-print-op-on-diagnostic", "Show the operation that a diagnostic is about (default true)")
	set.Enum(&f.verbosity, "mlir-diagnostic-verbosity-level", "The least serious diagnostics to show", "errors", "warnings", "remarks")
	set.Bool(&f.hideNotes, "mlir-disable-diagnostic-notes", "Hide the notes that belong to no other diagnostic").Hidden = true
	set.Color(&f.forceColor)
}

func (f *optFlags) declarePasses(set *llvmflag.Set, passes pass.Registry) {
	set.Alias("p", set.Func("pass-pipeline", "The passes to run, such as 'builtin.module(func.func(cse))'", func(text string) error {
		f.pipeline = &text
		return nil
	}))
	set.Bool(&f.runReproducer, "run-reproducer", "Run the pipeline that the input's mlir_reproducer resource holds")
	set.Bool(&f.dumpPipeline, "dump-pass-pipeline", "Print the pipeline, with every option's value")
	set.Bool(&f.verifyEach, "verify-each", "Verify the IR after each pass (default true)")
	set.Bool(&f.verifyExecution, "verify-execution", "Run each function before and after each pass, and fail if its behaviour changes")
	f.execution.declare(set, "verify-execution")
	set.Bool(&f.sequential, "mlir-disable-threading", "Run passes on one operation at a time")
	set.Names = passes.Names
	set.Lookup = func(name string) *llvmflag.Flag {
		def := passes.Find(name)
		if def == nil {
			return unsupportedFlag(name)
		}
		flag := &llvmflag.Flag{Name: name, Help: def.Summary, Arity: llvmflag.Optional, Set: func(options string) error {
			f.passes = append(f.passes, Step{def, options})
			return nil
		}}
		if len(def.Options) > 0 {
			flag.Meta = "options"
		}
		return flag
	}
}

// unsupportedFlag returns a flag that refuses by name, if LLVM's mlir-opt has such a flag.
func unsupportedFlag(name string) *llvmflag.Flag {
	var what string
	switch name {
	case "emit-bytecode", "emit-bytecode-version", "elide-resource-data-from-bytecode":
		what = "MLIR bytecode is"
	case "load-dialect-plugin", "load-pass-plugin":
		what = "plugins are"
	case "irdl-file":
		what = "IRDL is"
	case "mlir-pass-statistics", "mlir-pass-statistics-display":
		what = "pass statistics are"
	case "log-actions-to", "log-mlir-actions-filter", "profile-actions-to", "mlir-debug-counter", "mlir-print-debug-counter":
		what = "action tracing is"
	default:
		return nil
	}
	return &llvmflag.Flag{Name: name, Arity: llvmflag.Optional, Set: func(string) error { return errors.New(what + " not supported") }}
}

func declarePrinting(set *llvmflag.Set, o *syntax.PrintOptions) {
	limit := func(p *ir.Limit, parse func(string) (int, error), name, help string) {
		set.Func(name, help, func(value string) error {
			n, err := parse(value)
			*p = ir.AtMost(int64(n))
			return err
		}).Meta = "count"
	}
	limit(&o.ElideElements, llvmflag.ParseUint, "mlir-elide-elementsattrs-if-larger", "Leave out constants with more elements")
	limit(&o.ElideResources, llvmflag.ParseUint, "mlir-elide-resource-strings-if-larger", "Leave out resources with more characters")
	limit(&o.HexElements, llvmflag.ParseInt, "mlir-print-elementsattrs-with-hex-if-larger", "Print constants with more elements in hex (default 100; -1 for never)")
	set.Bool(&o.Generic, "mlir-print-op-generic", "Print operations in the generic form")
	set.Bool(&o.DebugInfo, "mlir-print-debuginfo", "Print locations")
	set.Bool(&o.PrettyLocs, "mlir-pretty-debuginfo", "Print locations in a form for people, which does not parse")
	set.Bool(&o.LocalScope, "mlir-print-local-scope", "Print no aliases")
	set.Bool(&o.UniqueIDs, "mlir-print-unique-ssa-ids", "Give no two values the same name")
	set.Bool(&o.SkipRegions, "mlir-print-skip-regions", "Print {...} for each region")
	set.Bool(&o.ValueUsers, "mlir-print-value-users", "Print each value's users in a comment")
	set.Bool(&o.NameLocs, "mlir-use-nameloc-as-prefix", "Name values after their name locations")
	set.Bool(&o.AssumeVerified, "mlir-print-assume-verified", "Print the custom form without verifying first")
}

func declareListings(set *llvmflag.Set, c Compiler) {
	listing := func(name, help string, text func() string) {
		set.Add(llvmflag.Flag{Name: name, Help: help, Arity: llvmflag.Optional, Set: func(value string) error {
			if wanted, err := llvmflag.ParseBool(value); !wanted {
				return err
			}
			return llvmflag.Reply(text())
		}})
	}
	listing("show-dialects", "List the dialects, and exit", func() string {
		return "Available Dialects: " + strings.Join(c.Registry().Names(), ",") + "\n"
	})
	listing("list-passes", "List the passes and their options, and exit", func() string { return listPasses(c.Passes) })
}

func listPasses(passes pass.Registry) string {
	var text strings.Builder
	row := func(term, help string) { fmt.Fprintf(&text, "%-57s - %s\n", term, help) }
	text.WriteString("Passes:\n")
	for _, name := range passes.Names() {
		def := passes.Find(name)
		row("  --"+name, "  "+def.Summary)
		for _, option := range def.Options {
			if option.Kind == pass.Bool && !option.List {
				row("    --"+option.Name, option.Help)
			} else {
				row("    --"+option.Name+"=<"+option.Kind.String()+">", option.Help)
			}
			for _, choice := range option.Choices {
				text.WriteString("    =" + choice + "\n")
			}
		}
	}
	return text.String()
}
