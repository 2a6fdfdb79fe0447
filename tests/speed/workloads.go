//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A workload writes its inputs and returns its command, whose first word is a tool.
type workload struct {
	title   string
	prepare func(in folder, llvm string) []string
}

type folder string

func (f folder) write(name string, parts ...string) string {
	must(0, os.WriteFile(filepath.Join(string(f), name), []byte(strings.Join(parts, "")), 0o666))
	return name
}

// repeated is n copies of text, with $i counting from 0 and $j from 1.
func repeated(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "$i", strconv.Itoa(i)), "$j", strconv.Itoa(i+1)))
	}
	return all.String()
}

var toLLVM = []string{
	"--convert-scf-to-cf", "--convert-arith-to-llvm", "--finalize-memref-to-llvm", "--convert-func-to-llvm",
	"--convert-cf-to-llvm", "--reconcile-unrealized-casts",
}

// kernel is a function of 20 operations.
const kernel = `func.func @kernel$i(%in: memref<?xi32>, %out: memref<?xi32>, %bias: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %scale = arith.constant 1$j : i32
  %n = memref.dim %in, %c0 : memref<?xi32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %zero) -> i32 {
    %x = memref.load %in[%k] : memref<?xi32>
    %same = arith.addi %x, %zero : i32
    %a = arith.muli %same, %scale : i32
    %b = arith.muli %same, %scale : i32
    %big = arith.cmpi sgt, %a, %bias : i32
    %y = scf.if %big -> i32 {
      %d = arith.subi %b, %bias : i32
      scf.yield %d : i32
    } else {
      scf.yield %zero : i32
    }
    memref.store %y, %out[%k] : memref<?xi32>
    %next = arith.addi %acc, %y : i32
    scf.yield %next : i32
  }
  return %sum : i32
}
`

func suite(test string) func(folder, string) []string {
	return func(in folder, _ string) []string {
		in.write("lit.cfg.py", "import os, lit.formats\nconfig.name = 'speed'\nconfig.suffixes = ['.mlir']\n",
			"config.test_format = lit.formats.ShTest()\nconfig.environment['PATH'] = os.environ['TOOLS']\n")
		for i := range 1000 {
			in.write(fmt.Sprintf("%d.mlir", i), test, repeated(1+i%3, kernel))
		}
		return []string{"lit", "."}
	}
}

// ownSuite is a suite that tests LLVM's tools under both runners, as a project tests its own.
func ownSuite(suffix, test string) func(folder, string) []string {
	return func(in folder, llvm string) []string {
		in.write("lit.cfg.py", "import lit.formats\nconfig.name = 'speed'\nconfig.suffixes = ['"+suffix+"']\n",
			"config.test_format = lit.formats.ShTest()\nconfig.environment['PATH'] = '"+llvm+"'\n")
		for i := range 300 {
			in.write(strconv.Itoa(i)+suffix, strings.ReplaceAll(test, "$i", strconv.Itoa(i)))
		}
		return []string{"lit", "."}
	}
}

const llcTest = `; RUN: llc -mtriple=x86_64 < %s | FileCheck %s
; CHECK: imul
define i32 @f(i32 %a, i32 %b) {
  %product = mul i32 %a, %b
  %part = sdiv i32 %product, 1$i
  ret i32 %part
}
`

func fileCheck(lines int, check string) func(folder, string) []string {
	return func(in folder, _ string) []string {
		input := in.write("input", repeated(lines, "  %v$j = arith.addi %v$i, %c$i : tensor<4x8xi32>\n"))
		return []string{"FileCheck", in.write("checks", repeated(lines, check)), "--input-file", input}
	}
}

// layers is a function of 16 tosa operations, from a convolutional network.
const layers = `func.func @layers$i(%in: tensor<1x28x28x32xf32>) -> tensor<1x784x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %weights = "tosa.const"() <{values = dense<$i.5> : tensor<32x3x3x32xf32>}> : () -> tensor<32x3x3x32xf32>
  %bias = "tosa.const"() <{values = dense<1.0> : tensor<32xf32>}> : () -> tensor<32xf32>
  %rows = tosa.const_shape {values = dense<[1, 784, 32]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.conv2d %in, %weights, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
    : (tensor<1x28x28x32xf32>, tensor<32x3x3x32xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x28x28x32xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x28x28x32xf32>) -> tensor<1x28x28x32xf32>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x28x28x32xf32>) -> tensor<1x28x28x32xf32>
  %3 = tosa.add %2, %in : (tensor<1x28x28x32xf32>, tensor<1x28x28x32xf32>) -> tensor<1x28x28x32xf32>
  %4 = tosa.reshape %3, %rows : (tensor<1x28x28x32xf32>, !tosa.shape<3>) -> tensor<1x784x32xf32>
  %5 = tosa.transpose %4 {perms = array<i32: 0, 2, 1>} : (tensor<1x784x32xf32>) -> tensor<1x32x784xf32>
  %6 = tosa.matmul %4, %5, %zero, %zero : (tensor<1x784x32xf32>, tensor<1x32x784xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x784x784xf32>
  %7 = tosa.sigmoid %6 : (tensor<1x784x784xf32>) -> tensor<1x784x784xf32>
  %8 = tosa.mul %6, %7, %shift : (tensor<1x784x784xf32>, tensor<1x784x784xf32>, tensor<1xi8>) -> tensor<1x784x784xf32>
  %9 = tosa.reduce_sum %8 {axis = 2 : i32} : (tensor<1x784x784xf32>) -> tensor<1x784x1xf32>
  return %9 : tensor<1x784x1xf32>
}
`

