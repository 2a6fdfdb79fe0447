memref.global "private" constant @table : memref<4xi16> = dense<[5, 6, 7, 8]>
memref.global "private" @counter : memref<i64> = dense<0>

// Fills memory in strides of n, and sums all of it: some may be out of bounds, or never written.
func.func @strides(%number: i3) -> i32 {
  %n = arith.index_castui %number : i3 to index
  %m = memref.alloc() : memref<24xi32>
  affine.for %start = 0 to %n {
    %end = arith.constant 24 : index
    %step = arith.constant 4 : index
    scf.for %i = %start to %end step %step {
      %v = arith.index_cast %i : index to i32
      memref.store %v, %m[%i] : memref<24xi32>
    }
  }
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = 0 to affine_map<()[n] -> (n + 19)>()[%n] iter_args(%s = %zero) -> i32 {
    %v = affine.load %m[%i] : memref<24xi32>
    %t = arith.addi %s, %v : i32
    affine.yield %t : i32
  }
  return %sum : i32
}

// Frees the memory, or stores poison in it, on trip n of the loop that reads it.
func.func @changes_under_a_loop(%number: i4, %frees: i1) -> i8 {
  %n = arith.index_castui %number : i4 to index
  %m = memref.alloc() : memref<8xi8>
  %one = arith.constant 1 : i8
  affine.for %i = 0 to 8 {
    affine.store %one, %m[%i] : memref<8xi8>
  }
  %sum = affine.for %i = 0 to 8 iter_args(%s = %one) -> i8 {
    %now = arith.cmpi eq, %i, %n : index
    scf.if %now {
      scf.if %frees {
        memref.dealloc %m : memref<8xi8>
      } else {
        %poison = ub.poison : i8
        affine.store %poison, %m[7] : memref<8xi8>
      }
    }
    %v = affine.load %m[%i] : memref<8xi8>
    %t = arith.addi %s, %v : i8
    affine.yield %t : i8
  }
  return %sum : i8
}

func.func @globals(%number: i3) -> (i16, i64) {
  %n = arith.index_castui %number : i3 to index
  %zero = arith.constant 0 : i16
  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> i16 {
    %table = memref.get_global @table : memref<4xi16>
    %counter = memref.get_global @counter : memref<i64>
    %v = affine.load %table[%i mod 4] : memref<4xi16>
    %count = memref.load %counter[] : memref<i64>
    %wide = arith.extui %v : i16 to i64
    %more = arith.addi %count, %wide : i64
    memref.store %more, %counter[] : memref<i64>
    affine.if affine_set<(i) : (i - 5 == 0)>(%i) {
      affine.store %s, %table[0] : memref<4xi16>
    }
    %t = arith.addi %s, %v : i16
    affine.yield %t : i16
  }
  %counter = memref.get_global @counter : memref<i64>
  %count = memref.load %counter[] : memref<i64>
  return %sum, %count : i16, i64
}

func.func private @escape(%x: f32) -> memref<f32> {
  %m = memref.alloca() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  return %m : memref<f32>
}

func.func @stack_after_return(%x: f32, %reads: i1) -> f32 {
  %m = call @escape(%x) : (f32) -> memref<f32>
  %again = call @escape(%x) : (f32) -> memref<f32>
  %r = scf.if %reads -> f32 {
    %v = memref.load %again[] : memref<f32>
    scf.yield %v : f32
  } else {
    scf.yield %x : f32
  }
  return %r : f32
}

// Recurs on views, and its result is poison from some depth on.
func.func private @total(%m: memref<?xi8, strided<[?], offset: ?>>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8, strided<[?], offset: ?>>
  %first = memref.load %m[%c0] : memref<?xi8, strided<[?], offset: ?>>
  %last = arith.cmpi eq, %n, %c1 : index
  %r = scf.if %last -> i8 {
    scf.yield %first : i8
  } else {
    %less = arith.subi %n, %c1 : index
    %rest = memref.subview %m[1] [%less] [1] : memref<?xi8, strided<[?], offset: ?>> to memref<?xi8, strided<[?], offset: ?>>
    %sum = func.call @total(%rest) : (memref<?xi8, strided<[?], offset: ?>>) -> i8
    %t = arith.addi %sum, %first overflow<nsw> : i8
    scf.yield %t : i8
  }
  return %r : i8
}

