package source_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/source"
)

func TestMessage(t *testing.T) {
	file := &source.File{Name: "f", Data: []byte("a\tbc\td\r\né\n")}
	for want, m := range map[string]source.Message{
		"f:1:3: error: x\na       bc      d\n        ^~~~~~~~~\n": {File: file, Offset: 2, Ranges: []source.Range{{Start: 2, End: 10}}},
		"f:2:1: note: x\né\n":    {File: file, Offset: 8, Severity: source.Note},
		"f:3:1: error: x\n\n^\n": {File: file, Offset: 11},
		"there: warning: x\n":    {Place: "there", Severity: source.Warning},
	} {
		m.Text = "x"
		if diff := cmp.Diff(want, m.String()); diff != "" {
			t.Errorf("(-want +got)\n%s", diff)
		}
	}
}
