// RUN: circt-opt %s --handshake-insert-buffers=buffer-size=0 --split-input-file --verify-diagnostics

// The buffers would have no slots.
// expected-error @below {{the buffer size must be from 1 to 4096}}
handshake.func @f(%go: none) -> none {
  return %go : none
}
