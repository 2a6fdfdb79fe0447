package verifydiag_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/verifydiag"
)

func TestSplit(t *testing.T) {
	const marker = verifydiag.DefaultMarker
	tests := []struct {
		name, text, marker string
		want               []string
		warnings           string
	}{
		{name: "empty file", marker: marker},
		{name: "no marker given", text: "a\n// -----\nb", want: []string{"1:1 a\n// -----\nb"}},
		{name: "two chunks", text: "a\n// -----\nb", marker: marker, want: []string{"1:1 a\n", "2:9 \nb"}},
		{name: "marker first", text: "// -----\nb", marker: marker, want: []string{"1:1 ", "1:9 \nb"}},
		{name: "within a line", text: "a // ----- b", marker: marker, want: []string{"1:1 a ", "1:11  b"}},
		{name: "short marker", text: "a;b;c", marker: ";", want: []string{"1:1 a", "1:3 b", "1:5 c"}},
		{
			name: "near misses", text: "a\n// ----\n// -----", marker: marker,
			want: []string{"1:1 a\n// ----\n// -----"},
			warnings: `a.mlir:2:7: warning: near miss with file split marker
// ----
      ^
a.mlir:3:7: warning: near miss with file split marker
// -----
      ^
`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var warnings strings.Builder
			var got []string
			for _, c := range verifydiag.Split(&warnings, "a.mlir", []byte(test.text), test.marker) {
				got = append(got, fmt.Sprintf("%d:%d %s", c.Line, c.Column, c.Text))
				if !strings.HasPrefix(test.text[c.Offset:], string(c.Text)) {
					t.Errorf("chunk %q is not at offset %d", c.Text, c.Offset)
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
			if diff := cmp.Diff(test.warnings, warnings.String()); diff != "" {
				t.Error(diff)
			}
		})
	}
}