func opt(functions int, flags ...string) func(folder, string) []string {
	return optText(functions, kernel, flags...)
}

func optText(copies int, text string, flags ...string) func(folder, string) []string {
	return func(in folder, _ string) []string {
		return slices.Concat([]string{"mlir-opt", in.write("in.mlir", repeated(copies, text))}, flags)
	}
}

func loop(trips int) func(folder, string) []string {
	return func(in folder, llvm string) []string {
		source := in.write("in.mlir", fmt.Sprintf(`func.func @main() -> i64 {
  %%zero = arith.constant 0 : i64
  %%one = arith.constant 1 : i64
  %%trips = arith.constant %d : i64
  %%prime = arith.constant 1099511628211 : i64
  %%hash = scf.for %%k = %%zero to %%trips step %%one iter_args(%%h = %%one) -> i64 : i64 {
    %%mixed = arith.xori %%h, %%k : i64
    %%next = arith.muli %%mixed, %%prime : i64
    scf.yield %%next : i64
  }
  return %%hash : i64
}`, trips))
		lowered := must(exec.Command(filepath.Join(llvm, "mlir-opt"), append(toLLVM, filepath.Join(string(in), source))...).Output())
		return []string{"mlir-runner", in.write("lowered.mlir", string(lowered)), "--entry-point-result=i64"}
	}
}

func workloads() []workload {
	const checks = "// CHECK-LABEL: @kernel0\n// CHECK: %[[X:.*]] = memref.load\n// CHECK: arith.muli %[[X]],\n"
	return []workload{
		{"lit: 300 tests of LLVM's `mlir-opt`", ownSuite(".mlir",
			"// RUN: mlir-opt %s --canonicalize | FileCheck %s\n"+checks+repeated(2, kernel))},
		{"lit: 300 tests of LLVM's `llc`", ownSuite(".ll", llcTest)},
		{"lit: 1,000 tests of `mlir-opt` and FileCheck", suite("// RUN: mlir-opt %s --canonicalize | FileCheck %s\n" + checks)},
		{"lit: 1,000 tests that each start a process", suite("// RUN: /bin/cat %s | FileCheck %s\n// CHECK: {{^}}func.func\n")},
		{"FileCheck: 10 lines", fileCheck(10, "CHECK: %v$j = arith.addi\n")},
		{"FileCheck: 400,000 literal lines", fileCheck(400_000, "CHECK: %v$j = arith.addi %v$i,\n")},
		{"FileCheck: 100,000 captures", fileCheck(100_000, "CHECK: %[[V$j:.*]] = arith.addi %{{.*}}, %c$i :\n")},
		{"FileCheck: 1,500 `CHECK-DAG` lines", fileCheck(1500, "CHECK-DAG: %[[V$j:.*]] = arith.addi %v$i,\n")},
		{"mlir-opt: one function", opt(1)},
		{"mlir-opt: read, verify and print 200,000 operations", opt(10_000)},
		{"mlir-opt: the same with `--canonicalize`", opt(10_000, "--canonicalize")},
		{"mlir-opt: the same with `--cse`", opt(10_000, "--cse")},
		{"mlir-opt: the same, lowered to LLVM", opt(10_000, toLLVM...)},
		{"mlir-opt: the same, printed with locations", opt(10_000, "--mlir-print-debuginfo")},
		{"mlir-opt: read, verify and print 80,000 tosa operations", optText(5000, layers)},
		// The two lowerings differ in their text, so it is printed and not compared.
		{"mlir-opt: the same tosa, lowered to linalg", optText(5000, layers, "-o", os.DevNull,
			"--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith))")},
		{"mlir-opt: 50,000 functions of distinct types and maps", optText(50_000,
			"func.func private @f$i(memref<$jx4xf32, affine_map<(a, b) -> (a * $j + b)>>) -> tuple<vector<$jxf32>, i1>\n")},
		{"mlir-opt: 20 constants of 1 MB", optText(20,
			`memref.global @g$i : memref<250000xi32> = dense<"0x`+strings.Repeat("0A1B2C3D4E", 200_000)+"\">\n")},
		{"mlir-opt: 5,000 chunks with `--verify-diagnostics`", func(in folder, _ string) []string {
			const chunk = "// expected-error @+1 {{undeclared SSA value}}\nfunc.func @f$i() { return %x : i32 }\n\n// -----\n"
			return []string{"mlir-opt", in.write("in.mlir", repeated(5000, chunk)), "--split-input-file", "--verify-diagnostics"}
		}},
		{"mlir-runner: a loop of 1,000 trips", loop(1000)},
		{"mlir-runner: a loop of 50,000,000 trips", loop(50_000_000)},
	}
}
