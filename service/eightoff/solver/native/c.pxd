# The C types that pure-Python syntax cannot spell. c.pyi describes them.

cdef extern from *:
    int count "__builtin_popcountll"(unsigned long long) noexcept nogil
    int lowest "__builtin_ctzll"(unsigned long long) noexcept nogil
    int leading_zeros "__builtin_clzll"(unsigned long long) noexcept nogil
    void prefetch "__builtin_prefetch"(void*) noexcept nogil

cdef extern from "<stdlib.h>":
    void* realloc(void*, size_t) noexcept nogil
    void* calloc(size_t, size_t) noexcept nogil
    void free(void*) noexcept nogil

cdef extern from "<string.h>":
    void* memset(void*, int, size_t) noexcept nogil

ctypedef unsigned long long Cards

ctypedef struct Position:
    Cards live
    Cards loose
    Cards covered
    Cards cells
    Cards bases
    Cards crossed

ctypedef struct Step:
    Cards toggled
    int card
    int place

ctypedef struct Node:
    Position position
    Cards toggled
    int parent
    int next
    unsigned short cost
    unsigned short due
    unsigned char bound
    unsigned char card
    unsigned char place
    unsigned char judged

ctypedef struct Child:
    Position position
    Step step
    Cards tag

ctypedef struct Play:
    Position position
    Cards parked
    Cards founders
    Cards uncovered

ctypedef struct Piles:
    unsigned char of[64]
    unsigned char beneath[64]
    unsigned char top[19]

ctypedef struct Memo:
    Cards key
    Cards stacked
    short least
    short most

ctypedef Node* Nodes
ctypedef Child Gathered[32]
ctypedef Cards* Words
ctypedef Cards CardsByCard[64]
ctypedef int IntByCard[64]
ctypedef int Buckets[4096]
ctypedef Cards CardsBySuit[4]
ctypedef Cards UnderByByte[8][256]
ctypedef Memo Memos[32768]
ctypedef Cards MemoKeys[131072]
ctypedef unsigned char MemoValues[131072]
ctypedef unsigned short LineMoves[10000]
