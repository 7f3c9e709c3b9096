package inits

import (
	"go/types"
	"slices"
	"strings"

	"cosym/internal/lang/golang/query"
)

// harmlessTrees are the standard packages, each with those below it, in which no
// function uses a file, the network or a process. Printing is allowed, and so is
// reading the system's tables, such as its time zones. exceptions has the last word.
var harmlessTrees = strings.Fields(`
	archive bufio bytes cmp compress container context crypto embed encoding errors expvar flag fmt
	go/ast go/constant go/doc go/format go/parser go/printer go/scanner go/token go/types go/version
	hash html image index io iter log maps math mime net/mail net/netip net/url path reflect regexp
	slices sort strconv strings structs sync text time unicode unique weak`)

// exceptions are packages, and "package.Name" for functions and methods, that the
// trees include but that are not harmless.
var exceptions = strings.Fields(`
	crypto/tls crypto/x509.Verify io/ioutil log/syslog mime/multipart
	reflect.Call reflect.CallSlice reflect.MakeFunc reflect.Method reflect.MethodByName reflect.Methods
	reflect.NewAt reflect.Seq reflect.Seq2 reflect.SliceAt
	archive/zip.OpenReader go/parser.ParseDir go/parser.ParseExprFrom go/parser.ParseFile
	path/filepath.EvalSymlinks path/filepath.Glob path/filepath.Walk path/filepath.WalkDir
	html/template.ParseFiles html/template.ParseGlob text/template.ParseFiles text/template.ParseGlob
	html/template.Execute html/template.ExecuteTemplate text/template.Execute text/template.ExecuteTemplate`)

// harmlessNames lists functions of the other packages, and methods as "Type.Name".
// Using an os.File is among them, since no way to open one is.
var harmlessNames = map[string]string{
	"os": `Environ Executable Exit Expand ExpandEnv Getegid Getenv Geteuid Getgid Getpagesize Getpid Getppid
		Getuid Getwd Hostname IsExist IsNotExist IsPathSeparator IsPermission LookupEnv
		Setenv TempDir Unsetenv UserCacheDir UserConfigDir UserHomeDir
		File.Close File.Fd File.Name File.Read File.ReadAt File.ReadDir File.ReadFrom File.Readdir
		File.Readdirnames File.Seek File.Stat File.Sync File.Write File.WriteAt File.WriteString File.WriteTo`,
	"io/ioutil":     `NopCloser ReadAll`,
	"runtime":       `Caller Callers CallersFrames FuncForPC GC GOMAXPROCS GOROOT KeepAlive NumCPU Stack Version Frames.Next Func.FileLine Func.Name`,
	"runtime/debug": `ReadBuildInfo Stack`,
	"syscall":       `Getenv Getpagesize Getpid Errno.Is Errno.Temporary Errno.Timeout`,
	"database/sql":  `Register`,
	"testing": `Short Testing Verbose F.Add F.Fail F.Fuzz F.Helper F.Skipped T.Parallel T.Run
		common.Cleanup common.Error common.Errorf common.Fail common.FailNow common.Failed common.Fatal common.Fatalf
		common.Helper common.Log common.Logf common.Name common.Skip common.SkipNow common.Skipf common.Skipped`,
	"net": `CIDRMask IPv4 IPv4Mask JoinHostPort ParseCIDR ParseIP ParseMAC SplitHostPort
		IP.Equal IP.Mask IP.To16 IP.To4 IPNet.Contains`,
	"net/textproto": `CanonicalMIMEHeaderKey`,
	"net/http": `CanonicalHeaderKey Handle HandleFunc NewServeMux StatusText
		Header.Add Header.Get Header.Set ServeMux.Handle ServeMux.HandleFunc`,
}

// harmless reports whether a standard function, apart from what it calls back, is.
func harmless(fn *types.Func) bool {
	if fn.Pkg() == nil {
		return true // error.Error
	}
	path, name := fn.Pkg().Path(), fn.Name()
	if harmlessPackage(path) {
		return !slices.Contains(exceptions, path+"."+name)
	}
	if recv := fn.Signature().Recv(); recv != nil {
		if name == "Error" || name == "String" || name == "Unwrap" {
			return true
		}
		name = typeName(recv.Type()) + "." + name
	}
	return slices.Contains(strings.Fields(harmlessNames[path]), name)
}

func harmlessPackage(path string) bool {
	return !slices.Contains(exceptions, path) && slices.ContainsFunc(harmlessTrees, func(root string) bool {
		return path == root || strings.HasPrefix(path, root+"/")
	})
}

func typeName(t types.Type) string {
	if named := query.NamedBehind(t); named != nil {
		return named.Obj().Name()
	}
	return ""
}

// formatting lists the methods that formatting and wrapping errors look for.
var formatting = strings.Fields(`As Error Format GoString Is String Unwrap`)

// incurious packages call no method of a value but those of its declared
// interface, and the formatting ones.
var incurious = strings.Fields(`
	cmp container/heap container/list container/ring context errors fmt log maps reflect slices sort
	sync sync/atomic unique`)

// keepers only store what they are handed, for a function that is not harmless to use.
var keepers = []string{"database/sql", "net/http"}
