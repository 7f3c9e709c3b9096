package stored

type Config struct{ size int }

func (c *Config) Size() int { return c.size }

var configs = map[string]*Config{"usual": {1}}

type Service struct{ config interface{ Size() int } }

func NewService(name string) *Service { return &Service{configs[name]} }

func (s *Service) Run() int { return s.config.Size() } // want bug

type tally struct{ seen map[bool]int }

func (t *tally) Note(ok bool) { t.seen[ok]++ }

type Audit struct{ into interface{ Note(bool) } }

func NewAudit() *Audit { return &Audit{&tally{}} }

func (a *Audit) Pass() { a.into.Note(true) } // want bug

type marks struct{ seen map[bool]int }

func (m *marks) Mark(ok bool) { m.seen[ok]++ }

type Exam struct{ into interface{ Mark(bool) } }

func NewExam() *Exam { return &Exam{&marks{map[bool]int{}}} }

func (e *Exam) Pass() { e.into.Mark(true) } // want proved
