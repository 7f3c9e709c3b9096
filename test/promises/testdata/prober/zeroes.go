package main

import (
	"bufio"
	"encoding/base32"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"hash/crc32"
	"hash/crc64"
	"log"
	"os"
	"regexp"
	"strings"
	"time"
)

// These arguments have not come from their constructors. A program that makes them loses some promises altogether,
// so the calls that use them are a program of their own.

func zeroReader() *bufio.Reader       { return new(bufio.Reader) }
func zeroWriter() *bufio.Writer       { return new(bufio.Writer) }
func zeroScanner() *bufio.Scanner     { return new(bufio.Scanner) }
func zeroStreamReader() *bufio.Reader { return bufio.NewReaderSize(nil, 16) }
func zeroStreamWriter() *bufio.Writer { return bufio.NewWriterSize(nil, 2) }
func zeroRecords() *csv.Reader        { return new(csv.Reader) }
func zeroTable() *csv.Writer          { return new(csv.Writer) }
func zeroDecoder() *json.Decoder      { return new(json.Decoder) }
func zeroEncoder() *json.Encoder      { return new(json.Encoder) }
func zeroLogger() *log.Logger         { return new(log.Logger) }
func zeroPattern() *regexp.Regexp     { return new(regexp.Regexp) }
func zeroReplacer() *strings.Replacer { return new(strings.Replacer) }
func zeroBase64() *base64.Encoding    { return new(base64.Encoding) }
func zeroBase32() *base32.Encoding    { return new(base32.Encoding) }
func zeroTable32() *crc32.Table       { return new(crc32.Table) }
func zeroTable64() *crc64.Table       { return new(crc64.Table) }
func zeroZone() *time.Location        { return new(time.Location) }
func zeroTimer() *time.Timer          { return new(time.Timer) }
func zeroTicker() *time.Ticker        { return new(time.Ticker) }
func zeroFile() *os.File              { return new(os.File) }
func zeroPathError() error            { return (*os.PathError)(nil) }
