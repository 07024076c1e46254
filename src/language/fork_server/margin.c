// Linked on both sides of a static program's own code. A step past the end of a global array finds
// unused zeros in a plain build. Without this, it would find the C library's variables.
__attribute__((used)) static char margin[2048];
