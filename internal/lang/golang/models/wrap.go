package models

//cosym:model errors.Is
func errorIs(err, target error) bool {
	if err == nil || target == nil {
		return err == nil && target == nil
	}
	return errorIsIn(err, target, isComparable(target))
}

//cosym:link errors.is
func errorIsIn(err, target error, targetComparable bool) bool { return false }

//cosym:model errors.As
func errorAs(err error, target any) bool {
	if err == nil {
		return false
	}
	if target == nil {
		panic("errors: target cannot be nil")
	}
	pointer := hold(target)
	if kindOf(pointer) != pointerKind || holdsNil(pointer) {
		panic("errors: target must be a non-nil pointer")
	}
	into := partOf(pointer, 0)
	if kindOf(into) != interfaceKind {
		if _, isError := valueOf(into).(error); !isError {
			panic("errors: *target must be interface or implement error")
		}
	}
	return findError(err, target, into)
}

func findError(err error, target any, into variable) bool {
	if err == nil {
		return false
	}
	if assign(into, err) {
		return true
	}
	if custom, ok := err.(interface{ As(any) bool }); ok && custom.As(target) {
		return true
	}
	if one, ok := err.(interface{ Unwrap() error }); ok {
		return findError(one.Unwrap(), target, into)
	}
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, inner := range several.Unwrap() {
			if findError(inner, target, into) {
				return true
			}
		}
	}
	return false
}
