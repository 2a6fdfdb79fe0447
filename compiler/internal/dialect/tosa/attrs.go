package tosa

import (
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// The values of the enumerations that meanings ask about.
const (
	propagateNaN = 1
	ignoreNaN    = 2
	doubleRound  = 3
	bilinear     = 2
)

// The enumerations that operations have.
var (
	nanMode = &ir.Enum{
		Summary: "Supported NaN propagation strategies", Mnemonic: "tosa.nan_mode",
		Class: "::mlir::tosa::NanPropagationMode", AttrClass: "Tosa_NanPropagationModeAttr",
		Cases: []ir.EnumCase{{Name: "PROPAGATE", Value: propagateNaN}, {Name: "IGNORE", Value: ignoreNaN}},
	}
	roundingMode = &ir.Enum{
		Summary: "Supported rounding modes", Mnemonic: "tosa.rounding_mode",
		Class: "::mlir::tosa::RoundingMode", AttrClass: "Tosa_RoundingModeAttr",
		Cases: []ir.EnumCase{{Name: "SINGLE_ROUND", Value: 1}, {Name: "INEXACT_ROUND", Value: 2}, {Name: "DOUBLE_ROUND", Value: doubleRound}},
	}
	resizeMode = &ir.Enum{
		Summary: "Supported resize/upsampling strategies", Mnemonic: "tosa.resize_mode",
		Class: "::mlir::tosa::ResizeMode", AttrClass: "Tosa_ResizeModeAttr",
		Cases: []ir.EnumCase{{Name: "NEAREST_NEIGHBOR", Value: 1}, {Name: "BILINEAR", Value: bilinear}},
	}
	blockSize = &ir.Enum{
		Summary: "Block size for the block_scaled formats", Mnemonic: "tosa.block_size",
		Class: "::mlir::tosa::BlockSize", AttrClass: "Tosa_BlockSizeAttr",
		Cases: []ir.EnumCase{{Name: "BLOCK_SIZE_32", Value: 32}},
	}
)

// IgnoresNaN reports whether an operation with a nan_mode prefers any number to a NaN.
func IgnoresNaN(op *ir.Op) bool { return op.FindInt("nan_mode") == ignoreNaN }

// RoundsTwice reports whether a tosa.rescale or a tosa.apply_scale has the mode DOUBLE_ROUND.
func RoundsTwice(op *ir.Op) bool { return op.Int("rounding_mode") == doubleRound }

// IsBilinear reports whether a tosa.resize interpolates, rather than takes the nearest element.
func IsBilinear(op *ir.Op) bool { return op.Int("mode") == bilinear }

func nanModeSlot() ir.AttrSlot {
	return ir.Defaulted("nan_mode", nanMode.Kind(), func() ir.Attr { return nanMode.Attr(propagateNaN) })
}

func axisSlot() ir.AttrSlot { return ir.Required("axis", ir.I32Kind) }

func localBoundSlot() ir.AttrSlot {
	return ir.AttrSlot{Name: "local_bound", Kind: ir.BoolKind, Optional: true, Default: func() ir.Attr { return ir.Bool(false) }}
}

func accumulatorSlot() ir.AttrSlot {
	const summary = "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or 32-bit float"
	isInt := signless(32, 48)
	return ir.Required("acc_type", ir.TypeOfKind(summary, func(t ir.Type) bool {
		return isInt(t) || t == ir.Type(ir.F16) || t == ir.Type(ir.F32)
	}))
}

// intsSlot declares an array of so many integers.
func intsSlot(name string, count int) ir.AttrSlot {
	return ir.Required(name, ir.I64ArrayKind.Where(fmt.Sprintf("with exactly %d elements", count), func(a ir.Attr) bool {
		return a.(*ir.DenseArrayAttr).Len() == count
	}))
}

func indexElementsKind() *ir.AttrKind {
	return &ir.AttrKind{
		Summary: "index elements attribute",
		Is: func(a ir.Attr) bool {
			dense, ok := a.(*ir.DenseAttr)
			return ok && ir.IsIntOrIndex(dense.ShapedType().Elem())
		},
		Valid: func(a ir.Attr) bool { return ir.IsIndex(a.(*ir.DenseAttr).ShapedType().Elem()) },
	}
}

// targetEnum declares one of the enumerations that describe a target.
func targetEnum(mnemonic, class, attrClass, summary string, names ...string) *ir.Enum {
	return &ir.Enum{
		Summary: summary, Mnemonic: "tosa." + mnemonic, Class: "::mlir::tosa::" + class, AttrClass: attrClass,
		Cases: ir.Numbered(names...),
	}
}

// addAttrs lets the dialect read its attributes. No operation needs the records, but front ends write them.
func addAttrs(d *ir.Dialect) {
	version := targetEnum("specification_version", "SpecificationVersion", "Tosa_SpecificationVersion", "TOSA specification version", "1.0", "1.1.draft")
	level := targetEnum("level", "Level", "Tosa_LevelAttr", "supported TOSA levels", "none", "8k")
	profile := targetEnum("prof", "Profile", "Tosa_ProfileAttr", "supported TOSA profiles", "pro_int", "pro_fp", "none")
	extension := targetEnum("ext", "Extension", "Tosa_ExtensionAttr", "supported TOSA extensions",
		"none", "int16", "int4", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow", "doubleround",
		"inexactround", "dynamic", "mxfp", "int64", "shape")
	d.Enums = []*ir.Enum{nanMode, roundingMode, resizeMode, blockSize, version, level, profile, extension}

	record.AddAttrs(d,
		zeroPoints("tosa.unary_quant", "Tosa_UnaryOpQuantizationAttr", "input_zp", "output_zp"),
		zeroPoints("tosa.conv_quant", "Tosa_ConvOpQuantizationAttr", "input_zp", "weight_zp"),
		zeroPoints("tosa.matmul_quant", "Tosa_MatMulOpQuantizationAttr", "a_zp", "b_zp"),
		zeroPoints("tosa.pad_quant", "Tosa_PadOpQuantizationAttr", "input_zp"),
		&record.Def{Name: "tosa.target_env", Class: "Tosa_TargetEnv", Fields: []record.Field{
			record.Required("specification_version", keywordOrString(version).Called("SpecificationVersion")),
			record.Required("level", keywordOrString(level).Called("Level")),
			record.Required("profiles", record.List(keywordOrString(profile), "[]").Called("::llvm::ArrayRef<Profile>")),
			record.Required("extensions", record.List(keywordOrString(extension), "[]").Called("::llvm::ArrayRef<Extension>")),
		}})
}

func zeroPoints(name, class string, fields ...string) *record.Def {
	def := &record.Def{Name: name, Class: class}
	for _, field := range fields {
		def.Fields = append(def.Fields, record.Required(field, record.Int64))
	}
	return def
}

// keywordOrString returns the kind of an enumeration that quotes the names which are not keywords.
func keywordOrString(e *ir.Enum) *record.Kind {
	return &record.Kind{
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr {
			name, ok := p.OptionalKeywordOrString()
			if !ok {
				p.Fail(p.Pos(), "expected keyword for %s", e.Summary)
			}
			value, ok := e.Value(name)
			if !ok {
				p.Fail(p.Pos(), "expected one of [%s] for %s, got: %s", strings.Join(e.Names(), ", "), e.Summary, name)
			}
			return record.Int(value)
		},
		Print: func(w *ir.Writer, value ir.Attr) { w.KeywordOrString(e.Name(value.(*ir.IntAttr).Int64())) },
	}
}
