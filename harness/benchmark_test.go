package harness_test

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"testing"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// BenchmarkSuite measures each way into a suite at two sizes, whose times should be as their ratio.
func BenchmarkSuite(b *testing.B) {
	for _, size := range []int{5000, 50000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			dir := manyTests(b, size, func(int) string { return "succeed %s | count 0" })
			testenv.WriteFiles(b, dir, map[string]string{"suite/mlirtest.toml": ""})
			host := newHost()
			for _, way := range []struct {
				name string
				run  func(ctx context.Context) int
			}{
				{"Lit", func(ctx context.Context) int { return host.Lit(ctx, command(dir, io.Discard, "suite")) }},
				{"Test", func(ctx context.Context) int { return host.Test(ctx, command(dir, io.Discard, "suite")) }},
				{"Lint", func(ctx context.Context) int { return host.Lint(ctx, command(dir, io.Discard, "suite")) }},
				{"OneTest", func(ctx context.Context) int { return host.Test(ctx, command(dir, io.Discard, "suite/0.test")) }},
				{"GoAPI", func(context.Context) int {
					harness.Run(serial{b}, harness.Params{Dir: filepath.Join(dir, "suite"), Tools: host.Tools})
					return 0
				}},
			} {
				b.Run(way.name, func(b *testing.B) {
					for b.Loop() {
						if status := way.run(b.Context()); status != 0 {
							b.Fatalf("exit status %d", status)
						}
					}
				})
			}
		})
	}
}

// serial lets a benchmark stand for a test, whose subtests it runs in place.
type serial struct{ *testing.B }

func (serial) Parallel() {}

func (s serial) Run(_ string, test func(serial)) bool {
	test(s)
	return !s.Failed()
}
