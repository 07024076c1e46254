package gavel

import "reflect"

// A Routine is a way to call a solution on one input. src/model/harness/plan.rs says what each is to do.
type Routine int

const (
	Call Routine = iota
	Prefix
	Calls
	RoundTrip
	Iterate
)

// HiddenCalls counts the calls to hidden functions since the case began.
var HiddenCalls int

// What a hidden function has panicked with since then.
var hiddenFailure Any

// NoteFailure is deferred by each hidden function, so that a solution gains nothing by recovering.
func NoteFailure() {
	if thrown := recover(); thrown != nil {
		hiddenFailure = thrown
		panic(thrown)
	}
}

// A Method is a function, a constructor or a method of a solution. A method's first argument is its object.
type Method struct {
	Name     string
	Function Any
	Call     func(given []Any) Any
	Params   []Codec
	Result   Codec
}

type Plan struct {
	Routine Routine
	// The input whose prefix counts, or 1 for a round trip within one object.
	Detail int
	// The number of the method that is given the inputs.
	Taker   int
	Methods []Method
	Inputs  []Codec
	// A value of the type of each input that is not passed.
	Unpassed []Any
	Result   Codec
	SentBack []int
	// Gives the hidden functions their secrets, if there are any.
	Hide func(inputs []Any)
}

// An input has been read. In a list of calls, each has a place for the object before its arguments.
type input struct {
	values  []Any
	numbers []int
	calls   [][]Any
	nodes   []reflect.Value
}

func readAs(in *reader, codec Codec, declared reflect.Type) Any {
	value := reflect.New(declared).Elem()
	codec.read(in, value)
	return value.Interface()
}

func (method *Method) readArguments(in *reader, given []Any) []Any {
	declared := reflect.TypeOf(method.Function)
	first := declared.NumIn() - len(method.Params)
	for at, codec := range method.Params {
		given = append(given, readAs(in, codec, declared.In(first+at)))
	}
	return given
}

func (plan *Plan) read(bytes []byte) *input {
	in, one := &reader{rest: bytes}, &input{}
	if plan.Routine == Calls {
		for left := in.length(); left > 0; left-- {
			number := in.length()
			one.numbers = append(one.numbers, number)
			one.calls = append(one.calls, plan.Methods[number].readArguments(in, []Any{nil}))
		}
		return one
	}

	one.values = plan.Methods[plan.Taker].readArguments(in, nil)
	for _, zero := range plan.Unpassed {
		one.values = append(one.values, readAs(in, plan.Inputs[len(one.values)], reflect.TypeOf(zero)))
	}
	one.nodes = in.nodes
	return one
}

// newObject gives a pointer, whether the constructor returns one or the object itself.
func (plan *Plan) newObject(arguments []Any) Any {
	made := reflect.ValueOf(plan.Methods[0].Call(arguments))
	if made.Kind() == reflect.Pointer {
		return made.Interface()
	}
	pointer := reflect.New(made.Type())
	pointer.Elem().Set(made)
	return pointer.Interface()
}

func (plan *Plan) call(one *input) Any {
	if plan.Hide != nil {
		HiddenCalls, hiddenFailure = 0, nil
		plan.Hide(one.values)
	}

	switch plan.Routine {
	case Calls:
		return plan.callEach(one)
	case RoundTrip:
		object := plan.newObject(nil)
		code := plan.Methods[1].Call([]Any{object, one.values[0]})
		if plan.Detail == 0 {
			object = plan.newObject(nil)
		}
		return plan.Methods[2].Call([]Any{object, code})
	case Iterate:
		object := []Any{plan.newObject(one.values)}
		items := reflect.Zero(reflect.SliceOf(reflect.TypeOf(plan.Methods[1].Function).Out(0)))
		for plan.Methods[2].Call(object).(bool) {
			items = reflect.Append(items, reflect.ValueOf(plan.Methods[1].Call(object)))
		}
		return items.Interface()
	default:
		return plan.Methods[0].Call(one.values)
	}
}

func (plan *Plan) callEach(one *input) *writer {
	object := plan.newObject(one.calls[0][1:])
	out := &writer{}
	out.length(len(one.calls))
	out.length(0)

	for at := 1; at < len(one.calls); at++ {
		method := &plan.Methods[one.numbers[at]]
		one.calls[at][0] = object
		result := reflect.ValueOf(method.Call(one.calls[at]))

		// At once, since a later call may change a slice that this one returned.
		out.length(one.numbers[at])
		if reason := complaintOf(func() { method.Result.write(out, result) }); reason != "" {
			complain("call %d, %s, %s", at+1, method.Name, reason)
		}
	}
	return out
}

// complaintOf does some work, and gives what a codec has complained of in it, if anything.
func complaintOf(work func()) (reason invalid) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var isComplaint bool
			if reason, isComplaint = thrown.(invalid); !isComplaint {
				panic(thrown)
			}
		}
	}()
	work()
	return ""
}

func (plan *Plan) write(one *input, result Any) []byte {
	if plan.Routine == Calls {
		return result.(*writer).bytes
	}

	if hiddenFailure != nil {
		panic(hiddenFailure)
	}

	out := &writer{given: one.nodes}
	if plan.Routine == Prefix {
		items := reflect.ValueOf(one.values[plan.Detail])
		k := int(reflect.ValueOf(result).Convert(reflect.TypeOf(0)).Int())
		if k < 0 || k > items.Len() {
			complain("returned k = %d for a list of length %d", k, items.Len())
		}
		plan.Inputs[plan.Detail].write(out, items.Slice(0, k))
		return out.bytes
	}

	plan.Result.write(out, reflect.ValueOf(result))
	for _, at := range plan.SentBack {
		plan.Inputs[at].write(out, reflect.ValueOf(one.values[at]))
	}
	if plan.Hide != nil {
		out.length(min(HiddenCalls, 1<<31-1))
	}
	return out.bytes
}
