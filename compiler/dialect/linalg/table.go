package linalg

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// layout describes a nest by letters: one for each loop, and then a word for each operand that says
// which loops index it. In the first operand a capital is a sliding window: H stands for
// H*stride + h*dilation.
type layout struct{ name, loops, operands string }

var products = [...]layout{
	{"dot", "k", "k k "},
	{"matvec", "mk", "mk k m"},
	{"vecmat", "nk", "k kn n"},
	{"batch_matvec", "bmk", "bmk bk bm"},
	{"batch_vecmat", "bnk", "bk bkn bn"},
	{"mmt4d", "mnkxyz", "mkxz nkyz mnxy"},
	{"batch_mmt4d", "bmnkxyz", "bmkxz bnkyz bmnxy"},
}

var plainConvolutions = [...]layout{
	{"conv_1d", "Ww", "W w W"},
	{"conv_2d", "HWhw", "HW hw HW"},
	{"conv_3d", "DHWdhw", "DHW dhw DHW"},
}

// A name that ends in "[_q]" has a quantized form too.
var convolutions = [...]layout{
	{"conv_1d_nwc_wcf", "nWfwc", "nWc wcf nWf"},
	{"conv_1d_ncw_fcw", "nfWcw", "ncW fcw nfW"},
	{"conv_2d_nhwc_hwcf[_q]", "nHWfhwc", "nHWc hwcf nHWf"},
	{"conv_2d_nhwc_fhwc[_q]", "nHWfhwc", "nHWc fhwc nHWf"},
	{"conv_2d_nchw_fchw[_q]", "nfHWchw", "ncHW fchw nfHW"},
	{"conv_2d_ngchw_fgchw", "ngfHWchw", "ngcHW fgchw ngfHW"},
	{"conv_2d_ngchw_gfchw[_q]", "ngfHWchw", "ngcHW gfchw ngfHW"},
	{"conv_2d_nhwgc_gfhwc[_q]", "nHWgfhwc", "nHWgc gfhwc nHWgf"},
	{"conv_3d_ndhwc_dhwcf[_q]", "nDHWfdhwc", "nDHWc dhwcf nDHWf"},
	{"conv_3d_ncdhw_fcdhw", "nfDHWcdhw", "ncDHW fcdhw nfDHW"},
	{"depthwise_conv_1d_nwc_wc", "nWcw", "nWc wc nWc"},
	{"depthwise_conv_1d_ncw_cw", "nWcw", "ncW cw ncW"},
	{"depthwise_conv_1d_nwc_wcm", "nWcmw", "nWc wcm nWcm"},
	{"depthwise_conv_2d_nhwc_hwc[_q]", "nHWchw", "nHWc hwc nHWc"},
	{"depthwise_conv_2d_nchw_chw", "nHWchw", "ncHW chw ncHW"},
	{"depthwise_conv_2d_nhwc_hwcm[_q]", "nHWcmhw", "nHWc hwcm nHWcm"},
	{"depthwise_conv_3d_ndhwc_dhwc", "nDHWdhwc", "nDHWc dhwc nDHWc"},
	{"depthwise_conv_3d_ncdhw_cdhw", "nDHWdhwc", "ncDHW cdhw ncDHW"},
	{"depthwise_conv_3d_ndhwc_dhwcm", "nDHWmdhwc", "nDHWc dhwcm nDHWcm"},
}

var poolings = [...]struct {
	layout
	kinds string
}{
	{layout{"pooling_nwc", "nWcw", "nWc w nWc"}, "sum max min max_unsigned min_unsigned"},
	{layout{"pooling_ncw", "ncWw", "ncW w ncW"}, "sum max"},
	{layout{"pooling_nhwc", "nHWchw", "nHWc hw nHWc"}, "sum max min max_unsigned min_unsigned"},
	{layout{"pooling_nchw", "ncHWhw", "ncHW hw ncHW"}, "sum max"},
	{layout{"pooling_ndhwc", "nDHWcdhw", "nDHWc dhw nDHWc"}, "sum max min"},
}

