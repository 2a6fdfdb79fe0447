package worker

import (
	"context"
	"io"
	"os"
	"time"
)

// input is a call's standard input, of which some may have been read ahead.
type input struct {
	stream  io.Reader     // nil once it has ended
	regular *os.File      // the stream, if the worker can open it for itself
	ready   chan struct{} // if set, ahead, stream and err belong to a goroutine until it is closed
	ahead   []byte
	err     error
	buffer  []byte
}

func newInput(stream io.Reader) *input {
	in := &input{stream: stream}
	if file, ok := stream.(*os.File); ok && canReopen(file) {
		in.regular = file
	}
	return in
}

func canReopen(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || file == os.Stdin {
		return false
	}
	named, err := os.Stat(file.Name())
	if err != nil || !os.SameFile(info, named) {
		return false
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	return err == nil && offset == 0
}

// awaitStart gives the stage before this one time to finish. The input then travels with the call,
// and a pipeline needs one worker rather than one for each stage. A file is never read ahead,
// because what the tool leaves of it may be meant for another command.
func (in *input) awaitStart(ctx context.Context) {
	const most, patience = 1 << 20, time.Second
	if _, isFile := in.stream.(*os.File); isFile || in.stream == nil {
		return
	}
	ready := make(chan struct{})
	go func() {
		defer close(ready)
		in.ahead, in.err = io.ReadAll(io.LimitReader(in.stream, most))
		if in.err == nil && len(in.ahead) < most {
			in.stream = nil
		}
	}()
	timer := time.NewTimer(patience)
	defer timer.Stop()
	select {
	case <-ready:
		return
	case <-timer.C: // that stage may be waiting for this one
	case <-ctx.Done():
	}
	in.ready = ready
}

// size returns how long the input is, if all of it has been read ahead.
func (in *input) size() (bytes int, known bool) {
	if in.ready != nil || in.stream != nil {
		return 0, false
	}
	return len(in.ahead), true
}

// addKnown queues as much of the input as needs no waiting.
func (in *input) addKnown(l *link) {
	if in.regular != nil {
		l.add(frameInputFile, []byte(in.regular.Name()))
		return
	}
	if in.ready != nil {
		return
	}
	if len(in.ahead) > 0 {
		l.add(frameInput, in.ahead)
		in.ahead = nil
	}
	if in.stream == nil {
		l.add(frameInput, nil)
	}
}

func (in *input) Read(buffer []byte) (int, error) {
	if in.ready != nil {
		<-in.ready
	}
	switch {
	case len(in.ahead) > 0:
		n := copy(buffer, in.ahead)
		in.ahead = in.ahead[n:]
		return n, nil
	case in.err != nil:
		return 0, in.err
	case in.stream == nil:
		return 0, io.EOF
	}
	return in.stream.Read(buffer)
}

func (in *input) sendMore(l *link) error {
	if in.buffer == nil {
		in.buffer = make([]byte, chunkSize)
	}
	n, err := io.ReadAtLeast(in, in.buffer, 1)
	if err != nil && err != io.EOF {
		return streamError{"read its input", err}
	}
	l.add(frameInput, in.buffer[:n])
	return l.flush()
}

// skip moves past what the worker read through its own descriptor.
func (in *input) skip(offset int64) {
	if in.regular != nil {
		_, _ = in.regular.Seek(offset, io.SeekStart) // canReopen has seen that it can seek
	}
}
