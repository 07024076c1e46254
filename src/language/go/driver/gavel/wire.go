// Package gavel serves a solution in the site's form. Values are reached by reflection, so that they can be of
// whichever types the solution declares.
package gavel

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"unsafe"
)

// Any is for the glue, in whose package the solution may have given `any` another meaning.
type Any = any

// Zero stands for a type.
func Zero[T any]() Any {
	var zero T
	return zero
}

// Length is `len`, which the solution may have given another meaning too.
func Length[T any](items []T) int { return len(items) }

// A Codec takes one type of a signature to and from the wire.
type Codec interface {
	read(in *reader, into reflect.Value)
	write(out *writer, value reflect.Value)
}

// invalid is what a codec panics with: why a result is no value of the problem's type.
type invalid string

func complain(format string, parts ...any) {
	panic(invalid(fmt.Sprintf(format, parts...)))
}

func require(value reflect.Value, due string, kinds ...reflect.Kind) {
	for _, kind := range kinds {
		if value.Kind() == kind {
			return
		}
	}
	complain("returned a %v where %s is due", value.Kind(), due)
}

// A reader has one input, which is trusted to have the types asked for.
type reader struct {
	rest []byte
	// The nodes that it has mentioned so far.
	nodes []reflect.Value
}

func (in *reader) take(count int) []byte {
	taken := in.rest[:count]
	in.rest = in.rest[count:]
	return taken
}

func (in *reader) length() int { return int(binary.LittleEndian.Uint32(in.take(4))) }

func (in *reader) word() uint64 { return binary.LittleEndian.Uint64(in.take(8)) }

type writer struct {
	bytes []byte
	// The nodes of the input, and those that the answer has mentioned so far.
	given, nodes     []reflect.Value
	origins, numbers map[unsafe.Pointer]int
}

func (out *writer) length(count int) {
	out.bytes = binary.LittleEndian.AppendUint32(out.bytes, uint32(count))
}

func (out *writer) word(bits uint64) { out.bytes = binary.LittleEndian.AppendUint64(out.bytes, bits) }

func (out *writer) flag(isSet bool) {
	if isSet {
		out.bytes = append(out.bytes, 1)
	} else {
		out.bytes = append(out.bytes, 0)
	}
}

// Nothing takes no bytes.
type Nothing struct{}

func (Nothing) read(*reader, reflect.Value)  {}
func (Nothing) write(*writer, reflect.Value) {}

type Bool struct{}

func (Bool) read(in *reader, into reflect.Value) { into.SetBool(in.take(1)[0] != 0) }

func (Bool) write(out *writer, value reflect.Value) {
	require(value, "a bool", reflect.Bool)
	out.flag(value.Bool())
}

// Char is a byte or a rune.
type Char struct{}

func (Char) read(in *reader, into reflect.Value) {
	code := in.length()
	if into.CanInt() {
		into.SetInt(int64(code))
	} else if code <= 255 {
		into.SetUint(uint64(code))
	} else {
		panic("the input has a character that a byte cannot hold")
	}
}

func (Char) write(out *writer, value reflect.Value) {
	require(value, "a byte", reflect.Uint8, reflect.Int32)
	if value.CanInt() {
		out.length(int(value.Int()))
	} else {
		out.length(int(value.Uint()))
	}
}

type String struct{}

func (String) read(in *reader, into reflect.Value) { into.SetString(string(in.take(in.length()))) }

func (String) write(out *writer, value reflect.Value) {
	require(value, "a string", reflect.String)
	out.length(value.Len())
	out.bytes = append(out.bytes, value.String()...)
}

// A Slice that is read has no spare capacity, so what is appended to it is in no other.
type Slice struct{ Item Codec }

func (slice Slice) read(in *reader, into reflect.Value) {
	count := in.length()
	into.Set(reflect.MakeSlice(into.Type(), count, count))
	for at := 0; at < count; at++ {
		slice.Item.read(in, into.Index(at))
	}
}

func (slice Slice) write(out *writer, value reflect.Value) {
	require(value, "a slice", reflect.Slice, reflect.Array)
	out.length(value.Len())
	for at := 0; at < value.Len(); at++ {
		slice.Item.write(out, value.Index(at))
	}
}