// tableOps makes the operations that have no variable of their own.
func tableOps() []*ir.OpDef {
	defs := append(pointwiseOps(),
		layout{"fill_rng_2d", "mn", "   mn"}.def(randomElement),
		matmulLayout.quantized("quantized_matmul").def(multiplyAdd),
		batchLayout.quantized("quantized_batch_matmul").def(multiplyAdd))
	for _, l := range products {
		def := l.def(multiplyAdd)
		def.VerifyRegions = verifyContraction
		defs = append(defs, def)
	}
	for _, l := range plainConvolutions {
		defs = append(defs, verified(l.def(multiplyAdd), verifyCachedMaps))
	}
	for _, l := range convolutions {
		var both bool
		if l.name, both = strings.CutSuffix(l.name, "[_q]"); both {
			defs = append(defs, l.quantized(l.name+"_q").strided(multiplyAdd))
		}
		defs = append(defs, l.strided(multiplyAdd))
	}
	for _, row := range poolings {
		for kind := range strings.FieldsSeq(row.kinds) {
			l, function := row.layout, kind
			l.name += "_" + kind
			switch kind {
			case "sum":
				function = "add"
			case "max", "min":
				function += "_signed"
			}
			defs = append(defs, l.strided(pooling(function, !strings.HasSuffix(kind, "_unsigned"))))
		}
	}
	return defs
}

// quantized adds two scalar inputs, the zero points.
func (l layout) quantized(name string) layout {
	words := slices.Insert(strings.Split(l.operands, " "), 2, "", "")
	return layout{name, l.loops, strings.Join(words, " ")}
}

func (l layout) def(b body, attrs ...ir.AttrSlot) *ir.OpDef {
	// Most operations of a kind have the same windows, so the last nest is kept.
	type windows struct {
		strides, dilations *ir.DenseAttr
		nest               Nest
	}
	var last atomic.Pointer[windows]
	return named(l.name, strings.Count(l.operands, " "), func(op *ir.Op) Nest {
		strides, dilations := ir.FindAttrAs[*ir.DenseAttr](op, "strides"), ir.FindAttrAs[*ir.DenseAttr](op, "dilations")
		known := last.Load()
		if known == nil || known.strides != strides || known.dilations != dilations {
			known = &windows{strides, dilations, nestInto(l.maps(strides, dilations))}
			last.Store(known)
		}
		return Nest{slices.Clone(known.nest.Maps), slices.Clone(known.nest.Reduces)}
	}, b, attrs...)
}

// strided is def for an operation whose windows have strides and dilations.
func (l layout) strided(b body) *ir.OpDef {
	windows := int64(0)
	for _, letter := range l.loops {
		if unicode.IsUpper(letter) {
			windows++
		}
	}
	kind := &ir.AttrKind{
		Summary: new(ir.Writer).Str("64-bit signless int elements attribute of shape [").Int(windows).Byte(']').String(),
		Is: func(a ir.Attr) bool {
			dense, ok := a.(*ir.DenseAttr)
			return ok && ir.IsIntOrIndex(dense.ShapedType().Elem())
		},
		Valid: func(a ir.Attr) bool {
			t := a.(*ir.DenseAttr).ShapedType()
			return t.Elem() == ir.Type(ir.I64) && slices.Equal(t.Shape(), []int64{windows})
		},
	}
	return verified(l.def(b, ir.Optional("strides", kind), ir.Optional("dilations", kind)), verifyCachedMaps)
}

// maps returns the indexing maps. Strides and dilations may be nil, for all ones.
func (l layout) maps(strides, dilations *ir.DenseAttr) (maps []*affinemap.Map) {
	scaled := func(letter rune, factors *ir.DenseAttr, i int) *affinemap.Expr {
		counter := affinemap.Dim(strings.IndexRune(l.loops, letter))
		if factors == nil || factors.ShapedType().Elem() != ir.Type(ir.I64) || i >= factors.Len() {
			return counter
		}
		return counter.MulConst(factors.IntAt(i).Int64())
	}
	for word := range strings.SplitSeq(l.operands, " ") {
		exprs, window := make([]*affinemap.Expr, len(word)), 0
		for i, letter := range word {
			exprs[i] = scaled(letter, nil, 0)
			if len(maps) == 0 && unicode.IsUpper(letter) {
				exprs[i] = scaled(letter, strides, window).Add(scaled(unicode.ToLower(letter), dilations, window))
				window++
			}
		}
		maps = append(maps, affinemap.New(len(l.loops), 0, exprs...))
	}
	return maps
}
