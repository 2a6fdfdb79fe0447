package pass_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/pass"
)

func TestOutline(t *testing.T) {
	const text = "m(a,f(b{x=1,2 y={c,d}},g(e)),h,f(i))"
	got, err := pass.Outline(text)
	if err != nil {
		t.Fatal(err)
	}
	want := []pass.Mention{
		{Anchors: []string{"m"}, Name: "a"},
		{Anchors: []string{"m", "f"}, Name: "b", Options: "x=1,2 y={c,d}"},
		{Anchors: []string{"m", "f", "g"}, Name: "e"},
		{Anchors: []string{"m"}, Name: "h"},
		{Anchors: []string{"m", "f"}, Name: "i"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if joined := pass.Join(got); joined != text {
		t.Errorf("joined as %s", joined)
	}
	if _, err := pass.Outline("m(a"); err == nil {
		t.Error("an unclosed pipeline was accepted")
	}
}
