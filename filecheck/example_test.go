package filecheck_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/mlirtest/mlirtest/filecheck"
)

func Example() {
	checks, err := filecheck.Parse("add.check", []byte(`
CHECK: %[[SUM:.*]] = add
CHECK-NEXT: ret %[[SUM]]
`), filecheck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(checks.Check(context.Background(), "good.ll", []byte("%x = add 1, 2\nret %x\n")))
	fmt.Println(checks.Check(context.Background(), "bad.ll", []byte("%x = add 1, 2\nret %y\n")))
	// Output:
	// <nil>
	// add.check:3:13: error: CHECK-NEXT: expected string not found in input
	// CHECK-NEXT: ret %[[SUM]]
	//             ^
	// bad.ll:1:9: note: scanning from here
	// %x = add 1, 2
	//         ^
	// bad.ll:1:9: note: with "SUM" equal to "x"
	// %x = add 1, 2
	//         ^
	// bad.ll:2:1: note: possible intended match here
	// ret %y
	// ^
}

func TestExpectPasses(t *testing.T) {
	output := "%sum = add 1, 2\nret %sum\n"
	filecheck.Expect(t, "CHECK: %[[X:.*]] = add\nCHECK-NEXT: ret %[[X]]", output)
}

func ExampleError() {
	ctx, text, output := context.Background(), []byte("X86: addl %esi, %edi\n"), []byte("f:\nsubl %esi, %edi\n")
	checks, err := filecheck.Parse("add.check", text, filecheck.Options{Prefixes: []string{"X86"}})
	if err != nil {
		log.Fatal(err) // a *filecheck.SyntaxError, if it has a position
	}
	err = checks.Check(ctx, "out.s", output)
	if failed, ok := errors.AsType[*filecheck.Error](err); ok {
		for _, f := range failed.Failures {
			fmt.Println(f.Directive.Pos.Line, f.Message, f.Nearest.Line)
		}
	}
	// Output:
	// 1 X86: expected string not found in input 2
}

func ExampleFailure() {
	opts := filecheck.Options{Defines: []string{"#N=4"}}
	checks, err := filecheck.Parse("loop.check", []byte("CHECK: unrolled [[#mul(N,2)]] times"), opts)
	if err != nil {
		log.Fatal(err)
	}
	err = checks.Check(context.Background(), "log", []byte("parsed\nunrolled 4 times\n"))
	if failed, ok := errors.AsType[*filecheck.Error](err); ok {
		for _, f := range failed.Failures {
			fmt.Printf("%s failed %v; see line %d\n", f.Directive.Name(), f.Substitutions[0], f.Nearest.Line)
		}
	}
	// Output:
	// CHECK failed with "mul(N,2)" equal to "8"; see line 2
}

func ExampleDirectives() {
	command, err := filecheck.ParseCommand([]string{"test.ll", "--check-prefixes=X86,ALL"})
	if err != nil {
		log.Fatal(err)
	}
	text := "; ALL-LABEL: f:\n; ARM: bx lr\n; X86-NEXT: retq\n"
	for _, d := range filecheck.Directives([]byte(text), command.Options) {
		fmt.Println(d.Pos.Line, d.Name(), d.Pattern)
	}
	// Output:
	// 1 ALL-LABEL f:
	// 3 X86-NEXT retq
}
