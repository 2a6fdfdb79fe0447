package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	compiler "github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness"
)

// actAsBuggyOpt does not return if this binary is a copy that installBuggyOpt made. It goes by the
// file's name, as a pin starts a program under another.
func actAsBuggyOpt() {
	self, _ := os.Executable()
	if name := strings.TrimSuffix(filepath.Base(self), ".exe"); name == "buggy-opt" || name == "fixed-opt" {
		buggyOpt(name == "fixed-opt")
	}
}

// buggyOpt is another team's *-opt, for the triage verbs to work on. It has a dialect that we
// lack, and passes with planted bugs, which are gone when it is called fixed-opt.
func buggyOpt(fixed bool) {
	c := compiler.Standard()
	c.Dialects = append(c.Dialects, ir.NewDialect("team", func(d *ir.Dialect) {
		d.Add(&ir.OpDef{
			Name:     "team.blend",
			Operands: []ir.Slot{ir.Many("inputs", ir.AnyType)},
			Results:  []ir.Slot{ir.One("result", ir.AnyType)},
			Format:   "`of` $inputs attr-dict `:` functional-type($inputs, $result)",
		})
	}))
	planted := func(name, victim string, bug func(op *ir.Op)) {
		c.Passes = append(c.Passes, &pass.Def{Name: name, Run: func(_ *pass.Run, root *ir.Op) error {
			for _, op := range slices.Collect(root.All()) {
				if op.Name() == victim && !fixed {
					bug(op)
				}
			}
			return nil
		}})
	}
	abort := func(op *ir.Op) {
		fmt.Fprintf(os.Stderr, "buggy-opt: Assertion `!isa<%s>(op)' failed.\n", op.Name())
		const abortedInWrapper = 134
		os.Exit(abortedInWrapper)
	}
	planted("abort-on-muli", "arith.muli", abort)
	planted("abort-on-xori", "arith.xori", abort)
	planted("abort-on-blend", "team.blend", abort)
	planted("hang-on-muli", "arith.muli", func(*ir.Op) { time.Sleep(time.Hour) })
	planted("swap-subi", "arith.subi", func(op *ir.Op) { op.SetOperands([]*ir.Value{op.Operand(1), op.Operand(0)}) })
	planted("trust-blend", "team.blend", func(op *ir.Op) { op.Result(0).ReplaceUses(op.Operand(0)) })
	planted("sink-muli", "arith.muli", func(op *ir.Op) { op.MoveBefore(op.Block().Last()) })
	os.Exit(c.Opt(context.Background(), harness.ProcessCall()))
}

// installBuggyOpt returns a folder that holds it. It is a copy, since a link would run in process.
func installBuggyOpt(t *testing.T) string {
	dir := t.TempDir()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	binary, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	suffix := self[len(strings.TrimSuffix(self, ".exe")):]
	buggy, fixed := filepath.Join(dir, "buggy-opt"+suffix), filepath.Join(dir, "fixed-opt"+suffix)
	if err := errors.Join(os.WriteFile(buggy, binary, 0o777), os.Link(buggy, fixed)); err != nil {
		t.Fatal(err)
	}
	return dir
}
