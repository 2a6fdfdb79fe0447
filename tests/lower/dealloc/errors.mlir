// RUN: mlir-opt %s --ownership-based-buffer-deallocation --convert-bufferization-to-memref \
// RUN:   --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @freed_already(%m: memref<i8>) {
  // expected-error @below {{memory free side-effect on MemRef value not supported!}}
  memref.dealloc %m : memref<i8>
  return
}

// -----

func.func @run_twice() {
  // expected-error @below {{No deallocation operations must be present when running this pass!}}
  bufferization.dealloc
  return
}

// -----

func.func @unknown_branch() {
  %m = memref.alloc() : memref<i8>
  // expected-error @below {{does not say which values it passes}}
  "ext.jump"()[^next] : () -> ()
^next:
  "ext.use"(%m) : (memref<i8>) -> ()
  return
}

// -----

func.func @unknown_region() {
  "ext.region"() ({
    %m = memref.alloc() : memref<i8>
    // expected-error @below {{uses a buffer that must be freed before it}}
    "ext.yield"(%m) : (memref<i8>) -> ()
  }) : () -> ()
  return
}

// -----

func.func @shifted(%other: memref<2xi8>, %which: i1, %shift: index) -> memref<2xi8> {
  %m = memref.alloc() : memref<8xi8>
  // expected-error @below {{is passed on where only its address could say which buffer to free}}
  %view = memref.view %m[%shift][] : memref<8xi8> to memref<2xi8>
  %either = arith.select %which, %view, %other : memref<2xi8>
  return %either : memref<2xi8>
}

// -----

func.func @converting(%m: memref<i8>) {
  // expected-error @below {{cannot be lowered: a 'memref<i8>' cannot be copied to a 'memref<f32>'}}
  %0 = bufferization.clone %m : memref<i8> to memref<f32>
  return
}
