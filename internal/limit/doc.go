// Package limit keeps a run within its memory, and its child processes and temporary files from outliving it.
package limit
