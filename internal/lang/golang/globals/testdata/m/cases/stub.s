// A macro is enough to pin a variable.
#define RESET MOVQ $0, ·inAsm(SB)
