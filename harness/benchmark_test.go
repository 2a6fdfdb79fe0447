package harness_test

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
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

// BenchmarkShapes measures suites that are large in one way, at two sizes a factor of ten apart.
func BenchmarkShapes(b *testing.B) {
	const checked = "RUN: cat %S/out | FileCheck %s\n"
	function := func(n int, prefix, op string) string {
		return prefix + "func.func @f(%0: i8) {\n" + strings.Repeat(prefix+`  "`+op+`"(%0) : (i8) -> ()`+"\n", n) + prefix + "}\n"
	}
	for _, shape := range []struct {
		name   string
		flags  []string
		status int
		files  func(n int) map[string]string
	}{
		{"run-lines", nil, 0, func(n int) map[string]string {
			return map[string]string{"s/a.test": strings.Repeat("RUN: succeed %s | count 0\n", n)}
		}},
		{"findings", nil, 1, func(n int) map[string]string {
			return map[string]string{"s/a.test": "RUN: succeed\n" + strings.Repeat("RUNN: succeed\n", n)}
		}},
		{"deep-folders", nil, 0, func(n int) map[string]string {
			return map[string]string{"s/" + strings.Repeat("d/", n/50) + "a.test": "RUN: succeed"}
		}},
		{"update-long-function", []string{"--update"}, 0, func(n int) map[string]string {
			return map[string]string{"s/a.test": checked + function(n, "CHECK: ", "t.old"), "s/out": function(n, "", "t.new")}
		}},
	} {
		for _, size := range []int{2000, 20000} {
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				dir, files := b.TempDir(), shape.files(size)
				for b.Loop() {
					testenv.WriteFiles(b, dir, files)
					call := command(dir, io.Discard, append([]string{"s"}, shape.flags...)...)
					if status := newHost().Test(b.Context(), call); status != shape.status {
						b.Fatalf("exit status %d", status)
					}
				}
			})
		}
	}
}

// serial lets a benchmark stand for a test, whose subtests it runs in place.
type serial struct{ *testing.B }

func (serial) Parallel() {}

func (s serial) Run(_ string, test func(serial)) bool {
	test(s)
	return !s.Failed()
}
