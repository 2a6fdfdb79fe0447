// RUN: circt-opt %s --split-input-file --verify-diagnostics

hw.module @m(in %x: i8, in %p: i1) {
  // expected-error @below {{the channel carries the data}}
  %0:2 = "esi.wrap.vr"(%x, %p) : (i8, i1) -> (!esi.channel<i4>, i1)
}

// -----

hw.module @m(in %c: !esi.channel<i4>, in %p: i1) {
  // expected-error @below {{the channel carries the data}}
  %0:2 = "esi.unwrap.vr"(%c, %p) : (!esi.channel<i4>, i1) -> (i8, i1)
}

// -----

hw.module @m(in %b: !esi.bundle<[!esi.channel<i8> to "data"]>) {
  // expected-error @below {{each channel of the bundle has an operand or a result}}
  "esi.bundle.unpack"(%b) : (!esi.bundle<[!esi.channel<i8> to "data"]>) -> ()
}

// -----

hw.module @m() {
  // expected-error @below {{expected 'to'}}
  %0 = esi.service.req <@ram::@read>(#esi.appid<"a"[0]>) : !esi.bundle<[!esi.channel<i8> "data"]>
}
