package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/internal/export/verilog"
	"github.com/mlirtest/mlirtest/compiler/internal/lower/tohandshake"
	"github.com/mlirtest/mlirtest/compiler/internal/lower/tohw"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/fromaffine"
	"github.com/mlirtest/mlirtest/compiler/lower/tocf"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/source"
)

// hlsLevels are the stages of hlstool, in order.
var hlsLevels = []string{"pre-compile", "core", "post-compile", "rtl", "sv"}

type hlsFlags struct {
	dynamic, calyx, dc, withESI bool
	verilog                     verilog.Options
	format                      string
	from, to                    string
	strategy, parallelism       string
	bufferSize                  int
}

func (f *hlsFlags) declare(set *llvmflag.Set) {
	*f = hlsFlags{format: "verilog", from: "pre-compile", to: "sv", strategy: "all", parallelism: "pipelining", bufferSize: 2}
	set.Bool(&f.dynamic, "dynamic-hw", "Compile to a dynamically scheduled circuit")
	set.Bool(&f.calyx, "calyx-hw", "Not supported").Hidden = true
	set.Bool(&f.dc, "dc", "Not supported").Hidden = true
	set.Bool(&f.withESI, "with-esi", "Add a module that connects each memref argument to an ESI service; needs --ir")
	for _, format := range [][2]string{
		{"ir", "Write MLIR"}, {"verilog", "Write Verilog (default)"}, {"split-verilog", "Write a file for each module, in the folder that -o names"},
	} {
		set.Func(format[0], format[1], func(string) error {
			f.format = format[0]
			return nil
		}).Arity = llvmflag.None
	}
	set.Enum(&f.from, "input-level", "The first stage to run (default pre-compile)", hlsLevels...)
	set.Enum(&f.to, "output-level", "The last stage to run (default sv)", hlsLevels...)
	set.Enum(&f.strategy, "buffering-strategy", "Where buffers go (default all)", "all", "cycles", "allFIFO")
	set.Uint(&f.bufferSize, "buffer-size", "How many slots each buffer has (default 2)")
	set.Enum(&f.parallelism, "dynamic-parallelism", "What happens if calls overlap (default pipelining)", "none", "locking", "pipelining")
	set.Bool(&f.verilog.Trace, "sv-trace-iverilog", "Make each top module write its signals to NAME.vcd when it is simulated")
	set.Func("lowering-options", "The features of SystemVerilog to avoid; the Verilog always avoids them", checkLoweringOptions).Meta = "list"
}

// metLoweringOptions are those of CIRCT's that ask for what the Verilog is anyway.
var metLoweringOptions = []string{
	"disallowLocalVariables", "disallowPackedArrays", "disallowPackedStructAssignments", "disallowPortDeclSharing",
	"locationInfoStyle=none", "noAlwaysComb", "omitVersionComment",
}

func checkLoweringOptions(list string) error {
	for option := range strings.SplitSeq(list, ",") {
		if option != "" && !slices.Contains(metLoweringOptions, option) {
			return fmt.Errorf("'%s' is not supported; there are %s", option, strings.Join(metLoweringOptions, ", "))
		}
	}
	return nil
}

func (f *hlsFlags) check(output string) error {
	switch last := slices.Index(hlsLevels, f.to); {
	case f.calyx:
		return errors.New("we do not have the --calyx-hw flow; use --dynamic-hw")
	case f.dc:
		return errors.New("we do not have the DC dialect; leave out --dc")
	case !f.dynamic:
		return errors.New("no flow is given; use --dynamic-hw")
	case slices.Index(hlsLevels, f.from) > last:
		return errors.New("--input-level comes after --output-level")
	case f.format != "ir" && last < slices.Index(hlsLevels, "rtl"):
		return fmt.Errorf("there is no Verilog at --output-level=%s; use --ir", f.to)
	case f.format == "ir" && f.verilog.Trace:
		return errors.New("--sv-trace-iverilog needs --verilog or --split-verilog")
	case f.format == "split-verilog" && (output == "" || output == "-"):
		return errors.New("--split-verilog needs a folder, from -o")
	}
	return nil
}