func.func @recursion(%number: i4) -> i8 {
  %n = arith.index_castui %number : i4 to index
  %m = memref.alloc(%n) : memref<?xi8>
  %v = arith.constant 20 : i8
  affine.for %i = 0 to %n {
    affine.store %v, %m[%i] : memref<?xi8>
  }
  %view = memref.cast %m : memref<?xi8> to memref<?xi8, strided<[?], offset: ?>>
  %r = call @total(%view) : (memref<?xi8, strided<[?], offset: ?>>) -> i8
  return %r : i8
}

// Deep enough to need several stacks.
func.func private @count(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %zero : i32
  cf.cond_br %done, ^end(%zero : i32), ^deeper
^deeper:
  %less = arith.subi %n, %one : i32
  %r = call @count(%less) : (i32) -> i32
  %more = arith.addi %r, %n : i32
  cf.br ^end(%more : i32)
^end(%result: i32):
  return %result : i32
}

func.func @deep(%number: i13) -> i32 {
  %n = arith.extui %number : i13 to i32
  %r = call @count(%n) : (i32) -> i32
  return %r : i32
}

// A struct with padding and a field that may stay undef, and a call through a pointer in memory.
!record = !llvm.struct<(i8, f64, array<2 x i32>)>
llvm.func @twice(%x: i32) -> i32 attributes {sym_visibility = "private"} {
  %r = llvm.add %x, %x : i32
  llvm.return %r : i32
}

llvm.func @records(%x: i32, %y: f64, %whole: i1, %at: i3) -> !llvm.struct<(i32, i32, f64)> {
  %two = llvm.mlir.constant(2 : i32) : i32
  %byte = llvm.trunc %x : i32 to i8
  %undef = llvm.mlir.undef : !record
  %a = llvm.insertvalue %byte, %undef[0] : !record
  %b = llvm.insertvalue %y, %a[1] : !record
  %c = llvm.insertvalue %x, %b[2, 0] : !record
  %d = llvm.insertvalue %two, %c[2, 1] : !record
  %record = llvm.select %whole, %d, %c : i1, !record
  %p = llvm.alloca %two x !record : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !record
  llvm.store %d, %p : !record, !llvm.ptr
  llvm.store %record, %second : !record, !llvm.ptr
  %q = llvm.getelementptr %p[%at] : (!llvm.ptr, i3) -> !llvm.ptr, !record
  %loaded = llvm.load %q : !llvm.ptr -> !record
  %last = llvm.extractvalue %loaded[2, 1] : !record
  %float = llvm.extractvalue %loaded[1] : !record
  %zero = llvm.mlir.constant(0 : i32) : i32
  %masked = llvm.and %last, %zero : i32
  %cell = llvm.alloca %two x !llvm.ptr : (i32) -> !llvm.ptr
  %twice = llvm.mlir.addressof @twice : !llvm.ptr
  llvm.store %twice, %cell : !llvm.ptr, !llvm.ptr
  %callee = llvm.load %cell : !llvm.ptr -> !llvm.ptr
  %called = llvm.call %callee(%last) : !llvm.ptr, (i32) -> i32
  %poison = llvm.mlir.poison : !llvm.struct<(i32, i32, f64)>
  %e = llvm.insertvalue %masked, %poison[0] : !llvm.struct<(i32, i32, f64)>
  %f = llvm.insertvalue %called, %e[1] : !llvm.struct<(i32, i32, f64)>
  %g = llvm.insertvalue %float, %f[2] : !llvm.struct<(i32, i32, f64)>
  llvm.return %g : !llvm.struct<(i32, i32, f64)>
}
