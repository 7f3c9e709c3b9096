// Package attack runs the functions that cosym has proved natively, on generated inputs, in the sandbox. None may crash.
//
// Numbers, texts, lists, maps and funcs are made up. An object with unexported fields is one that some function of its
// package has returned, and that any of its methods may have changed since. A func that a proved call returns is called too.
//
// By default it attacks the examples for a moment. The flags name other packages, and give it more time.
package attack
