package gavel

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
)

type Float struct{}

func (Float) read(in *reader, into reflect.Value) { into.SetFloat(math.Float64frombits(in.word())) }

func (Float) write(out *writer, value reflect.Value) {
	require(value, "a float64", reflect.Float64, reflect.Float32)
	out.word(math.Float64bits(value.Float()))
}

// An Integer takes Size bytes on the wire.
type Integer struct {
	Size     int
	IsSigned bool
}

var int32Codec = Integer{Size: 4, IsSigned: true}

// bigInteger is a *big.Int. To name that would make every solution slower to link.
type bigInteger interface {
	encoding.TextUnmarshaler
	Sign() int
	Bytes() []byte
}

// narrowed is what the lowest bytes of a number stand for.
func (integer Integer) narrowed(bits uint64) uint64 {
	spare := 64 - 8*min(integer.Size, 8)
	if integer.IsSigned {
		return uint64(int64(bits) << spare >> spare)
	}
	return bits << spare >> spare
}

func (integer Integer) read(in *reader, into reflect.Value) {
	digits := in.take(integer.Size)
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		integer.readBig(digits, into.Interface().(bigInteger))
		return
	}

	var bits uint64
	for at, digit := range digits {
		bits |= uint64(digit) << (8 * at)
	}
	if into.CanInt() {
		into.SetInt(int64(integer.narrowed(bits)))
	} else {
		into.SetUint(integer.narrowed(bits))
	}
}

func (integer Integer) readBig(digits []byte, into bigInteger) {
	text := "0x"
	if integer.IsSigned && digits[len(digits)-1] >= 0x80 {
		text, digits = "-0x", negated(digits)
	}
	for at := len(digits) - 1; at >= 0; at-- {
		text += fmt.Sprintf("%02x", digits[at])
	}
	if err := into.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
}

// negated is the two's complement of a number whose lowest byte comes first.
func negated(digits []byte) []byte {
	result := make([]byte, len(digits))
	carry := 1
	for at, digit := range digits {
		sum := int(^digit) + carry
		result[at], carry = byte(sum), sum>>8
	}
	return result
}

func (integer Integer) write(out *writer, value reflect.Value) {
	var bits uint64
	switch {
	case value.CanInt():
		bits = uint64(value.Int())
	case value.CanUint():
		bits = value.Uint()
	default:
		integer.writeBig(out, value)
		return
	}

	isNegative := value.CanInt() && value.Int() < 0
	readsAsNegative := integer.IsSigned && int64(bits) < 0 && (isNegative || integer.Size <= 8)
	if integer.narrowed(bits) != bits || isNegative != readsAsNegative {
		integer.refuse(value)
	}
	for at := 0; at < integer.Size; at++ {
		if at >= 8 && isNegative {
			out.bytes = append(out.bytes, 0xff)
		} else {
			out.bytes = append(out.bytes, byte(bits>>(8*at)))
		}
	}
}

func (integer Integer) writeBig(out *writer, value reflect.Value) {
	require(value, "an integer", reflect.Pointer)
	number, isBig := value.Interface().(bigInteger)
	if !isBig || value.IsNil() {
		complain("returned a pointer where an integer is due")
	}

	magnitude := number.Bytes()
	if len(magnitude) > integer.Size {
		integer.refuse(value)
	}
	digits := make([]byte, integer.Size)
	for at, digit := range magnitude {
		digits[len(magnitude)-1-at] = digit
	}

	isNegative := number.Sign() < 0
	if isNegative {
		digits = negated(digits)
	}
	if isNegative != (integer.IsSigned && digits[integer.Size-1] >= 0x80) {
		integer.refuse(value)
	}
	out.bytes = append(out.bytes, digits...)
}

func (integer Integer) refuse(value reflect.Value) {
	sign := "u"
	if integer.IsSigned {
		sign = "i"
	}
	complain("returned the int %v where an int that fits %s%d is due", value, sign, 8*integer.Size)
}
