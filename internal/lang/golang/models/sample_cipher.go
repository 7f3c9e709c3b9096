package models

import "crypto/cipher"

// sizeOffset is how far a size is from that of AES, which an input has. A proof allows for the other ciphers.
type sizeOffset int16

func (o sizeOffset) from(usual int) int {
	size := usual + int(o)
	assume(size > 0)
	return size
}

type someBlock struct{ offset sizeOffset }

var _ cipher.Block = someBlock{}

func (b someBlock) BlockSize() int          { return b.offset.from(16) }
func (b someBlock) Decrypt(dst, src []byte) { b.Encrypt(dst, src) }

func (b someBlock) Encrypt(dst, src []byte) {
	if len(src) < b.BlockSize() {
		reject("crypto/aes: input not full block")
	} else if len(dst) < b.BlockSize() {
		reject("crypto/aes: output not full block")
	}
	forgetBytes(dst[:b.BlockSize()])
}

type someBlockMode struct{ offset sizeOffset }

func (m someBlockMode) BlockSize() int { return m.offset.from(16) }

func (m someBlockMode) CryptBlocks(dst, src []byte) {
	if len(src)%m.BlockSize() != 0 {
		reject("crypto/cipher: input not full blocks")
	}
	someStream{}.XORKeyStream(dst, src)
}

type someStream struct{}

func (someStream) XORKeyStream(dst, src []byte) {
	if len(dst) < len(src) {
		reject("crypto/cipher: output smaller than input")
	}
	forgetBytes(dst[:len(src)])
}

// forgetBytes ends a concrete run where it comes to depend on what a cipher has written.
func forgetBytes(written []byte) {
	for i := 0; concrete() && i < len(written); i++ {
		written[i] = byte(unknownBits())
	}
}

type someAEAD struct {
	offset sizeOffset
	tagsMessages
}

func (a someAEAD) NonceSize() int { return a.offset.from(12) }

func (a someAEAD) checkNonce(nonce []byte) {
	if len(nonce) != a.NonceSize() {
		reject("crypto/cipher: incorrect nonce length given to GCM")
	}
}

func (a someAEAD) Seal(_, nonce, _, _ []byte) []byte {
	a.checkNonce(nonce)
	if concrete() {
		unmodelled("sealing a message")
	}
	return nil
}

func (a someAEAD) Open(_, nonce, _, _ []byte) ([]byte, error) {
	a.checkNonce(nonce)
	return nil, plainError("cipher: message authentication failed")
}

type tagsMessages struct{}

func (tagsMessages) Overhead() int { return 16 }
