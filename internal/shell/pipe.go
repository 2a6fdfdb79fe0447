package shell

import (
	"bytes"
	"io"
	"os"
	"slices"
	"sync"
)

// capture is an Output that is safe to collect while a command that overran still writes.
type capture struct {
	mu     sync.Mutex
	output Output
	taken  bool
}

func (c *capture) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.taken {
		return 0, io.ErrClosedPipe
	}
	return c.output.Write(p)
}

func (c *capture) take() Output {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.taken = true
	return c.output
}

// Unawaited marks a program's output as one that its descendants may keep open without holding
// anything up. That is so of standard error in the middle of a pipeline, which lit sends to a file.
func Unawaited(w io.Writer) io.Writer {
	if _, isFile := w.(*os.File); isFile {
		return w
	}
	return unawaited{w}
}

type unawaited struct{ io.Writer }

const (
	chunkSize  = 64 << 10
	pipeChunks = 16
	// maxUnread is how much a stage may write after its reader has ended, so that an endless one stops.
	maxUnread = 1 << 30
)

// pipe joins two stages in memory, and records what passes. Both ends fail once stop is closed.
type pipe struct {
	chunks chan []byte // a nil chunk ends the stream
	stop   <-chan struct{}
	record capture
	// unread takes what the reader leaves, so the writer does not fail for want of a reader until
	// broken is closed.
	unread io.Writer
	broken chan struct{}

	// reading guards the rest: a goroutine that feeds a command may outlive it, and meet drain.
	reading sync.Mutex
	current []byte
	err     error
}

func (p *pipe) Write(data []byte) (n int, err error) {
	for chunk := range slices.Chunk(data, chunkSize) {
		if _, err := p.record.Write(chunk); err != nil || !p.send(bytes.Clone(chunk)) {
			return n, io.ErrClosedPipe
		}
		n += len(chunk)
	}
	return n, nil
}

func (p *pipe) send(chunk []byte) bool {
	select {
	case p.chunks <- chunk:
		return true
	case <-p.stop:
	case <-p.broken:
	}
	return false
}

// drain takes what the reader has left, which is in rest.
func (p *pipe) drain(rest io.Reader) {
	_ = copyPooled(p.unread, io.LimitReader(rest, maxUnread)) // it fails only once the test has been stopped
	close(p.broken)
}

// fill waits for data, and reports false at the end.
func (p *pipe) fill() bool {
	if len(p.current) == 0 && p.err == nil {
		select {
		case p.current = <-p.chunks:
			if p.current == nil {
				p.err = io.EOF
			}
		case <-p.stop:
			p.err = io.ErrClosedPipe
		}
	}
	return p.err == nil
}

func (p *pipe) Read(buf []byte) (int, error) {
	p.reading.Lock()
	defer p.reading.Unlock()
	if !p.fill() {
		return 0, p.err
	}
	n := copy(buf, p.current)
	p.current = p.current[n:]
	return n, nil
}

// WriteTo spares io.Copy its buffer.
func (p *pipe) WriteTo(w io.Writer) (total int64, err error) {
	p.reading.Lock()
	defer p.reading.Unlock()
	for p.fill() {
		n, err := w.Write(p.current)
		p.current, total = p.current[n:], total+int64(n)
		if err != nil {
			return total, err
		}
	}
	if p.err == io.EOF {
		return total, nil
	}
	return total, p.err
}

var copyBuffers = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// copyPooled is io.Copy without a new buffer for each call.
func copyPooled(w io.Writer, r io.Reader) error {
	buf := copyBuffers.Get().(*[chunkSize]byte)
	defer copyBuffers.Put(buf)
	// The wrapper hides a file's WriteTo, which would allocate a buffer of its own.
	_, err := io.CopyBuffer(w, struct{ io.Reader }{r}, buf[:])
	return err
}
