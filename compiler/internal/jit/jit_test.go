package jit_test

import (
	"errors"
	"os"
	"os/exec"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
)

// Package interp's tests cover each operation. This one has more live variables than there are registers,
// across a recursive call and an exit.
func TestCallsAndExits(t *testing.T) {
	if !jit.Supported() {
		t.Skip("there is no machine code on this system")
	}
	const ask, done, full, terms, depth = 1, 2, 3, 40, 3
	f := jit.NewFunction()
	self, n, sum := f.Var(jit.Int), f.Var(jit.Int), f.Var(jit.Int)
	noRoom, bottom := f.NewLabel(), f.NewLabel()
	start := f.Entry([]jit.Var{self})
	f.Call(self, []jit.Var{self, f.Const(depth)}, []jit.Var{sum}, noRoom)
	f.Stop(done, []jit.Var{sum})

	params := f.Params([]jit.Var{self, n})
	f.JumpIf(jit.Equal, n, f.Const(0), bottom)
	var kept []jit.Var
	for range terms {
		kept = append(kept, f.Binary(jit.Add, n, f.Const(100)))
	}
	total := f.Var(jit.Int)
	f.Call(self, []jit.Var{self, f.Binary(jit.Sub, n, f.Const(1))}, []jit.Var{total}, noRoom)
	for _, v := range kept {
		total = f.Binary(jit.Add, total, v)
	}
	f.Return([]jit.Var{total})
	f.Bind(bottom)
	answer := f.Var(jit.Int)
	goOn := f.Exit(ask, nil, []jit.Var{answer})
	f.Return([]jit.Var{answer})
	f.Bind(noRoom)
	f.Stop(full, nil)

	code, err := jit.Compile(f)
	if err != nil {
		t.Fatal(err)
	}
	var thread jit.Thread
	thread.Start(make([]uint64, jit.MinStack))
	thread.Set(code, self, code.Address(params))
	if id := thread.Run(code, start); id != full {
		t.Fatalf("with the least stack, the exit is %d, want %d", id, full)
	}
	thread.Start(make([]uint64, 2*jit.MinStack))
	thread.Set(code, self, code.Address(params))
	if id := thread.Run(code, start); id != ask {
		t.Fatalf("the first exit is %d, want %d", id, ask)
	}
	thread.Set(code, answer, 7)
	if id, want := thread.Run(code, goOn), uint64(7+terms*(101+102+103)); id != done || thread.Get(code, sum) != want {
		t.Errorf("exit %d with %d, want %d with %d", id, thread.Get(code, sum), done, want)
	}
}

func TestUnsetVariable(t *testing.T) {
	f := jit.NewFunction()
	f.Entry(nil)
	f.Stop(0, []jit.Var{f.Var(jit.Int)})
	if _, err := jit.Compile(f); !errors.Is(err, jit.ErrUnset) {
		t.Errorf("got %v, want %v", err, jit.ErrUnset)
	}
}

func TestNewerBuildSettings(t *testing.T) {
	if os.Getenv("JIT_TEST_CHILD") != "" {
		if got := os.Getenv("GOARM"); got != "7,softfloat" {
			t.Errorf("GOARM is %q after initialization", got)
		}
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^TestNewerBuildSettings$")
	child.Env = append(os.Environ(), "JIT_TEST_CHILD=1", "GOARM=7,softfloat", "GOPPC64=power10")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
