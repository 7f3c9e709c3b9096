// Package sandbox runs a program so that it can harm nothing, whatever it does.
//
// A confined program writes only in its own folder, and reads only that, itself and what its runtime needs. It opens
// no socket, starts no process and signals none but itself. It can still learn whether a path exists. Nothing needs
// root or an installation, but only Linux on amd64 and arm64 can do it:
//
//	the system has        a static program             a dynamic one
//	Landlock and seccomp  is confined                  is confined
//	seccomp alone         is confined: opens no file   is not, for it must open its libraries
//	no seccomp            is not                       is not
//
// Landlock decides which files may be opened. Seccomp allows a list of system calls, and refuses all others.
//
// Go cannot run code between fork and exec. So [Command.Start] starts a second copy of this process, which package
// launcher takes over before any other package that could do harm is initialised. That copy confines itself, and
// becomes the program.
package sandbox
