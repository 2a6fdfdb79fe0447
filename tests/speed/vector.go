//go:build linux

package main

import "os"

// tile is a function of 17 operations, nearly all of the vector dialect.
const tile = `func.func @k$i(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %C: memref<?x?xf32>, %i: index, %j: index, %k: index, %s: f32) -> f32 {
  %pad = arith.constant $i.0 : f32
  %a = vector.transfer_read %A[%i, %k], %pad : memref<?x?xf32>, vector<4x4xf32>
  %b = vector.transfer_read %B[%k, %j], %pad {in_bounds = [true, true]} : memref<?x?xf32>, vector<4x8xf32>
  %c = vector.load %C[%i, %j] : memref<?x?xf32>, vector<8xf32>
  %acc = vector.broadcast %c : vector<8xf32> to vector<4x8xf32>
  %d = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %acc : vector<4x4xf32>, vector<4x8xf32> into vector<4x8xf32>
  %t = vector.transpose %d, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  %f = vector.shape_cast %t : vector<8x4xf32> to vector<32xf32>
  %e = vector.extract_strided_slice %f {offsets = [3], sizes = [8], strides = [1]} : vector<32xf32> to vector<8xf32>
  %r = vector.multi_reduction <add>, %d, %e [0] : vector<4x8xf32> to vector<8xf32>
  %m = vector.create_mask %j : vector<8xi1>
  %g = vector.fma %r, %e, %c : vector<8xf32>
  vector.maskedstore %C[%i, %j], %m, %g : memref<?x?xf32>, vector<8xi1>, vector<8xf32>
  %n = vector.insert %g, %d[1] : vector<8xf32> into vector<4x8xf32>
  vector.transfer_write %n, %C[%i, %j] : vector<4x8xf32>, memref<?x?xf32>
  %x = vector.mask %m { vector.reduction <maxnumf>, %g, %s : vector<8xf32> into f32 } : vector<8xi1> -> f32
  return %x : f32
}
`

// vectorWorkloads read and lower the vector dialect. The two lowerings differ in their text, so it is
// printed and not compared.
func vectorWorkloads() []workload {
	return []workload{
		{"mlir-opt: read, verify and print 170,000 vector operations", optText(10_000, tile)},
		{"mlir-opt: 17,000 vector operations, lowered to LLVM", optText(1000, tile, "-o", os.DevNull,
			"--lower-vector-multi-reduction", "--convert-vector-to-scf", "--lower-affine", "--convert-scf-to-cf",
			"--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")},
	}
}
