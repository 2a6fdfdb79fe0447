// RUN: mlir-translate --mlir-to-llvmir %s | FileCheck %s --match-full-lines

// CHECK: %node = type { ptr, [2 x i16] }

// CHECK: @text = private unnamed_addr constant [3 x i8] c"a\22\00", align 1
llvm.mlir.global private unnamed_addr constant @text("a\"\00") {alignment = 1}
// CHECK-NEXT: @"1st" = external global i32
llvm.mlir.global @"1st"() : i32
// CHECK-NEXT: @floats = global [3 x float] [float 1.500000e+00, float 0x3FB99999A0000000, float 0x7FF0000020000000]
llvm.mlir.global @floats(dense<[1.5, 0.1, 0x7F800001]> : tensor<3xf32>) : !llvm.array<3 x f32>
// CHECK-NEXT: @huge = internal global [1000000000000 x i64] zeroinitializer
llvm.mlir.global internal @huge(dense<0> : tensor<1000000000000xi64>) : !llvm.array<1000000000000 x i64>

// An insertion into a value that is used twice must not show in the other use.
// CHECK-NEXT: @nodes = global [2 x %node] [%node { ptr @text, [2 x i16] [i16 0, i16 9] }, %node { ptr @text, [2 x i16] zeroinitializer }]
!node = !llvm.struct<"node", (ptr, array<2 x i16>)>
llvm.mlir.global @nodes() : !llvm.array<2 x !node> {
  %zero = llvm.mlir.zero : !node
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %three = llvm.mlir.constant(3 : i16) : i16
  %nine = llvm.mul %three, %three : i16
  %plain = llvm.insertvalue %text, %zero[0] : !node
  %marked = llvm.insertvalue %nine, %plain[1, 1] : !node
  %0 = llvm.mlir.poison : !llvm.array<2 x !node>
  %1 = llvm.insertvalue %marked, %0[0] : !llvm.array<2 x !node>
  %2 = llvm.insertvalue %plain, %1[1] : !llvm.array<2 x !node>
  llvm.return %2 : !llvm.array<2 x !node>
}

// CHECK:      define internal float @both_edges(i1 %0, ptr noalias align 4 %1) #0 {
// CHECK-NEXT:   %3 = load float, ptr %1, align 4
// CHECK-NEXT:   %4 = call fast float @llvm.sqrt.f32(float %3)
// CHECK-NEXT:   br i1 %0, label %5, label %7
// CHECK:      5: ; preds = %7, %2
// CHECK-NEXT:   %6 = phi float [ 1.000000e+00, %7 ], [ %4, %2 ]
// CHECK-NEXT:   ret float %6
// CHECK:      7: ; preds = %2
// CHECK-NEXT:   br label %5
// CHECK:      declare float @llvm.sqrt.f32(float)
// CHECK:      attributes #0 = { cold noinline "target-cpu"="generic" }
llvm.func internal @both_edges(%c: i1, %p: !llvm.ptr {llvm.align = 4, llvm.noalias}) -> f32
    attributes {no_inline, passthrough = ["cold"], target_cpu = "generic"} {
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %x = llvm.load %p : !llvm.ptr -> f32
  %root = llvm.intr.sqrt(%x) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  llvm.cond_br %c, ^end(%root : f32), ^end(%one : f32)
^end(%result: f32):
  llvm.return %result : f32
}