// stage returns the passes of one level.
func (f *hlsFlags) stage(level string) []driver.Step {
	switch level {
	case "pre-compile":
		return []driver.Step{{Pass: fromaffine.Pass}, {Pass: tocf.Pass}, {Pass: arith.Expand}}
	case "core":
		tasks := "disable-task-pipelining"
		if f.parallelism == "pipelining" {
			tasks = "lock-irregular"
		}
		passes := []driver.Step{
			{Pass: tohandshake.InlineMemRefCalls}, {Pass: tohandshake.FlattenMemRef}, {Pass: tohandshake.LegalizeMemRefs},
			{Pass: tocf.Pass}, {Pass: tohandshake.Pass, Options: tasks},
		}
		if f.parallelism == "locking" {
			passes = append(passes, driver.Step{Pass: handshake.LockFunctions}) // before memories have ports, which must stay free
		}
		return append(passes, driver.Step{Pass: tohw.ExtMem, Options: fmt.Sprint("wrap-esi=", f.withESI)})
	case "post-compile":
		return []driver.Step{
			{Pass: handshake.RemoveWires}, {Pass: handshake.MaterializeForksSinks},
			{Pass: handshake.InsertBuffers, Options: fmt.Sprintf("strategy=%s buffer-size=%d", f.strategy, f.bufferSize)},
		}
	case "rtl":
		return []driver.Step{{Pass: tohw.Pass}}
	}
	return nil
}

// hlsTool is CIRCT's hlstool with the [Standard] dialects.
func hlsTool(ctx context.Context, call *tool.Call) int {
	var flags hlsFlags
	return Standard().RunFlow(ctx, call, driver.Flow{
		Overview: "High-level synthesis driver",
		Declare:  flags.declare,
		Plan:     func(output string) (driver.Plan, error) { return flags.plan(call, output) },
	})
}

func (f *hlsFlags) plan(call *tool.Call, output string) (plan driver.Plan, err error) {
	if err := f.check(output); err != nil {
		return plan, err
	}
	for _, level := range hlsLevels[slices.Index(hlsLevels, f.from) : slices.Index(hlsLevels, f.to)+1] {
		plan.Steps = append(plan.Steps, f.stage(level)...)
	}
	switch f.format {
	case "verilog":
		plan.Export = func(module *ir.Op) ([][]byte, error) { return joinedVerilog(module, f.verilog) }
	case "split-verilog":
		folder := call.OutputPath(output)
		plan.WritesFiles = true
		plan.Export = func(module *ir.Op) ([][]byte, error) { return nil, writeSplitVerilog(module, f.verilog, folder) }
	}
	return plan, nil
}

func joinedVerilog(root *ir.Op, options verilog.Options) ([][]byte, error) {
	var out ir.Writer
	separator := ""
	err := options.Export(root, func(string) *ir.Writer {
		out.Str(separator)
		separator = "\n"
		return &out
	})
	if err != nil {
		return nil, err
	}
	return out.Pages(), nil
}

// maxFileName leaves room, within what file systems allow, for a number and ".sv".
const maxFileName = 200

// writeSplitVerilog writes a file for each module, and filelist.f with their names.
func writeSplitVerilog(root *ir.Op, options verilog.Options, folder string) error {
	var names []string
	var texts []*ir.Writer
	err := options.Export(root, func(module string) *ir.Writer {
		names, texts = append(names, module), append(texts, new(ir.Writer))
		return texts[len(texts)-1]
	})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var list strings.Builder
	taken := map[string]bool{} // in lower case, which is all that some file systems tell apart
	for i, name := range names {
		name = name[:min(len(name), maxFileName)]
		if taken[strings.ToLower(name)] {
			name = fmt.Sprint(name, "-", i)
		}
		taken[strings.ToLower(name)] = true
		list.WriteString(name + ".sv\n")
		if err := source.WriteFile(filepath.Join(folder, name+".sv"), texts[i].Pages()...); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "filelist.f"), []byte(list.String()), 0o666)
}
