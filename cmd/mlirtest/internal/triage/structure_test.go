package triage

import (
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/verifydiag"
)

var samples = flag.String("samples", "../../../../tests/lower", "a folder of MLIR for the reducer's edits to be tried on")

// TestEditsLeaveSoundIR makes runs of each kind of edit on all sorts of IR. The result may be
// invalid, but if the verifier accepts it then it must print as text that parses.
func TestEditsLeaveSoundIR(t *testing.T) {
	s, tried := &session{compiler: tools.Standard()}, 0
	try := func(name, text string) {
		file := s.parse(text)
		if file == nil || s.parse(printFile(file)) == nil {
			return
		}
		valid := ir.Verify(file.Op) == nil
		for k, kind := range slices.Concat(editKinds(valid, true), editKinds(valid, false)) {
			n := len(newEditor(file.Op).list(kind))
			for _, run := range [][2]int{{0, n}, {0, n / 2}, {n / 2, min(n, n/2+1)}} {
				if run[0] == run[1] {
					continue
				}
				tried++
				func() {
					defer func() {
						if cause := recover(); cause != nil {
							t.Errorf("%s: edits %v of kind %d: %v", name, run, k, cause)
						}
					}()
					edited := &syntax.File{Op: applyEdits(file.Op, kind, run[0], run[1]), Resources: file.Resources}
					if ir.Verify(edited.Op) == nil && s.parse(printFile(edited)) == nil {
						t.Errorf("%s: edits %v of kind %d leave text that does not parse", name, run, k)
					}
				}()
			}
		}
	}
	err := filepath.WalkDir(*samples, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".mlir" {
			return err
		}
		text, err := os.ReadFile(path)
		for _, chunk := range verifydiag.Split(io.Discard, path, text, verifydiag.DefaultMarker) {
			try(path, string(chunk.Text))
		}
		return err
	})
	if err != nil || tried == 0 {
		t.Fatalf("tried %d edits: %v", tried, err)
	}
}
