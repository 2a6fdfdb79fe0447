package spirv

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// groupOps returns the instructions that several invocations execute together. They cannot run
// here, where there is only one.
func groupOps() []*ir.OpDef {
	const (
		vote    = "v1.3 GroupNonUniformVote"
		ballot  = "v1.3 GroupNonUniformBallot"
		oneType = "$execution_scope operands attr-dict `:` type($result)"
		twoWays = "$execution_scope $value attr-dict `:` type($value) `,` type($result)"
	)
	unsigned := scalars("8/16/32/64-bit signless/unsigned integer", func(t ir.Type) bool { return isInt(t) && !ir.IsSignedInt(t) })
	word := scalars("32-bit signless/unsigned integer", func(t ir.Type) bool { return unsigned.Match(t) && ir.BitWidth(t) == 32 })
	mask, shareable := vectorsOfLength(unsigned, "4", 4), ir.AnyOf("", floats, ints, bools)
	predicate := ir.One("predicate", oneBool)
	count := group("spirv.GroupNonUniformBallotBitCount", 342, ballot, unsigned,
		"$execution_scope $group_operation $value attr-dict `:` type($value) `->` type($result)", ir.One("value", vectorsOfLength(word, "4", 4)))
	rotate := exchange("spirv.GroupNonUniformRotateKHR", 4431, "v1.3 GroupNonUniformRotateKHR", shareable, ir.One("delta", unsigned))
	rotate.Operands = append(rotate.Operands, ir.Maybe("cluster_size", unsigned))
	rotate.Format = "$execution_scope $value `,` $delta (`,` `cluster_size` `(` $cluster_size^ `)`)? attr-dict `:` " +
		"type($value) `,` type($delta) (`,` type($cluster_size)^)? `->` type(results)"
	swap := inSubgroup(exchange("spirv.GroupNonUniformQuadSwap", 366, "v1.3 GroupNonUniformQuad", shareable, ir.One("direction", unsigned)))
	swap.Traits, swap.Format = 0, "$execution_scope $value $direction attr-dict `:` type($value) `,` type($direction)"
	return []*ir.OpDef{
		verified(verifyLocalID, exchange("spirv.GroupBroadcast", 263, "Groups", anyType, ir.One("localid", ints))),
		reduction("spirv.GroupIAdd", 264, ints), reduction("spirv.GroupFAdd", 265, floats),
		reduction("spirv.GroupFMin", 266, floats), reduction("spirv.GroupUMin", 267, ints), reduction("spirv.GroupSMin", 268, ints),
		reduction("spirv.GroupFMax", 269, floats), reduction("spirv.GroupUMax", 270, ints), reduction("spirv.GroupSMax", 271, ints),
		needing("GroupUniformArithmeticKHR", reduction("spirv.KHR.GroupIMul", 6401, ints)),
		needing("GroupUniformArithmeticKHR", reduction("spirv.KHR.GroupFMul", 6402, floats)),
		needing("SPV_KHR_shader_ballot SubgroupBallotKHR", core("spirv.KHR.SubgroupBallot", 4421, 0, &ir.OpDef{
			Operands: []ir.Slot{predicate},
			Results: ir.Slots(vectorsOfLength(scalars("32-bit integer", func(t ir.Type) bool {
				return ir.IsInt(t) && ir.BitWidth(t) == 32
			}), "4", 4), "result"),
			Format: "$predicate attr-dict `:` type($result)",
		})),

		group("spirv.GroupNonUniformElect", 333, "v1.3 GroupNonUniform", oneBool, "$execution_scope attr-dict `:` type($result)"),
		inSubgroup(group("spirv.GroupNonUniformAll", 334, vote, oneBool, oneType, predicate)),
		inSubgroup(group("spirv.GroupNonUniformAny", 335, vote, oneBool, oneType, predicate)),
		inSubgroup(group("spirv.GroupNonUniformAllEqual", 336, vote, oneBool, twoWays, ir.One("value", shareable))),
		verified(verifyBroadcast, exchange("spirv.GroupNonUniformBroadcast", 337, ballot, anyType, ir.One("id", oneInt))),
		group("spirv.GroupNonUniformBallot", 339, ballot, mask, oneType, predicate),
		inSubgroup(withOperation(count)),
		group("spirv.GroupNonUniformBallotFindLSB", 343, ballot, unsigned, twoWays, ir.One("value", mask)),
		group("spirv.GroupNonUniformBallotFindMSB", 344, ballot, unsigned, twoWays, ir.One("value", mask)),
		shuffle("", 345, "id"), shuffle("Xor", 346, "mask"), shuffle("Up", 347, "delta"), shuffle("Down", 348, "delta"),
		clustered("IAdd", 349, 0, ints), clustered("FAdd", 350, 0, floats),
		clustered("IMul", 351, 0, ints), clustered("FMul", 352, 0, floats),
		clustered("SMin", 353, Signed, ints), clustered("UMin", 354, Unsigned, ints), clustered("FMin", 355, 0, floats),
		clustered("SMax", 356, Signed, ints), clustered("UMax", 357, Unsigned, ints), clustered("FMax", 358, 0, floats),
		clustered("BitwiseAnd", 359, 0, ints), clustered("BitwiseOr", 360, 0, ints), clustered("BitwiseXor", 361, 0, ints),
		clustered("LogicalAnd", 362, 0, bools), clustered("LogicalOr", 363, 0, bools), clustered("LogicalXor", 364, 0, bools),
		swap, verified(verifyCluster, rotate),
	}
}

