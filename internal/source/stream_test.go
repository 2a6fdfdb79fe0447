package source

import (
	"bytes"
	"crypto/rand"
	"strings"
	"testing"
)

func TestStreamLimit(t *testing.T) {
	const limit, block = 1 << 20, 1 << 12
	data := make([]byte, limit+1)
	_, _ = rand.Read(data)
	for _, size := range []int{0, block - 1, block, block + 1, 2 * block, limit - 1, limit} {
		if got, err := readStream(bytes.NewReader(data[:size]), limit); err != nil || !bytes.Equal(got, data[:size]) {
			t.Errorf("of %d bytes, read %d: %v", size, len(got), err)
		}
	}
	if _, err := readStream(bytes.NewReader(data), limit); err == nil {
		t.Error("a byte past the limit was accepted")
	}
	if _, err := readStream(rand.Reader, limit); err == nil || !strings.Contains(err.Error(), "longer than 1 MiB") {
		t.Errorf("an endless stream gave %v", err)
	}
}
