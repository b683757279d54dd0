package worker

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/saddle/saddle/internal/kernel"
)

// A frame is a message in either direction. It is sent as four int64s in the
// machine's byte order, and then the body and the text:
//
//	kind, length of the body, length of the text, 1 if the body is in the shared file instead
type frame struct {
	kind       kind
	body, text []byte
}

const headBytes = 32

// A link carries frames. What it receives is good until it receives again.
type link struct {
	in     *bufio.Reader
	out    *bufio.Writer
	shared *os.File

	head   [headBytes]byte
	small  []float64 // the memory of any frame that fits
	mapped mmap.MMap
}

func newLink(in io.Reader, out io.Writer, shared *os.File) *link {
	const pipeBytes = 1 << 16
	return &link{in: bufio.NewReaderSize(in, pipeBytes), out: bufio.NewWriterSize(out, pipeBytes), shared: shared, small: make([]float64, pipeBytes/8)}
}

func (l *link) receive() (f frame, err error) {
	if _, err := io.ReadFull(l.in, l.head[:]); err != nil {
		return f, err
	}
	field := func(k int) int { return int(binary.NativeEndian.Uint64(l.head[8*k:])) }
	body, text, isShared := field(1), field(2), field(3) != 0
	var shared []byte
	if isShared {
		if err := l.mapShared(body); err != nil {
			return f, err
		}
		shared = l.mapped[:body:body]
		body = 0 // in the pipe
	}
	memory := l.small // of float64s, so that those of the body are aligned
	if words := (body + text + 7) / 8; words > len(memory) {
		memory = kernel.Make[float64](words, words)
	}
	piped := bytesOf(memory)[:body+text]
	f = frame{kind(field(0)), piped[:body], piped[body:]}
	if isShared {
		f.body = shared
	}
	_, err = io.ReadFull(l.in, piped)
	return f, err
}

// mapShared maps at least that much of the shared file. The mapping stays, since
// faulting its pages in again would cost a stack of small games a third of its time.
func (l *link) mapShared(size int) (err error) {
	if size <= len(l.mapped) {
		return nil
	}
	if l.mapped != nil {
		if err := l.mapped.Unmap(); err != nil {
			return err
		}
	}
	l.mapped, err = mmap.MapRegion(l.shared, size, mmap.RDONLY, 0, 0)
	return err
}

func (l *link) send(f frame) error {
	for k, v := range [...]int{int(f.kind), len(f.body), len(f.text), 0} {
		binary.NativeEndian.PutUint64(l.head[8*k:], uint64(v))
	}
	l.out.Write(l.head[:]) // Flush reports what Write met
	l.out.Write(f.body)
	l.out.Write(f.text)
	return l.out.Flush()
}

func bytesOf(words []float64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

func wordsOf(body []byte) []float64 {
	return unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(body))), len(body)/8)
}
