package source_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/source"
)

func TestMessage(t *testing.T) {
	file := &source.File{Name: "f", Data: []byte("a\tbc\td\r\né\n")}
	for want, m := range map[string]source.Message{
		"f:1:3: error: x\na       bc      d\n        ^~~~~~~~~\n": {
			File: file, Offset: 2, Ranges: []source.Range{{Start: 2, End: 10}},
		},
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

func TestMessageOnVeryLongLine(t *testing.T) {
	xs := func(n int) string { return strings.Repeat("x", n) }
	caret := func(column int) string { return strings.Repeat(" ", column-1) + "^\n" }
	for _, c := range []struct {
		line   string
		offset int
		want   string
	}{
		{xs(10_000), 0, "f:1:1: error: \n" + xs(10_000) + "\n^\n"},
		{xs(10_001), 0, "f:1:1: error: \n" + xs(100) + "...\n^\n"},
		{xs(20_000), 500, "f:1:501: error: \n..." + xs(200) + "...\n" + caret(104)},
		{xs(20_000), 20_000, "f:1:20001: error: \n..." + xs(100) + "\n" + caret(104)},
		{strings.Repeat("€", 9000), 600, "f:1:601: error: \n..." + strings.Repeat("€", 67) + "...\n"},
	} {
		got := source.Message{File: &source.File{Name: "f", Data: []byte(c.line + "\n")}, Offset: c.offset}.String()
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("(-want +got)\n%s", diff)
		}
	}
}
