package models

//cosym:model errors.Is
func errorIs(err, target error) bool {
	if err == nil || target == nil {
		return err == nil && target == nil
	}
	return errorIsIn(err, target, isComparable(target))
}

// isContract follows a chain of errors as far as their types are known.
//
//cosym:contract cosym/models.errorIs
func isContract(err, target error) bool {
	switch {
	case err == nil || target == nil:
		return err == nil && target == nil
	case (known(tagOf(err)) || known(tagOf(target))) && isComparable(target) && sameError(err, target):
		return true
	case !known(tagOf(err)):
		return searchUnknown(err)
	}
	if custom, ok := err.(interface{ Is(error) bool }); ok && custom.Is(target) {
		return true
	} else if one, ok := err.(interface{ Unwrap() error }); ok {
		return isContract(one.Unwrap(), target)
	} else if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, inner := range several.Unwrap() {
			if isContract(inner, target) {
				return true
			}
		}
	}
	return false
}

func sameError(a, b any) bool { return a == b }

// searchUnknown stands for a search that starts at an error of unknown type. If that might be one of
// the program's own, a call of its method is not modelled; that of any other type is trusted.
func searchUnknown(err error) (found bool) {
	if declares("Is As Unwrap") {
		_ = err.Error()
	}
	return anyBool()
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

//cosym:contract cosym/models.findError
func findErrorContract(err error, target any, into variable) bool {
	if err == nil || known(tagOf(err)) {
		return findError(err, target, into)
	} else if !searchUnknown(err) {
		return false
	}
	clobber(target)
	assume(!kindOf(into).nullable() || !holdsNil(into))
	return true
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
