package lint

import (
	"strings"

	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// llvmDialects are those that LLVM's mlir-opt knows. It refuses any other just as ours does.
const llvmDialects = "acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization cf complex dlti " +
	"emitc func gpu index irdl linalg llvm math memref mesh ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr " +
	"quant rocdl scf shape shard smt sparse_tensor spirv tensor test tosa transform ub vector wasmssa " +
	"x86vector xegpu xevm"

func isOurCompiler(stage *shell.Stage) bool {
	command := invocation.Command(stage.Args)
	if command.Tool() == "mlirtest" {
		command = command[1:]
	}
	name := string(command.Tool())
	return stage.Path == "" && (strings.HasPrefix(name, "mlir-") || name == "hlstool" || name == "handshake-runner")
}

// findGap tells from its first error whether our compiler refused something that LLVM's may accept.
func findGap(program, messages string) *mishap {
	first, rest, _ := strings.Cut(messages, "\n")
	for rest != "" && !strings.Contains(first, "error: ") && !strings.Contains(first, " option: ") {
		first, rest, _ = strings.Cut(rest, "\n")
	}
	says := func(text string) bool { return strings.Contains(first, text) }
	_, message, _ := strings.Cut(first, ": ")
	if _, after, ok := strings.Cut(first, "error: "); ok {
		message = after
	}
	gap := &mishap{
		word: program, cause: "the built-in " + program + " lacks something: " + strings.TrimSpace(message), isGap: true,
		fix: "run this test with LLVM's " + program + ", or check the message with 2>&1 | FileCheck %s",
	}
	switch {
	case says("' not found for custom op"), says("unregistered dialect"):
		dialect := refusedDialect(message, rest)
		if prose.IndexWord(llvmDialects, dialect) < 0 {
			return nil
		}
		gap.cause = "the built-in " + program + " has no " + dialect + " dialect"
	case says("custom op '") && says("' is unknown"), says("unregistered operation '"):
		_, name, _ := strings.Cut(message, "'")
		if !strings.HasPrefix(name[prose.WordLength(name):], ".") {
			return nil // a word that names no dialect is an operation nowhere
		}
	case says("not supported") && (says(" option: ") || says("bytecode") || says("cannot be converted to LLVM IR")):
	case says(" cannot be run"), says(" cannot run on "), says(" is not built in"), says("error: out of memory"):
	default:
		return nil
	}
	return gap
}

// refusedDialect finds the dialect's name in a message, or else under the caret of the lines after it.
func refusedDialect(message, quotation string) string {
	if _, named, ok := strings.Cut(message, "`"); ok {
		named = strings.TrimLeft(named, `!#"`)
		return named[:prose.WordLength(named)]
	}
	line, marks, _ := strings.Cut(quotation, "\n")
	marks, _, _ = strings.Cut(marks, "\n")
	// The caret stands after the quoted name of a generic operation.
	line = strings.TrimSuffix(strings.TrimSpace(line[:min(len(line), len(marks)-len(strings.TrimLeft(marks, " \t")))]), `"`)
	name := line[strings.LastIndexByte(line, '"')+1:]
	return name[:prose.WordLength(name)]
}
