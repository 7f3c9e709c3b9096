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
		if errorsMayClash() && !known(tagOf(target)) && !supplied(err) && !supplied(target) {
			unmodelled("comparing errors whose types are not known")
		} else if !known(tagOf(target)) {
			relyOn(err)
			relyOn(target)
		}
		return searchUnknown(err, target, nil)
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

// errorsMayClash reports whether the program makes an error with an interface in it, whose comparison may panic.
func errorsMayClash() bool { return false }

// searchUnknown stands for a search for a target, or for a value to put into a variable, that starts at an error of unknown type.
// Any of the program's own errors may be in its chain.
func searchUnknown(err, target error, into any) (found bool) {
	switch {
	case !declares("Is As Unwrap"):
	case supplied(err):
		_ = err.Error()         // it may write what Is, As or Unwrap would
		if !declares("Is As") { // those may have a precondition, which Unwrap cannot
			break
		}
		fallthrough
	default:
		for anyBool() {
			visitError(anyError(), target, into)
		}
	}
	return anyBool()
}

func visitError(err, target error, into any) {
	if custom, ok := err.(interface{ Is(error) bool }); declares("Is") && ok && target != nil && anyBool() {
		custom.Is(target)
	} else if custom, ok := err.(interface{ As(any) bool }); declares("As") && ok && into != nil && anyBool() {
		custom.As(into)
	} else if one, ok := err.(interface{ Unwrap() error }); ok {
		_ = one.Unwrap()
	} else if several, ok := err.(interface{ Unwrap() []error }); ok {
		several.Unwrap()
	}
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
	} else if !searchUnknown(err, nil, target) {
		return false
	}
	clobber(target)
	if kindOf(into).nullable() && (supplied(err) || !declares("As") && !mayBeBoxedNil(into)) {
		relyOn(err)
		assume(!holdsNil(into))
	}
	return true
}

// relyOn has a proof list the assumption that a caller's error behaves.
func relyOn(err error) {
	if supplied(err) {
		_ = err.Error()
	}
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
