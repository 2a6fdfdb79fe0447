// Package spirv is MLIR's spirv dialect: SPIR-V's types and instructions, and what each of them
// needs of a target.
//
// An operation's row has its opcode, which package spirvbin writes. The operations that Go code
// builds are variables; the others are made when the dialect loads.
package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the spirv dialect.
var Dialect = ir.NewLazyDialect("spirv", func(d *ir.Dialect) {
	defineArithmeticOps(d)
	defineAtomicOps(d)
	defineBitOps(d)
	defineCastOps(d)
	defineExtendedOps(d)
	defineLogicalOps(d)
	for _, family := range [...]func() []*ir.OpDef{
		arithmeticOps, logicalOps, bitOps, castOps, compositeOps, memoryOps, atomicOps, branchOps,
		structuredOps, moduleOps, constantOps, glOps, clOps, matrixOps, dotProductOps, groupOps,
	} {
		d.Add(family()...)
	}
	for _, e := range enums() {
		d.Enums = append(d.Enums, e.Enum)
	}
	d.Syntax = &syntax.DialectHooks{OtherType: parseType, OtherAttr: parseUnknownAttr, Attrs: map[string]syntax.AttrHook{
		"vce": parseVCE, "target_env": parseTargetEnv, "interface_var_abi": parseInterfaceVarABI,
	}}
	record.AddAttrs(d, records()...)
	d.VerifyAttr, d.VerifyArgAttr = verifyAttr, verifyArgAttr
	attachFolds()
	attachPatterns(d)
	d.Constant = materialize
	d.Impls = append(d.Impls, &rewrite.Inliner{
		CallLegal:   func(_, callee *ir.Op) bool { return callee.FindInt("function_control")&dontInline == 0 },
		RegionLegal: canHoldBody,
		OpLegal:     canInline,
		Branch:      func(b *ir.Builder, to *ir.Block, args []*ir.Value) { NewBranch(b, to, args...) },
	})
})

// The extended instruction sets.
const (
	GLSL   = "GLSL.std.450"
	OpenCL = "OpenCL.std"
)

// Instruction is the interface, in OpDef.Impls, of an operation that is one SPIR-V instruction.
type Instruction struct {
	Opcode uint32
	Set    string // the extended set that the opcode belongs to, or "" for a core instruction
	Marks  Mark

	needs string // as Needs.parse reads it
}

// Mark is a set of facts about an instruction.
type Mark uint8

// The marks.
const (
	Signed         Mark = 1 << iota // it reads its integer operands as signed
	Unsigned                        // it reads them as unsigned
	inSpecConstant                  // it may compute a specialization constant
	commutes
)

// InstructionOf returns the instruction that an operation is, or nil.
func InstructionOf(def *ir.OpDef) *Instruction {
	if len(def.Impls) == 0 {
		return nil
	}
	in, _ := def.Impls[0].(*Instruction)
	return in
}

// core completes the definition of a core instruction.
func core(name string, opcode uint32, marks Mark, def *ir.OpDef) *ir.OpDef {
	def.Name = name
	def.Impls = append([]any{&Instruction{Opcode: opcode, Marks: marks}}, def.Impls...)
	if marks&commutes != 0 {
		def.Traits |= ir.Commutative
	}
	return def
}

// needing records what an instruction needs of the target.
func needing(needs string, def *ir.OpDef) *ir.OpDef {
	InstructionOf(def).needs = needs
	return def
}

// verified sets an operation's verifier.
func verified(verify func(*ir.Op) error, def *ir.OpDef) *ir.OpDef {
	def.Verify = verify
	return def
}

func materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if poison := ub.Materialize(value, t, loc); poison != nil {
		return poison
	}
	if !IsType(t) || !IsScalar(t) && !ir.IsVector(t) && !ir.Is[*ArrayType](t) {
		return nil
	}
	return ir.NewOp(Constant, loc, constantSpec(value, t))
}

// canHoldBody keeps new blocks out of a construct, where they would shift the roles of the others.
func canHoldBody(dest, body *ir.Region, _ *ir.Mapping) bool {
	return dest.Parent().Is(Func) || IsConstruct(dest.Parent()) && body.Len() == 1
}

// canInline refuses what would leave the caller once it is inlined.
func canInline(op *ir.Op, _ *ir.Region, _ *ir.Mapping) bool {
	if IsConstruct(op) {
		for block := range op.Region(0).Blocks() {
			if block.Last().Is(Return) || block.Last().Is(ReturnValue) {
				return false
			}
		}
	}
	return !op.Is(Kill)
}
