package tools_test

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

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
	file, err := tools.Standard().Load(&tools.Input{Name: "fuzz.mlir", Text: text}, true)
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

// No valid input makes a pass panic, or succeed and leave invalid IR.
func FuzzPasses(f *testing.F) {
	seeds := 0
	addSuite(f, func(text []byte) {
		f.Add(text, uint8(seeds))
		seeds++
	})
	f.Fuzz(func(t *testing.T, text []byte, choice uint8) {
		if module, err := loadText(text); err == nil {
			checkPass(t, module, int(choice))
		}
	})
}

func checkPass(t testing.TB, module *ir.Op, choice int) {
	compiler := tools.Standard()
	def, pipeline := compiler.Passes[choice%len(compiler.Passes)], &pass.Pipeline{Anchor: module.Name()}
	t.Logf("running --%s", def.Name)
	if err := pipeline.Add(compiler.Passes, def, ""); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	if pipeline.Run(ctx, module, pass.Config{Dialects: compiler.Registry(), NoVerify: true}) != nil {
		return
	}
	if err := ir.Verify(module); err != nil {
		t.Fatalf("--%s left invalid IR: %v", def.Name, err)
	}
}
