package models

import "os"

//cosym:model os.init
func initOS() {
	os.Stdout, os.Stderr = new(os.File), new(os.File)
	os.Args = []string{"program"} // for concrete runs: to a proof, the variables of package os are unknown
}

//cosym:model os.LookupEnv
func lookUpVariable(name string) (string, bool) {
	switch {
	case !trying():
		return os.LookupEnv(name)
	case name == "HOME" || name == "TMPDIR" || name == "TMP" || name == "TEMP" || name == "USERPROFILE" || name == "GOTRACEBACK":
		unmodelled("a variable that a native run is given")
	}
	return "", false
}

//cosym:model os.Getenv
func getVariable(name string) string {
	value, _ := lookUpVariable(name)
	return value
}

//cosym:model os.Exit
func exitProgram(status int) { exit(status) }

//cosym:model (*os.File).WriteString
func writeString(f *os.File, text string) (int, error) {
	switch {
	case !concrete():
		return f.WriteString(text)
	case f == os.Stdout:
		write(1, text)
	case f == os.Stderr:
		write(2, text)
	default:
		unmodelled("writing to a file")
	}
	return len(text), nil
}

//cosym:model (*os.File).Write
func writeBytes(f *os.File, b []byte) (int, error) { return writeString(f, string(b)) }

// isOpened turns away a File that the program has made itself, which is a zero value.
//
//cosym:outside nonnil (*os.File): Close! Sync! Stat! Seek! Truncate! Chmod! Fd! Write! WriteString! WriteAt! ReadDir! Readdirnames! Name
func isOpened(f *os.File) bool { return f == nil || !known(f) && !mayBeZero(f) }

//cosym:outside (*os.File): Read! ReadAt!
func readsFile(f *os.File, b []byte) bool {
	copy(b, anyString())
	return isOpened(f)
}

// classifies turns away a nil pointer, which may be a *PathError.
//
//cosym:outside os: IsExist! IsNotExist! IsPermission!
func classifies(err error) bool {
	if err == nil || !known(tagOf(err)) && supplied(err) {
		return true
	} else if known(tagOf(err)) {
		return kindOf(hold(err)) != pointerKind || !holdsNil(hold(err))
	}
	return !mayBeNil[os.PathError]() && !mayBeNil[os.LinkError]() && !mayBeNil[os.SyscallError]()
}

func mayBeNil[Error any]() bool { return mayBeBoxedNil(hold((*Error)(nil))) }
