package update

import (
	"strings"
	"testing"
)

// FuzzPieces requires that accepting every piece of a change makes the whole change.
func FuzzPieces(f *testing.F) {
	far := strings.Repeat("same\n", 9)
	f.Add("a\n// CHECK-LABEL: f\nb\n"+far+"c\n", "x\ny\n// CHECK-LABEL: f\n"+far+"// -----\n")
	f.Add("", "@@ -1 +1 @@\n-- a\n")
	f.Add("a\nb", "")
	f.Fuzz(func(t *testing.T, before, after string) {
		if before == after || strings.Contains(before+after, "\r") { // a diff leaves out changes of line ending
			t.Skip()
		}
		c := Change{Old: []byte(before), New: []byte(after)}
		if got := string(applyPieces(c.Old, splitChange(c))); got != after {
			t.Errorf("the pieces make %q", got)
		}
	})
}