func group(name string, opcode uint32, needs string, result *ir.Constraint, format string, operands ...ir.Slot) *ir.OpDef {
	return needing(needs, core(name, opcode, 0, &ir.OpDef{
		Operands: operands, Results: ir.Slots(result, "result"), Format: format, Verify: verifyScope,
		Attrs: []ir.AttrSlot{ir.Required("execution_scope", scopes.Kind())},
	}))
}

func withOperation(def *ir.OpDef) *ir.OpDef {
	def.Attrs = append(def.Attrs, ir.Required("group_operation", Enum("GroupOperation").Kind()))
	return def
}

func inSubgroup(def *ir.OpDef) *ir.OpDef {
	def.Rules = append(def.Rules, ir.Holds("execution_scope must be Scope of value Subgroup", func(op *ir.Op) bool {
		return enumName(op, "execution_scope") == "Subgroup"
	}))
	return def
}

// exchange gives the value that another invocation has.
func exchange(name string, opcode uint32, needs string, t *ir.Constraint, which ir.Slot) *ir.OpDef {
	def := group(name, opcode, needs, t, "$execution_scope operands attr-dict `:` type($value) `,` type($"+which.Name+")", ir.One("value", t), which)
	def.Traits, def.Rules = ir.Pure, []ir.TypeRule{ir.AllMatch("value", "result")}
	return def
}

func shuffle(suffix string, opcode uint32, which string) *ir.OpDef {
	needs := "v1.3 GroupNonUniformShuffle"
	if which == "delta" {
		needs += "Relative"
	}
	return verified(verifyShuffleSource, exchange("spirv.GroupNonUniformShuffle"+suffix, opcode, needs, scalarOrVector, ir.One(which, oneInt)))
}

func reduction(name string, opcode uint32, t *ir.Constraint) *ir.OpDef {
	def := group(name, opcode, "Groups", t, "$execution_scope $group_operation operands attr-dict `:` type($x)", ir.One("x", t))
	def.Traits, def.Rules = ir.Pure, []ir.TypeRule{ir.AllMatch("x", "result")}
	return withOperation(def)
}

// clustered is a reduction among the active invocations, or among clusters of them.
func clustered(name string, opcode uint32, marks Mark, t *ir.Constraint) *ir.OpDef {
	def := group("spirv.GroupNonUniform"+name, opcode, "v1.3 GroupNonUniformArithmetic|GroupNonUniformClustered|GroupNonUniformPartitionedNV", t,
		"$execution_scope $group_operation $value (`cluster_size` `(` $cluster_size^ `)`)? attr-dict `:` "+
			"type($value) (`,` type($cluster_size)^)? `->` type(results)",
		ir.One("value", t), ir.Maybe("cluster_size", oneInt))
	InstructionOf(def).Marks = marks
	return verified(verifyCluster, withOperation(def))
}

func verifyScope(op *ir.Op) error {
	if scope := enumName(op, "execution_scope"); !strings.HasSuffix(scope, "group") {
		return op.Errorf("execution scope must be 'Workgroup' or 'Subgroup'")
	}
	return nil
}

func verifyLocalID(op *ir.Op) error {
	if n := NumElements(op.Operand(1).Type()); verifyScope(op) == nil && n > 3 {
		return op.Errorf("localid is a vector and can be with only  2 or 3 components, actual number is %d", n)
	}
	return verifyScope(op)
}

func verifyBroadcast(op *ir.Op) error {
	id := op.Operand(1)
	if verifyScope(op) == nil && TargetEnvOrDefault(op.ParentNamed("spirv.module")).Triple.Version < 5 &&
		id.DefinedBy(Constant) == nil && id.DefinedBy(ReferenceOf) == nil {
		return op.Errorf("id must be the result of a constant op")
	}
	return verifyScope(op)
}

func verifyShuffleSource(op *ir.Op) error {
	if verifyScope(op) == nil && ir.IsSignedInt(op.Operand(1).Type()) {
		return op.Errorf("second operand must be a singless/unsigned integer")
	}
	return verifyScope(op)
}

func verifyCluster(op *ir.Op) error {
	size := op.Get("cluster_size")
	switch {
	case verifyScope(op) != nil:
		return verifyScope(op)
	case size == nil && op.FindAttr("group_operation") == EnumAttr("GroupOperation", "ClusteredReduce"):
		return op.Errorf("cluster size operand must be provided for 'ClusteredReduce' group operation")
	case size == nil:
	case size.DefinedBy(Constant) == nil || !ir.Is[*ir.IntAttr](size.Constant()):
		return op.Errorf("cluster size operand must come from a constant op")
	case !size.Constant().(*ir.IntAttr).Value.IsPowerOfTwo():
		return op.Errorf("cluster size operand must be a power of two")
	}
	return nil
}
