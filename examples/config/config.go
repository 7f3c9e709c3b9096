// Package config reads a sensor's settings from lines of the form "key = value".
package config

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// The ways in which settings can be malformed.
var (
	ErrNoValue = errors.New("config: line without =")
	ErrQuoting = errors.New("config: bad quoting")
)

// Parse returns the settings in text. A line that starts with # is a comment.
func Parse(text string) (map[string]string, error) {
	settings := map[string]string{}
	for text != "" {
		var line string
		line, text, _ = cut(text, '\n')
		if line = trim(line); line == "" || line[0] == '#' {
			continue
		}
		key, value, found := cut(line, '=')
		if !found {
			return nil, ErrNoValue
		}
		settings[trim(key)] = trim(value)
	}
	return settings, nil
}

// Unquote removes the double quotes around a value, and resolves \n, \" and \\ in it.
func Unquote(value string) (string, error) {
	if len(value) < 2 || value[0] != '"' || value[len(value)-1] != '"' {
		return "", ErrQuoting
	}
	value = value[1 : len(value)-1]
	var out []byte
	for i := 0; i < len(value); i++ {
		c := value[i]
		if c == '\\' {
			if i++; i >= len(value) {
				return "", ErrQuoting
			}
			if c = value[i]; c == 'n' {
				c = '\n'
			}
		}
		out = append(out, c)
	}
	return string(out), nil
}

// Shorten cuts a value to at most limit bytes, without splitting a character.
func Shorten(value string, limit int) string {
	if len(value) <= limit {
		return value
	}
	for end := limit; end > 0; end-- {
		if utf8.RuneStart(value[end]) {
			return value[:end]
		}
	}
	return ""
}

func cut(s string, separator byte) (before, after string, found bool) {
	i := strings.IndexByte(s, separator)
	if i < 0 {
		return s, "", false
	}
	return s[:i], s[i+1:], true
}

func trim(s string) string {
	start, end := 0, len(s)
	for start < end && blank(s[start]) {
		start++
	}
	for end > start && blank(s[end-1]) {
		end--
	}
	return s[start:end]
}

func blank(c byte) bool {
	return c == ' ' || c == '\t' || c == '\r'
}
