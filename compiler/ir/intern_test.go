package ir_test

import (
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func TestInternerAgreesAcrossGoroutines(t *testing.T) {
	const count = 40_000 // past the point where entries become weak
	var interner ir.Interner[int]
	var results [3][count]*int
	var group sync.WaitGroup
	for g := range results {
		group.Go(func() {
			for i := range count {
				var k ir.Key
				results[g][i] = interner.Get(k.String(strconv.Itoa(i)), func() *int { return new(i) })
			}
			runtime.GC()
		})
	}
	group.Wait()
	for i, v := range results[0] {
		if *v != i || v != results[1][i] || v != results[2][i] {
			t.Fatalf("key %d gave %d at %p, %p and %p", i, *v, v, results[1][i], results[2][i])
		}
	}
}

func TestLargeValuesAreCollected(t *testing.T) {
	text := strings.Repeat("x", 1<<16)
	kept, dropped := ir.Str(text+"a"), weak.Make(ir.Str(text+"b"))
	runtime.GC()
	if dropped.Value() != nil {
		t.Error("the interner keeps an unused string alive")
	}
	if ir.Str(text+"a") != kept || ir.Str(text+"b").Value != text+"b" {
		t.Error("a collection changed what the interner returns")
	}
}

func TestHitsDoNotAllocate(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		tensor := ir.Must(ir.Tensor([]int64{2, ir.Dynamic}, ir.F32, nil))
		signature := ir.Func([]ir.Type{tensor, ir.Int(7)}, nil)
		ir.Dict([]ir.NamedAttr{{Name: "a", Value: ir.TypeOf(signature)}}).With("b", ir.IntOf(ir.I32, 4))
		ir.I32Array([]int64{1, 0})
	})
	if allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func BenchmarkInternHit(b *testing.B) {
	for i := int64(0); b.Loop(); i++ {
		ir.IntOf(ir.I32, i&1023)
	}
}
