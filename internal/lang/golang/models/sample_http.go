package models

import "net/http"

// someResponseWriter is the server's, or a recorder.
type someResponseWriter struct{ discardsResponse }

func (someResponseWriter) WriteHeader(code int) {
	if code < 100 || code > 999 {
		reject("invalid WriteHeader code")
	}
}

type discardsResponse struct{}

func (discardsResponse) Header() http.Header         { return http.Header{} }
func (discardsResponse) Write(b []byte) (int, error) { return len(b), nil }
