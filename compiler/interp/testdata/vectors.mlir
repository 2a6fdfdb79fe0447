func.func @lanes(%x: f32, %y: f32, %n: i32) -> (vector<4xf32>, vector<2x2xi32>, f32) {
  %poison = ub.poison : vector<4xf32>
  %one = vector.insert %x, %poison[1] : f32 into vector<4xf32>
  %all = vector.broadcast %y : f32 to vector<4xf32>
  %mixed = vector.shuffle %one, %all [1, 5, -1, 3] : vector<4xf32>, vector<4xf32>
  %steps = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %fused = vector.fma %all, %steps, %all : vector<4xf32>
  %greater = arith.cmpf ogt, %fused, %steps : vector<4xf32>
  %picked = arith.select %greater, %fused, %steps : vector<4xi1>, vector<4xf32>
  %ints = arith.fptosi %picked : vector<4xf32> to vector<4xi32>
  %square = vector.shape_cast %ints : vector<4xi32> to vector<2x2xi32>
  %turned = vector.transpose %square, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %by = vector.broadcast %n : i32 to vector<2x2xi32>
  %rest = arith.remsi %turned, %by : vector<2x2xi32>
  %lane = vector.extract %mixed[3] : f32 from vector<4xf32>
  return %mixed, %rest, %lane : vector<4xf32>, vector<2x2xi32>, f32
}

// Boxes that may stick out of a memref or a tensor, or have elements that were never written.
func.func @boxes(%row: i2, %column: i3) -> (vector<2x3xi8>, vector<3xi8>, tensor<4x6xi8>, vector<2xi8>) {
  %i = arith.index_castui %row : i2 to index
  %j = arith.index_castui %column : i3 to index
  %c1 = arith.constant 1 : index
  %padding = arith.constant 99 : i8
  %box = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %m = memref.alloc() : memref<4x6xi8>
  vector.store %box, %m[%c1, %c1] : memref<4x6xi8>, vector<2x3xi8>
  vector.transfer_write %box, %m[%i, %j] : vector<2x3xi8>, memref<4x6xi8>
  %read = vector.transfer_read %m[%i, %j], %padding : memref<4x6xi8>, vector<2x3xi8>
  %loaded = vector.load %m[%i, %c1] : memref<4x6xi8>, vector<3xi8>
  %empty = tensor.empty() : tensor<4x6xi8>
  %t = vector.transfer_write %box, %empty[%i, %j] : vector<2x3xi8>, tensor<4x6xi8>
  %pair = vector.transfer_read %t[%c1, %j], %padding : tensor<4x6xi8>, vector<2xi8>
  return %read, %loaded, %t, %pair : vector<2x3xi8>, vector<3xi8>, tensor<4x6xi8>, vector<2xi8>
}

func.func @complex(%x: f64, %y: f64) -> complex<f64> {
  %c = complex.create %x, %y : complex<f64>
  %m = memref.alloca() : memref<complex<f64>>
  memref.store %c, %m[] : memref<complex<f64>>
  affine.for %i = 0 to 3 {
    %z = memref.load %m[] : memref<complex<f64>>
    %square = complex.mul %z, %z : complex<f64>
    %next = complex.add %square, %c : complex<f64>
    memref.store %next, %m[] : memref<complex<f64>>
  }
  %r = memref.load %m[] : memref<complex<f64>>
  return %r : complex<f64>
}

#matmul = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
func.func @combinations(%x: f32, %y: f32, %n: i8) -> (f32, f32, i8, vector<2x2xf32>, vector<2x2xf32>, vector<2xf32>, vector<2x2xi32>) {
  %third = arith.constant 0.33333 : f32
  %v = vector.from_elements %x, %third, %y, %x : vector<4xf32>
  %sum = vector.reduction <add>, %v : vector<4xf32> into f32
  %least = vector.reduction <minnumf>, %v, %y fastmath<ninf> : vector<4xf32> into f32
  %steps = arith.constant dense<[[1, -2], [100, 7]]> : vector<2x2xi8>
  %bytes = vector.insert %n, %steps[1, 1] : i8 into vector<2x2xi8>
  %row = vector.extract %bytes[1] : vector<2xi8> from vector<2x2xi8>
  %product = vector.reduction <mul>, %row : vector<2xi8> into i8
  %m = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
  %square = vector.contract {indexing_maps = #matmul, iterator_types = ["parallel", "parallel", "reduction"]} %m, %m, %m
    : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %top = vector.extract %m[0] : vector<2xf32> from vector<2x2xf32>
  %outer = vector.outerproduct %top, %top, %m : vector<2xf32>, vector<2xf32>
  %columns = vector.multi_reduction <mul>, %m, %top [0] : vector<2x2xf32> to vector<2xf32>
  %ones = arith.constant dense<1> : vector<2x2xi32>
  %wide = vector.contract {indexing_maps = #matmul, iterator_types = ["parallel", "parallel", "reduction"]} %bytes, %steps, %ones
    : vector<2x2xi8>, vector<2x2xi8> into vector<2x2xi32>
  return %sum, %least, %product, %square, %outer, %columns, %wide
    : f32, f32, i8, vector<2x2xf32>, vector<2x2xf32>, vector<2xf32>, vector<2x2xi32>
}
