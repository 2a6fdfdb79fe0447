// RUN: circt-opt %s --lower-cf-to-handshake --split-input-file --verify-diagnostics

func.func @ping() {
  call @pong() : () -> ()
  return
}
func.func @pong() {
  // expected-error @below {{'func.call' op is recursive, and so has no circuit}}
  call @ping() : () -> ()
  return
}

// -----

func.func @structured(%c: i1) {
  // expected-error @below {{'scf.if' op has regions}}
  scf.if %c {}
  return
}

// -----

// expected-error @below {{memref's must be both statically sized and unidimensional.}}
func.func @dynamic(%m: memref<?xi8>) {
  return
}

// -----

func.func @chosen(%c: i1, %i: index, %a: memref<2xi8>, %b: memref<2xi8>) -> i8 {
  %m = arith.select %c, %a, %b : memref<2xi8>
  // expected-error @below {{its memref must be an argument of the function, an allocation in it or a global}}
  %0 = memref.load %m[%i] : memref<2xi8>
  return %0 : i8
}

// -----

func.func @either(%c: i1, %a: memref<2xi8>, %b: memref<2xi8>) {
  // expected-error @below {{a block's argument cannot be one of several memrefs}}
  cf.cond_br %c, ^join(%a : memref<2xi8>), ^join(%b : memref<2xi8>)
^join(%m: memref<2xi8>):
  return
}

// -----

func.func private @fill(memref<2xi8>)
func.func @passed(%m: memref<2xi8>) {
  // expected-error @below {{a memref cannot be passed to another function}}
  call @fill(%m) : (memref<2xi8>) -> ()
  return
}

// -----

// expected-error @below {{Multiple exits detected within a loop}}
func.func @two_exits(%c: i1) {
  cf.br ^a
^a:
  cf.cond_br %c, ^b, ^out
^b:
  cf.cond_br %c, ^a, ^out
^out:
  return
}

// -----

// expected-error @below {{test its exit exactly once in each iteration}}
func.func @exit_on_one_side(%c: i1) {
  cf.br ^header
^header:
  cf.cond_br %c, ^test, ^latch
^test:
  cf.cond_br %c, ^out, ^latch
^latch:
  cf.br ^header
^out:
  return
}

// -----

// expected-error @below {{never returns}}
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}

// -----

func.func @prints(%x: i32) {
  // expected-error @below {{'vector.print' op has no circuit: nothing would order its effects}}
  vector.print %x : i32
  return
}

// -----

func.func @escaping_alloca() -> memref<4xi8> {
  // expected-error @+1 {{has no circuit: a memory can only be loaded and stored}}
  %m = memref.alloca() : memref<4xi8>
  return %m : memref<4xi8>
}

// -----

func.func @unknown_effects() {
  %one = spirv.Constant 1 : i32
  // expected-error @+1 {{nothing would order its effects}}
  %v = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
  return
}

// -----

memref.global @elsewhere : memref<2xi8>
func.func @declared(%i: index) -> i8 {
  // expected-error @below {{its global must be uninitialized, or have dense numbers}}
  %m = memref.get_global @elsewhere : memref<2xi8>
  %0 = memref.load %m[%i] : memref<2xi8>
  return %0 : i8
}

// -----

memref.global @shared : memref<2xi8> = uninitialized
func.func @writer(%i: index, %x: i8) {
  %m = memref.get_global @shared : memref<2xi8>
  memref.store %x, %m[%i] : memref<2xi8>
  return
}
func.func @reader(%i: index) -> i8 {
  // expected-error @below {{a global that is not constant must belong to one function, which nothing calls}}
  %m = memref.get_global @shared : memref<2xi8>
  %0 = memref.load %m[%i] : memref<2xi8>
  return %0 : i8
}

// -----

memref.global @copied : memref<2xi8> = uninitialized
func.func @callee(%i: index, %x: i8) {
  // expected-error @below {{a global that is not constant must belong to one function, which nothing calls}}
  %m = memref.get_global @copied : memref<2xi8>
  memref.store %x, %m[%i] : memref<2xi8>
  return
}
func.func @caller(%i: index, %x: i8) {
  call @callee(%i, %x) : (index, i8) -> ()
  return
}

// -----

func.func @foreign_terminator(%c: i1) {
  cf.cond_br %c, ^dead, ^exit
^dead:
  // expected-error @below {{'llvm.br' op is a terminator that has no circuit}}
  llvm.br ^exit
^exit:
  return
}

// -----

func.func @cycle_with_two_entries(%c: i1) {
  // expected-error @below {{expected cmerges to have two operands, but a cycle in this function has several entries; use disable-task-pipelining}}
  cf.cond_br %c, ^left, ^right
^left:
  cf.cond_br %c, ^right, ^exit
^right:
  cf.br ^left
^exit:
  return
}

// -----

// expected-error @below {{expected a merge block to have two predecessors. Did you run the merge block insertion pass?}}
func.func @three_ways_into_one_block(%c: i1, %d: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.cond_br %d, ^inner, ^exit
^inner:
  cf.br ^exit
^right:
  // expected-note @below {{This branch jumps to the illegal block}}
  cf.br ^exit
^exit:
  return
}

// -----

// expected-error @below {{expected only reducible control flow.}}
func.func @branches_cross(%c: i1, %d: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.cond_br %d, ^right, ^exit
^right:
  // expected-note @below {{This branch is involved in the irreducible control flow}}
  cf.br ^exit
^exit:
  return
}

// -----

func.func @memref_is_cast(%m: memref<4xf32>) {
  // expected-error @below {{'memref.cast' op has no circuit: a memory can only be loaded and stored}}
  memref.cast %m : memref<4xf32> to memref<?xf32>
  return
}
