package metadata

import (
	"bytes"

	"github.com/saferwall/pe"
	pelog "github.com/saferwall/pe/log"
)

// Image is an assembly's file.
type Image struct {
	*Tables
	// EntryPoint is the Main of a program.
	EntryPoint Token

	data     []byte
	sections []pe.Section
	debug    pe.DataDirectory
}

type silence struct{}

func (silence) Log(pelog.Level, ...any) error { return nil }

// Read finds the metadata in the contents of a file.
func Read(data []byte) (image *Image, err error) {
	defer Catch(&err)
	if !bytes.HasPrefix(data, []byte("MZ")) {
		Fail("it is not a .NET assembly: it does not start as a PE file does")
	}
	sections, directories := readHeaders(data)
	image = &Image{data: data, sections: sections, debug: directories[pe.ImageDirectoryEntryDebug]}
	for _, s := range sections {
		if end := int(s.Header.PointerToRawData) + int(s.Header.SizeOfRawData); end > len(data) {
			Fail("it is truncated: it has %d bytes, and its headers promise at least %d", len(data), end)
		}
	}
	clr := directories[pe.ImageDirectoryEntryCLR]
	if clr.VirtualAddress == 0 {
		Fail("it is not a .NET assembly: it has native code only")
	}
	header := image.at(clr.VirtualAddress, "the CLI header")
	header.take(8)
	image.Tables = readTables(image.at(header.u32(), "the metadata").take(int(header.u32())))
	header.u32()
	if image.EntryPoint = Token(header.u32()); image.Rows(Assembly) == 0 {
		Fail("it is a module, and not an assembly")
	}
	return image, nil
}

// readHeaders leaves the tables alone: the library reads them all at once, only warns of damage, and cannot read a PDB's.
func readHeaders(data []byte) (sections []pe.Section, directories [16]pe.DataDirectory) {
	defer func() {
		if cause := recover(); cause != nil {
			Fail("its PE headers are truncated or damaged: %v", cause)
		}
	}()
	file, err := pe.NewBytes(data, &pe.Options{Fast: true, Logger: silence{}})
	if err == nil {
		err = file.Parse()
	}
	if err != nil {
		panic(err)
	}
	switch header := file.NtHeader.OptionalHeader.(type) {
	case pe.ImageOptionalHeader32:
		directories = header.DataDirectory
	case pe.ImageOptionalHeader64:
		directories = header.DataDirectory
	}
	return file.Sections, directories
}

func (m *Image) at(address uint32, what string) *reader {
	for _, s := range m.sections {
		if h := s.Header; address-h.VirtualAddress < h.SizeOfRawData {
			return from(from(m.data, h.PointerToRawData, what).take(int(h.SizeOfRawData)), address-h.VirtualAddress, what)
		}
	}
	Fail("%s is outside the file", what)
	return nil
}

// Data is the first bytes of a static field whose value is in the file.
func (m *Image) Data(field Token, size int) []byte {
	rows := m.Where(DataField, field)
	if len(rows) == 0 {
		Fail("a field has no data in the file")
	}
	return m.at(m.Number(rows[0], DataRVA), "the data of a field").take(size)
}
