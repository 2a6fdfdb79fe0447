package tools_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/export/llvmir"
	"github.com/mlirtest/mlirtest/compiler/internal/export/spirvbin"
	"github.com/mlirtest/mlirtest/compiler/internal/export/verilog"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
)

// addSuite seeds a fuzz target with each chunk of the project's own tests, without its comments.
func addSuite(f *testing.F, add func(text []byte)) {
	suite := os.DirFS("../../tests")
	err := fs.WalkDir(suite, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".mlir") {
			return err
		}
		text, err := fs.ReadFile(suite, name)
		for chunk := range bytes.SplitSeq(text, []byte("\n// -----")) {
			var code []byte
			for line := range bytes.Lines(chunk) {
				if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")) {
					code = append(code, line...)
				}
			}
			add(code)
		}
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
}

func loadText(text []byte) (*ir.Op, error) {
	file, err := tools.Standard().Load(&driver.Input{Name: "fuzz.mlir", Text: text}, true)
	if err != nil {
		return nil, err
	}
	return file.Op, nil
}

// No input panics the parser or the verifier, and valid IR prints to text that reads back the same.
func FuzzRoundTrip(f *testing.F) {
	addSuite(f, func(text []byte) { f.Add(text) })
	f.Fuzz(func(t *testing.T, text []byte) {
		if module, err := loadText(text); err == nil {
			checkRoundTrip(t, module)
		}
	})
}

func checkRoundTrip(t testing.TB, module *ir.Op) {
	for _, generic := range []bool{false, true} {
		options := syntax.PrintOptions{Generic: generic}
		printed := syntax.Print(module, options)
		if bytes.Contains(printed, []byte("<<INVALID EMPTY SYMBOL>>")) {
			return // MLIR prints @"" in a form that does not parse, and suites check for it
		}
		again, err := loadText(printed)
		if err != nil {
			t.Fatalf("%v\nin what was printed:\n%s", err, printed)
		}
		if !generic && repeatsAffineOperand(module) {
			continue
		}
		if reprinted := syntax.Print(again, options); !bytes.Equal(printed, reprinted) {
			t.Fatalf("printed as\n%s\nand then as\n%s", printed, reprinted)
		}
	}
}

// repeatsAffineOperand reports whether an index may print as %i + %i, which reads back as %i * 2.
func repeatsAffineOperand(module *ir.Op) bool {
	for op := range module.All() {
		for i, v := range op.Operands() {
			if op.DialectName() == "affine" && slices.Index(op.Operands(), v) < i {
				return true
			}
		}
	}
	return false
}

// No valid input makes a pass or an exporter panic, and no pass succeeds and leaves invalid IR.
func FuzzPasses(f *testing.F) {
	addSuite(f, func(text []byte) { f.Add(text, digest(text)) })
	f.Fuzz(func(t *testing.T, text []byte, seed uint64) {
		if module, err := loadText(text); err == nil {
			checkPasses(t, module, seed)
		}
	})
}

// digest makes a seed of some values. A seed that comes from its own text alone stays the same when
// other tests are added.
func digest(values ...any) uint64 {
	sum := sha256.Sum256(fmt.Append(nil, values...))
	return binary.LittleEndian.Uint64(sum[:])
}

// checkPasses runs passes that the seed chooses, one after another until one fails, and exports the
// result. The seed ranks the passes by their names, so a new pass does not reorder the others.
func checkPasses(t testing.TB, module *ir.Op, seed uint64) {
	passes := slices.Clone(tools.Standard().Passes)
	ranks := map[*pass.Def]uint64{}
	for _, def := range passes {
		ranks[def] = digest(seed, def.Name)
	}
	slices.SortFunc(passes, func(a, b *pass.Def) int { return cmp.Compare(ranks[a], ranks[b]) })
	for _, def := range passes[:6] {
		if !checkPass(t, module, def, chooseOptions(def, seed)) {
			return
		}
	}
	_, _ = llvmir.Export(module)
	_, _ = spirvbin.Export(module)
	_ = verilog.Export(module, func(string) *ir.Writer { return new(ir.Writer) })
}

// chooseOptions sets some of the options that have few values.
func chooseOptions(def *pass.Def, seed uint64) string {
	var options []string
	for _, option := range def.Options {
		choices := option.Choices
		if option.Kind == pass.Bool {
			choices = []string{"true", "false"}
		} else if option.Name == "index-bitwidth" {
			choices = []string{"32"}
		}
		if n := digest(seed, option.Name); len(choices) > 0 && n%2 == 0 {
			options = append(options, option.Name+"="+choices[n/2%uint64(len(choices))])
		}
	}
	return strings.Join(options, " ")
}

// checkPass reports whether the pass succeeded.
func checkPass(t testing.TB, module *ir.Op, def *pass.Def, options string) bool {
	compiler, pipeline := tools.Standard(), &pass.Pipeline{Anchor: module.Name()}
	t.Logf("running --%s=%q", def.Name, options)
	if err := pipeline.Add(compiler.Passes, def, options); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	refused := false // as in MLIR, some passes report an error and go on
	report := func(d *ir.Diagnostic) { refused = refused || d.Severity == ir.Error }
	if pipeline.Run(ctx, module, pass.Config{Dialects: compiler.Registry(), NoVerify: true, Report: report}) != nil || refused {
		return false
	}
	if err := ir.Verify(module); err != nil {
		t.Fatalf("--%s left invalid IR: %v", def.Name, err)
	}
	return true
}
