package models

// deferFrame is the deferred calls of one activation, and the panic that it is unwinding for.
type deferFrame struct {
	top       deferList
	panicking bool
	origin    int
	value     any
}

// deferList holds its entries in interfaces, which are immutable, so that no unknown write can disturb them.
type deferList interface{ isDeferred() }

type deferred struct {
	call func()
	next deferList
}

func (deferred) isDeferred() {}

func push(frame *deferFrame, call func()) { frame.top = deferred{call, frame.top} }

// runDeferred returns unless a panic is left that nothing recovered.
//
//cosym:unroll
func runDeferred(frame *deferFrame) {
	for {
		top, ok := frame.top.(deferred)
		if !ok {
			break
		}
		frame.top = top.next
		if origin, value := try(top.call, frame); origin != 0 {
			frame.panicking, frame.origin, frame.value = true, origin, value
		}
	}
	if frame.panicking {
		rethrow(frame.origin, frame.value)
	}
}

func unwind(frame *deferFrame, origin int, value any) {
	frame.panicking, frame.origin, frame.value = true, origin, value
	runDeferred(frame)
}

// recoverIn is recover, in a function that was called directly by the frame's runDeferred; or with nil, in any other.
func recoverIn(frame *deferFrame) any {
	if frame == nil || !frame.panicking || isGoexit(frame.value) {
		return nil
	}
	frame.panicking = false
	if mayRecoverNil() && isNilPanic(frame.value) && !anyBool() { // an importer may have the newer setting
		return nil
	}
	return frame.value
}

// mayRecoverNil reports whether the program is built with GODEBUG=panicnil=1, under which recover gives the nil of a panic(nil).
func mayRecoverNil() bool { return false }

// isGoexit tells the unwinding that nothing can recover from. Only tests have any.
func isGoexit(any) bool { return false }

func panicValue(value any) any {
	if value == nil {
		return nilPanic()
	}
	return value
}

// nilPanic serves programs that do not import runtime, and so cannot name its type for this.
func nilPanic() any { return nilArgument }

const nilArgument runtimeError = "panic called with nil argument"

func isNilPanic(value any) bool {
	text, ok := value.(runtimeError)
	return ok && text == nilArgument
}
