package syntax_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var anyDialect = syntax.Config{Name: "in", AllowUnregistered: true}

var sampleAttrs = map[string]string{
	"signature": `(i32, f32, index) -> (i1, si8)`,
	"shaped":    `[memref<4x?xf32, strided<[?, 1], offset: 2>, 1>, tensor<*xi8>, vector<2x[4]xbf16>]`,
	"dict":      `{a = 1 : i32, b = "text\0A", c = @f::@g, d = array<i32: 1, 2>, e = 1.500000e+00 : f32}`,
	"dense":     `dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi16>`,
	"sparse":    `sparse<[[0, 1]], [(1, 2)]> : tensor<2x2xcomplex<i8>>`,
	"affine":    `affine_map<(d0, d1)[s0] -> (d0 * 4 + d1, d1 floordiv s0)>`,
	"location":  `loc(callsite("f"("a.c":1:2 to :5) at fused<"m">["b.c":3:4]))`,
	"opaque":    `[#ext.thing<"x", [1]> : i32, !ext<"raw">, distinct[0]<>]`,
}

// FuzzAttr checks that no text panics the parser, and that printing is stable.
func FuzzAttr(f *testing.F) {
	for _, text := range sampleAttrs {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := syntax.ParseAttr(text, anyDialect)
		if err != nil || strings.Contains(a.String(), "<<INVALID EMPTY SYMBOL>>") {
			return
		}
		again, err := syntax.ParseAttr(a.String(), anyDialect)
		if err != nil {
			t.Fatalf("%s does not parse: %v", a, err)
		}
		// An affine expression may simplify further on a second reading, as in MLIR.
		if diff := cmp.Diff(a.String(), again.String()); diff != "" && !strings.Contains(text, "affine_") {
			t.Errorf("printing is not stable (-first +second):\n%s", diff)
		}
	})
}

func TestAttrNestingLimit(t *testing.T) {
	for _, open := range []string{"[", "{a=", "tuple<", "(", "distinct[0]<", "array<tensor<f32,"} {
		checkTooDeep(t, strings.Repeat(open, syntax.MaxNesting+1))
	}
	for prefix, open := range map[string]string{
		"dense<": "[", "sparse<": "(", "loc(": `"a"(`, "affine_map<()->(": "(", "affine_set<():(": "-",
	} {
		checkTooDeep(t, prefix+strings.Repeat(open, syntax.MaxNesting+1))
	}
	deepest := strings.Repeat("[", syntax.MaxNesting) + strings.Repeat("]", syntax.MaxNesting)
	if a, err := syntax.ParseAttr(deepest, anyDialect); err != nil || a.String() != deepest {
		t.Errorf("an attribute at the limit does not survive: %v", err)
	}
}

func TestWideIntegersShareTheExpansionLimit(t *testing.T) {
	_, err := syntax.ParseAttr("["+strings.Repeat("0 : i16777215, ", 200)+"0]", anyDialect)
	if err == nil || !strings.Contains(err.Error(), "this expands to more than the limit of 256 MiB") {
		t.Errorf("got %.200v", err)
	}
}

func checkTooDeep(t *testing.T, text string) {
	t.Helper()
	_, err := syntax.ParseAttr(text, anyDialect)
	got := ir.Diagnostics(err, ir.Loc{})
	if len(got) != 1 || got[0].Message != "nesting is deeper than the limit of 4096 levels" {
		t.Errorf("%.30s...: got %.200v", text, err)
	}
}

func BenchmarkParseAttr(b *testing.B) {
	for name, sample := range sampleAttrs {
		text := "[" + strings.Repeat(sample+", ", 999) + sample + "]"
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				ir.Must(syntax.ParseAttr(text, anyDialect))
			}
		})
	}
}
