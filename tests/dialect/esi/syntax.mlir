// RUN: circt-opt %s --verify-roundtrip | FileCheck %s

// CHECK: esi.mem.ram @ram i8 x 4
esi.mem.ram @ram i8 x 4

// CHECK: hw.module @client(in %a : i2, in %p : i1) {
hw.module @client(in %a : i2, in %p : i1) {
  // CHECK-NEXT: %chanOutput, %ready = esi.wrap.vr %a, %p : i2
  %chanOutput, %ready = esi.wrap.vr %a, %p : i2
  // CHECK-NEXT: %0 = esi.service.req <@ram::@read>(#esi.appid<"load"[3]>) : !esi.bundle<[!esi.channel<i2> from "address", !esi.channel<i8> to "data"]>
  %0 = esi.service.req <@ram::@read>(#esi.appid<"load"[3]>) : !esi.bundle<[!esi.channel<i2> from "address", !esi.channel<i8> to "data"]>
  // CHECK-NEXT: %data = esi.bundle.unpack %chanOutput from %0 : !esi.bundle<[!esi.channel<i2> from "address", !esi.channel<i8> to "data"]>
  %data = esi.bundle.unpack %chanOutput from %0 : !esi.bundle<[!esi.channel<i2> from "address", !esi.channel<i8> to "data"]>
  // CHECK-NEXT: %rawOutput, %valid = esi.unwrap.vr %data, %ready : i8
  %rawOutput, %valid = esi.unwrap.vr %data, %ready : i8
}
