// Package examples checks what users are shown: the programs in examples/, and the sessions in the README and the tutorial.
package examples
